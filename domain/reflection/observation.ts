import { z } from 'zod';
import { Cause } from '../failures/failure.js';

/** One thing that a task did between a failure and getting past it. */
export const Remedy = z.object({
  type: z.enum([
    /** Another command, or the same one with other settings. */
    'instead',
    /** An environment variable set for the same command. */
    'setting',
    /** A command run before trying again. */
    'first',
    /** Another path. */
    'path',
    /** A tool called before trying again. */
    'lookup',
    /** An argument that was changed. */
    'argument',
    /** The same again, with nothing changed. */
    'retry',
    /** Changes to code, which differ in every task. */
    'edit',
  ]),
  /** Equal for remedies that differ only in spelling. */
  key: z.string(),
  value: z.string(),
  /** Nothing else can explain the recovery, so even one task's word counts. */
  sure: z.boolean(),
});
export type Remedy = z.infer<typeof Remedy>;

export const FailureObservation = z.object({
  kind: z.literal('failure'),
  cause: Cause,
  subject: z.string().nullable(),
  excerpt: z.string(),
  /** The command or tool that failed. */
  during: z.string(),
  scratch: z.boolean(),
  /** Empty where the task never got past it. */
  remedies: z.array(Remedy),
  /** The actions that show all this. */
  positions: z.array(z.int()),
});
export type FailureObservation = z.infer<typeof FailureObservation>;

export const HabitObservation = z.object({
  kind: z.literal('habit'),
  /** The command that ran the tests, or the tool that was called. */
  during: z.string(),
  shell: z.boolean(),
  /** What the task ran or called before it. */
  before: z.array(z.string()),
  succeeded: z.boolean(),
});
export type HabitObservation = z.infer<typeof HabitObservation>;

/** The task's journal led to a pass. Its words stay in the journal. */
const JournalObservation = z.object({ kind: z.literal('journal') });

export const Detail = z.discriminatedUnion('kind', [
  FailureObservation,
  HabitObservation,
  JournalObservation,
]);
export type Detail = z.infer<typeof Detail>;

export interface Observation<D extends Detail = Detail> {
  signature: string;
  detail: D;
}

export const remedy = (type: Remedy['type'], value: string, sure: boolean, key = value): Remedy => ({
  type,
  key,
  value,
  sure,
});

/** How a task got past a failure, and the action at which it did. */
export interface Recovery {
  remedies: Remedy[];
  position: number;
}
