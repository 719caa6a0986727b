import { z } from 'zod';
import { LIVE_STATUSES, type Memory } from '../memory/memory.js';

export const ORCHESTRATOR = 'orchestrator';

export const AgentType = z.object({
  name: z.string(),
  provenOnly: z.boolean().describe('It is given no lesson that is on trial or contested, and no journal'),
  holdoutExempt: z.boolean().describe('Its tasks are never held out'),
});
export type AgentType = z.infer<typeof AgentType>;

/** Whoever is being told, and what they may be told. */
export interface Reader {
  org: string;
  user: string;
  /** Absent for one who looks across projects. */
  project?: string;
  taskId?: string;
  /** Nearest first. */
  scopes: string[];
  /** Which of what was learned. Rules, policies and preferences are given whatever this says. */
  learned: 'all' | 'proven' | 'none';
}

/** What people have laid down, as against what was learned. */
export const isStanding = ({ kind, status }: Memory): boolean =>
  kind === 'rule' || kind === 'preference' || status === 'enforced';

/** Why this reader may not have this memory by any route, if so. */
export function whyWithheld(memory: Memory, { scopes, project, learned }: Reader): string | undefined {
  if (!LIVE_STATUSES.includes(memory.status)) return `It is ${memory.status}`;
  if (!scopes.includes(memory.scope)) return `This task does not draw on ${memory.scope}`;
  if (project && memory.project && memory.project !== project)
    return `It is limited to the project ${memory.project}`;
  if (learned === 'all' || isStanding(memory)) return undefined;
  const authored = memory.kind === 'procedure' && memory.sourceType === 'person';
  if (learned === 'none' && !authored) return 'This task is held out, so it is given no lessons';
  if (memory.status !== 'trial' && !memory.contested) return undefined;
  return `It is ${memory.contested ? 'contested' : 'on trial'}, and this agent type gets only proven memory`;
}
