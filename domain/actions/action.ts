import { z } from 'zod';
import { Instant, maybe, OwnId, orWritten, wordsUpTo } from '../parse.js';

const TokenCount = orWritten(z.int32().nonnegative());

export const Action = z.object({
  id: maybe(OwnId),
  at: maybe(Instant),
  tool: wordsUpTo(200),
  input: z.json().describe('A command line, or the arguments as JSON'),
  cwd: maybe(z.string()),
  ok: z.boolean().nullable().describe('Null where it is unknown'),
  exitCode: maybe(
    orWritten(
      z
        .int()
        .min(-(2 ** 31))
        .max(2 ** 32),
    ).transform((code) => code | 0),
  ), // Windows' are unsigned
  output: maybe(z.json()).describe(
    'Send it for a command that exits with 0 too: a pipe may hide its failure',
  ),
  said: maybe(z.string()).describe("The agent's words just before the call"),
  inputTokens: maybe(TokenCount),
  outputTokens: maybe(TokenCount),
});
export type Action = z.infer<typeof Action>;
