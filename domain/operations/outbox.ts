import { z } from 'zod';

/** What a message in the outbox is about. */
export const Topic = z.enum([
  'task',
  'import',
  'proposal',
  'improver',
  'webhook',
  'run',
  'early-run',
  'organisation',
]);
export type Topic = z.infer<typeof Topic>;
