import type { z } from 'zod';
import type { Role } from '../access.js';

export const API_PREFIX = '/api/v1';

/** One route, as the API serves it and the clients call it. */
export interface Endpoint<Input extends z.ZodType = z.ZodType, Reply extends z.ZodType = z.ZodType> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  summary: string;
  /** The least role that may call it. */
  role: Role;
  /** The query of a GET or DELETE, and the body of the others. */
  input: Input;
  /** A string is sent as Markdown. */
  reply: Reply;
}

type ParamNames<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamNames<Tail>
    : Rest extends `${infer Name}.md`
      ? Name
      : Rest
  : never;

export type Params<E extends Endpoint> = Record<ParamNames<E['path']>, string>;

export const hasBody = ({ method }: Endpoint): boolean => method !== 'GET' && method !== 'DELETE';
