import { z } from 'zod';
import { Counts } from '../playbooks.js';

export const Project = z.object({
  id: z.string(),
  summary: z.object({ id: z.string(), text: z.string(), updatedAt: z.string() }).nullable(),
  readme: z.object({ revision: z.int(), updatedAt: z.string() }).nullable(),
  tasks: Counts.describe('By status, and those that are done by outcome'),
  memories: z.int().describe('Those that are delivered'),
  costUsd: z.number(),
  lastActivityAt: z.string().nullable(),
});
export type Project = z.infer<typeof Project>;
