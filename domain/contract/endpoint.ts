import type { z } from 'zod';
import type { Role } from '../access.js';

/** With the value `agent`, it says that a program speaks, even if the token is a person's. */
export const SPEAKER_HEADER = 'Lessonloop-Speaker';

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

/** A `:name` in a path. */
export const PATH_PARAM = /:(\w+)/g;

export const paramNames = ({ path }: Endpoint): string[] =>
  (path.match(PATH_PARAM) ?? []).map((param) => param.slice(1));

/** A call's one argument: the path's parameters and the input's fields. */
export type Fields<E extends Endpoint> = Params<E> & {
  [K in keyof z.input<E['input']> as string extends K ? never : K]: z.input<E['input']>[K];
};

export function splitFields(
  endpoint: Endpoint,
  fields: object,
): { params: Record<string, string>; input: Record<string, unknown> } {
  const names = paramNames(endpoint);
  const entries = Object.entries(fields);
  return {
    params: Object.fromEntries(
      entries.filter(([name]) => names.includes(name)).map(([name, value]) => [name, String(value)]),
    ),
    input: Object.fromEntries(entries.filter(([name]) => !names.includes(name))),
  };
}

/** A method for each endpoint of `Table`. `More` is what a caller may pass after the fields. */
export type Methods<Table extends Record<string, Endpoint>, More extends unknown[] = []> = {
  [Name in keyof Table]: (
    ...given: object extends Fields<Table[Name]>
      ? [fields?: Fields<Table[Name]>, ...More]
      : [fields: Fields<Table[Name]>, ...More]
  ) => Promise<z.output<Table[Name]['reply']>>;
};
