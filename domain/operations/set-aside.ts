import { z } from 'zod';
import type { PlaybookName } from '../playbooks.js';

interface Kind {
  /** What could not be done. The item's name follows it. */
  failed: string;
  /** The playbook that takes it up again. Without one, the worker does so by itself. */
  playbook?: PlaybookName;
  /** For an item that was never stored, how its sender tries again. */
  resend?: string;
}

const KINDS = {
  event: {
    failed: 'record an event of the conversation',
    resend: 'Run `lessonloop retry` on the machine that sent it.',
  },
  import: { failed: 'import the task', resend: 'Import it again.' },
  'log-record': { failed: 'store a record of the log', resend: 'Send the log again.' },
  message: { failed: 'deliver to Temporal the message' },
  embedding: { failed: 'make a vector for the memory' },
  'task-index': { failed: 'index for search the task' },
  vault: { failed: 'write to the vault the file of' },
  outcome: { failed: 'record the outcome of the task', playbook: 'reflection' },
  reflection: { failed: 'learn from the task', playbook: 'reflection' },
  'logged-error': { failed: 'learn from the logged error', playbook: 'reflection' },
  lesson: { failed: 'draw a lesson from the observations', playbook: 'reflection' },
  'lesson-write': { failed: 'store the lesson', playbook: 'reflection' },
  distillation: { failed: 'have the model distil the observations', playbook: 'reflection' },
  revalidation: { failed: 'check lessons against the task', playbook: 'reflection' },
  synonyms: { failed: 'merge synonyms in the scope', playbook: 'reflection' },
  'hot-index': { failed: 'curate the hot index of the project', playbook: 'reflection' },
  feedback: { failed: 'draw a rule from the remark', playbook: 'reflection' },
  promotion: { failed: 'propose as a rule the memory', playbook: 'reflection' },
  'log-analysis': { failed: 'analyse the log', playbook: 'log-analysis' },
  finding: { failed: 'have the model explain the finding', playbook: 'log-analysis' },
  advice: { failed: 'draw advice from the tasks of', playbook: 'project-summaries' },
  readme: { failed: 'have the model read the README of', playbook: 'project-summaries' },
  summary: { failed: 'summarise the project', playbook: 'project-summaries' },
  archive: { failed: 'archive the memory', playbook: 'audit' },
  erasure: { failed: 'erase the forgotten memory', playbook: 'audit' },
  'shared-entry': { failed: 'take in the shared entry', playbook: 'shared-sync' },
} satisfies Record<string, Kind>;

export type ItemKind = keyof typeof KINDS;
export const ItemKind = z.enum(Object.keys(KINDS) as ItemKind[]);
export const kindOf = (name: string): Kind =>
  Object.entries<Kind>(KINDS).find(([kind]) => kind === name)?.[1] ?? { failed: 'process' };

export const SetAsideItem = z.object({
  id: z.string(),
  kind: z.string(),
  name: z.string().describe("An id, or the name of a project, scope or log. Never users' text"),
  cause: z.string(),
  count: z.int().describe('How often it has been set aside'),
  firstAt: z.string(),
  lastAt: z.string(),
});
export type SetAsideItem = z.infer<typeof SetAsideItem>;

export const SetAside = z.object({ count: z.int(), items: z.array(SetAsideItem).describe('The latest') });
export type SetAside = z.infer<typeof SetAside>;

export function describeItem({ kind, name, cause }: Pick<SetAsideItem, 'kind' | 'name' | 'cause'>): string {
  return `Could not ${kindOf(kind).failed} ${name}, so it was set aside. ${cause}`;
}
