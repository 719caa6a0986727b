import { z } from 'zod';
import type { ConversationEvent } from './event.js';

/**
 * The context that a conversation is owed, each kind including those before it.
 * - `paths`: what is limited to the files that it has touched.
 * - `standing`: also rules and preferences that are new or changed.
 * - `lessons`: also the lessons for its request that it has not been given.
 * - `everything`: also what it was given and no longer has.
 */
export const OwedContext = z.enum(['nothing', 'paths', 'standing', 'lessons', 'everything']);
export type OwedContext = z.infer<typeof OwedContext>;

export const widerOf = (a: OwedContext, b: OwedContext): OwedContext =>
  OwedContext.options.indexOf(a) > OwedContext.options.indexOf(b) ? a : b;

interface Circumstances {
  /** The event waited in a spool. Whatever was answered to it before, no one heard. */
  late: boolean;
  /** When the conversation was last given a context. */
  toldAt: Date | null;
  titled: boolean;
  /** It touched, for the first time, a path that some memory is limited to. */
  newPaths: boolean;
}

/** Lessons at every prompt distract more than they help, so only the first request is owed them. */
export function owedAfter(
  event: ConversationEvent,
  { late, toldAt, titled, newPaths }: Circumstances,
): OwedContext {
  if (event.type === 'blank') return 'everything';
  // It came once before, and the context may have gone out in the answer that its hook gave up on.
  if (late && toldAt && toldAt >= event.at) return 'everything';
  if (event.type !== 'prompt') return newPaths ? 'paths' : 'nothing';
  if (late) return 'everything';
  return event.title && !titled ? 'lessons' : 'standing';
}
