import { z } from 'zod';
import { Duration, maybe, wordsUpTo } from './parse.js';
import { DAY, formatDuration, HOUR, MINUTE, SECOND } from './time.js';

export const PlaybookName = z.enum([
  'reflection',
  'log-analysis',
  'project-summaries',
  'audit',
  'shared-sync',
]);
export type PlaybookName = z.infer<typeof PlaybookName>;

export const PLAYBOOKS: Record<PlaybookName, { workflowType: string; everyMs: number; description: string }> =
  {
    reflection: {
      workflowType: 'reflectionPlaybook',
      everyMs: HOUR,
      description: 'Distils finished tasks into lessons',
    },
    'log-analysis': {
      workflowType: 'logAnalysisPlaybook',
      everyMs: 15 * MINUTE,
      description: 'Turns anomalies in logs and tasks into orchestrator memory',
    },
    'project-summaries': {
      workflowType: 'projectSummaryRefresh',
      everyMs: HOUR,
      description: "Refreshes the orchestrator's project summaries and advice",
    },
    audit: {
      workflowType: 'memoryAudit',
      everyMs: DAY,
      description: 'Erases what was forgotten and expires old actions',
    },
    'shared-sync': {
      workflowType: 'sharedMemorySync',
      everyMs: HOUR,
      description: 'Pulls the shared repository',
    },
  };

/** One of `every` and `cron` is set, unless the schedule was given another shape in Temporal itself. */
export const Timing = z.object({
  every: z.string().nullable(),
  cron: z.string().nullable(),
  paused: z.boolean(),
});
export type Timing = z.infer<typeof Timing>;

export const Retiming = z
  .object({
    every: maybe(
      Duration.refine((ms) => ms % SECOND === 0, 'must be whole seconds').transform(formatDuration),
    ),
    cron: maybe(wordsUpTo(200)),
    paused: maybe(z.boolean()),
    ifTiming: maybe(wordsUpTo(200)).describe('Refuse with 409 unless this is its `every` or `cron` now'),
  })
  .refine(({ every, cron }) => !(every && cron), 'Give every or cron, not both')
  .refine(
    ({ every, cron, paused }) => [every, cron, paused].some((value) => value !== undefined),
    'Give every, cron or paused',
  );
export type Retiming = z.infer<typeof Retiming>;

export function defaultTiming(playbook: PlaybookName): Timing {
  return { every: formatDuration(PLAYBOOKS[playbook].everyMs), cron: null, paused: false };
}

export function retimed(timing: Timing, { every, cron, paused = timing.paused }: Retiming): Timing {
  return every || cron ? { every: every ?? null, cron: cron ?? null, paused } : { ...timing, paused };
}

export const RunTrigger = z.enum(['schedule', 'request']);
export type RunTrigger = z.infer<typeof RunTrigger>;

export const RunStatus = z.enum(['queued', 'running', 'succeeded', 'failed']);
export type RunStatus = z.infer<typeof RunStatus>;
export const UNFINISHED_STATUSES: RunStatus[] = ['queued', 'running'];

export const Counts = z.record(z.string(), z.number());
export type Counts = z.infer<typeof Counts>;

/** What one page of a playbook's work reports. */
export interface Page {
  more: boolean;
  counts: Counts;
}

export const Run = z.object({
  id: z.string(),
  status: RunStatus,
  workflowId: z.string(),
  playbook: PlaybookName,
  trigger: RunTrigger,
  counts: Counts,
  error: z.string().nullable().describe('Why it failed, or what a run that succeeded had to leave for later'),
  createdAt: z.string(),
  startedAt: z.string().nullable(),
  endedAt: z.string().nullable(),
});
export type Run = z.infer<typeof Run>;

export const Playbook = Timing.extend({
  name: PlaybookName,
  description: z.string(),
  scheduleId: z.string(),
  nextRunAt: z.string().nullable().describe('Null while it is paused, or Temporal is away'),
  lastRun: Run.nullable(),
});
export type Playbook = z.infer<typeof Playbook>;
