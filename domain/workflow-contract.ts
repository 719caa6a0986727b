// What workflows and their callers agree on. All of it enters Temporal's history, so it holds
// ids, names of scopes and counts, and never users' text.
import type { Counts, PlaybookName } from './playbooks.js';

export interface Ref {
  org: string;
  id: string;
}

/** How long to wait for a person, and how often to remind them. */
export interface Patience {
  remindEveryMs: number;
  giveUpAfterMs: number;
}

export interface Linked {
  /** The address of the run's page in the dashboard. A run that goes back to 0.1.0 has none. */
  page?: string;
}

export const linkTo = (page: string): string => `[Open in the Lessonloop dashboard](${page})`;

export interface TaskInput extends Ref, Linked {
  idleMs: number;
  patience: Patience;
  /** How many milestones the runs before this one have shown. */
  milestonesShown?: number;
}

/** One ending of a task. An abandoned task may end again, with a late outcome. */
export interface Ending extends Ref {
  endedAt?: string | null;
}

export interface OutcomeInput extends Ending, Linked {}

export interface ProposalInput extends Ref, Linked {
  patience: Patience;
}

export interface QueueInput extends Linked {
  org: string;
  /** What the runs before this one have done. */
  counts?: Counts;
}

export interface Progress {
  counts: Counts;
  error?: string;
}

export interface PlaybookInput extends Linked {
  org: string;
  /** What the runs before this one have done, with the names of their finished steps. */
  resume?: Progress & { done?: string[] };
}

export interface ProjectInput extends PlaybookInput {
  project: string;
  hasModel: boolean;
}

export interface RunRef {
  org: string;
  playbook: PlaybookName;
  workflowId: string;
}

/** A failure whose message holds none of users' text, so that an operator may read it in Temporal. */
export class ShownFailure extends Error {
  override name = 'ShownFailure';
  constructor(
    message: string,
    readonly facts: { retryable: boolean },
  ) {
    super(message);
  }
}

/** The argument of an activity that is only a line in a timeline. */
export const NOTE = 'note';

export const SIGNALS = {
  changed: 'changed',
  attempt: 'attempt',
  guidance: 'guidance',
  review: 'review',
} as const;

export const SEARCH_ATTRIBUTES = {
  org: 'LessonloopOrg',
  project: 'LessonloopProject',
  agentType: 'LessonloopAgentType',
  status: 'LessonloopStatus',
} as const;
export type Attributes = Partial<Record<keyof typeof SEARCH_ATTRIBUTES, string>>;

export function attributePairs(
  attributes: Attributes,
): { key: { name: string; type: 'KEYWORD' }; value: string }[] {
  const values: Record<string, string | undefined> = attributes;
  return Object.entries(SEARCH_ATTRIBUTES).flatMap(([field, name]) => {
    const value = values[field];
    return value === undefined ? [] : [{ key: { name, type: 'KEYWORD' as const }, value }];
  });
}

export const taskQueue = (installation: string): string => `lessonloop-${installation}`;

/** What it is about comes first, where the Temporal UI shows it. No name holds a colon, so no two ids collide. */
export function workflowId(installation: string, org: string, topic: string, id: string): string {
  return `${topic}:${id}:${org}:${installation}`;
}

export interface WorkflowStart {
  type: string;
  id: string;
  input: Linked;
  summary: string;
  attributes: Attributes;
  /** Sent whether or not the workflow was already running. */
  signal?: { name: string; payload?: object };
}
