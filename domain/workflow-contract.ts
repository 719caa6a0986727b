// What workflows and their callers agree on. All of it enters Temporal's history, so it holds
// ids, names of scopes and counts, and never users' text.
import type { Counts } from './playbooks.js';

export interface Ref {
  org: string;
  id: string;
}

/** How long to wait for a person, and how often to remind them. */
export interface Patience {
  remindEveryMs: number;
  giveUpAfterMs: number;
}

export interface TaskInput extends Ref {
  idleMs: number;
  patience: Patience;
}

export interface ProposalInput extends Ref {
  patience: Patience;
}

export interface ImportInput {
  org: string;
  counts?: Counts;
}

export interface ImproverInput {
  org: string;
  counts?: Counts;
}

export interface PlaybookInput {
  org: string;
  /** Where a run that continued as new takes up its work. */
  resume?: { phase: number; counts: Counts; error?: string };
}

export const SIGNALS = { changed: 'changed', guidance: 'guidance', review: 'review' } as const;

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
  input: object;
  summary: string;
  attributes: Attributes;
  /** Sent whether or not the workflow was already running. */
  signal?: { name: string; payload?: object };
}
