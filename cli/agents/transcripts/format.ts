import type { Json } from '../../../domain/text/redact.js';
import type { TypedPrompt } from './corrections.js';

/** A task record to send, or why a line holds none. `ranIn` is its own project, where the person chose another. */
export type Entry =
  | { line: number; record: unknown; prompts?: TypedPrompt[]; ranIn?: string }
  | { line: number; problem: string };

/** What the person says of the conversations that they import. */
export interface Placement {
  project?: string;
  agentType?: string;
}

/** Reads one file, a value at a time. */
export interface Reader {
  take(value: Json, line: number): Entry[];
  finish(): Entry[];
}

export interface Format {
  recognises(value: Json): boolean;
  open(placement: Placement, path: string): Reader;
}
