import type { z } from 'zod';
import type { Effort } from '../../domain/model/size.js';
import { parsed } from '../../domain/text/parsed.js';

export interface Request {
  instructions: string;
  prompt: string;
  /** The answer's JSON Schema. */
  schema: string;
  /** The most tokens that thinking and answer should take. */
  replyTokens: number;
  model?: string;
  effort?: Effort;
}

/** One run of a program. Every user of a machine can read a command line, so `args` holds no users' text or secret. */
export interface Invocation {
  args: string[];
  /** Added to the server's environment. */
  env: NodeJS.ProcessEnv;
  /** Written to the empty folder that it runs in. */
  files: Record<string, string>;
  stdin: string;
}

export type Problem = 'login' | 'limit' | 'model' | 'unreachable';

/** How a run ended. With neither an answer nor a problem, it failed for a reason that we do not know. */
export interface Outcome {
  answer?: string;
  problem?: Problem;
  /** When a usage limit ends. */
  resetsAt?: Date;
  tokens?: number;
}

/** How to ask one agent's program a question, with its tools, hooks and transcripts off. */
export interface Program {
  title: string;
  command: string;
  loginCommand: string;
  /** What the program itself adds to each prompt. */
  overheadTokens: number;
  invocation(request: Request, env: NodeJS.ProcessEnv): Invocation;
  outcome(stdout: string): Outcome;
}

/** The last line of JSON Lines that fits `schema`. Programs print other lines too. */
export function lastEvent<T>(stdout: string, schema: z.ZodType<T>): T | undefined {
  return stdout
    .split('\n')
    .flatMap((line) => schema.safeParse(parsed(line)).data ?? [])
    .at(-1);
}
