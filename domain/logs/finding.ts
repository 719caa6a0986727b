import { z } from 'zod';

export const FindingKind = z.enum([
  'new-error',
  'spike',
  'slowdown',
  'retry-storm',
  'stuck-tasks',
  'token-waste',
]);
export type FindingKind = z.infer<typeof FindingKind>;

/** What was counted. It decides which `numbers` a finding has, and how they are put into words. */
export const Measure = z.enum(['failures', 'lines', 'duration', 'tokens', 'size', 'stuck', 'repeats']);
export type Measure = z.infer<typeof Measure>;

/** Something out of the ordinary, as a detector reports it. Times are in milliseconds. */
export interface Anomaly {
  kind: FindingKind;
  measure: Measure;
  /** A template, a project or an agent type. With the measure, it tells one anomaly of a source from another. */
  subject: string;
  since: number;
  until: number;
  numbers: Record<string, number>;
  taskIds?: string[];
}

export const Finding = z.object({
  id: z.string(),
  kind: FindingKind,
  status: z.enum(['current', 'ended']),
  source: z.string(),
  subject: z.string().describe('The template, project or agent type that it is about'),
  measure: Measure,
  numbers: z.record(z.string(), z.number()),
  text: z.string(),
  memoryId: z.string(),
  since: z.string().describe("The first evidence, by the log's own clock"),
  until: z.string().describe('The latest evidence'),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Finding = z.infer<typeof Finding>;
