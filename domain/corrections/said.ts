import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { maybe, wordsUpTo } from '../parse.js';

/** What a person said about their own memory. */
export const Statement = z.discriminatedUnion('type', [
  z.object({ type: z.literal('remember'), text: wordsUpTo(1_000), everywhere: z.boolean() }),
  z.object({
    type: z.literal('forget'),
    about: maybe(wordsUpTo(1_000)).describe('By default, what was just remembered'),
  }),
  z.object({ type: z.literal('share') }),
]);
export type Statement = z.infer<typeof Statement>;

/** What a person typed, as far as it bears on their memory. */
export const Said = z.object({
  statements: z.array(Statement).max(10),
  sentences: maybe(z.array(z.string().max(1_000)).max(LIMITS.promptSentences)).describe(
    'Its other sentences. They are read for lasting instructions, and never stored',
  ),
  mayInstruct: maybe(z.boolean()).describe(
    'In place of `sentences`, where those cannot be sent: whether they may hold a lasting instruction',
  ),
});
export type Said = z.infer<typeof Said>;
