import { z } from 'zod';
import { maybe, wordsUpTo } from '../parse.js';
import { Name } from '../scopes.js';
import { TaskId } from '../tasks/task.js';

export const ExperienceKind = z.enum([
  'remember',
  'correct',
  'forget',
  'task-result',
  'verification',
  'resolved-review',
  'resolved-failure',
  'archived-decision',
  'memory-result',
]);
export type ExperienceKind = z.infer<typeof ExperienceKind>;

const LARGEST_EVIDENCE = 20_000;

export const NewExperience = z.object({
  kind: ExperienceKind,
  project: Name,
  summary: wordsUpTo(4_000),
  evidence: z
    .json()
    .refine(
      (json) => JSON.stringify(json).length <= LARGEST_EVIDENCE,
      `may have at most ${LARGEST_EVIDENCE.toLocaleString('en')} characters`,
    ),
  taskId: maybe(TaskId),
});
export type NewExperience = z.infer<typeof NewExperience>;

export const Experience = z.object({
  id: z.string(),
  kind: ExperienceKind,
  actor: z.string(),
  project: z.string().nullable(),
  taskId: z.string().nullable(),
  summary: z.string(),
  evidence: z.json(),
  createdAt: z.string(),
});
export type Experience = z.infer<typeof Experience>;
