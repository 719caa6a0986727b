import { z } from 'zod';
import { unique } from '../tally.js';
import { GLOBAL_STEP, NearRule } from './proposal.js';
import { covers } from './similarity.js';
import type { Binding } from './step.js';

/** Where a rule applies. */
export type Reach = Pick<NearRule, 'step' | 'project' | 'paths'>;

/** The `details` of a 409. The `existing…` fields and `similarity` are those of the first clash that is unsettled. */
export const ClashDetails = NearRule.pick({ text: true, step: true, project: true, paths: true }).extend({
  existingId: z.string(),
  existingText: z.string(),
  similarity: z.number(),
  clashes: z.array(NearRule),
});
export type ClashDetails = z.infer<typeof ClashDetails>;

/** Two current rules that clash. */
export const Pair = z.object({
  rule: NearRule.pick({ id: true, text: true, step: true, project: true, paths: true }),
  other: NearRule,
});
export type Pair = z.infer<typeof Pair>;

/** Whether `wider` goes to every task that `narrower` goes to. */
export function reachesAllOf(wider: Reach, narrower: Reach): boolean {
  return (wider.step === GLOBAL_STEP || wider.step === narrower.step) && covers(wider, narrower);
}

export const NARROWS = 'Replacing it takes it from places that the new rule does not reach.';

/** The narrowest reach that takes in both. */
export function widened(a: Reach, b: Reach): Reach {
  return {
    step: a.step === b.step ? a.step : GLOBAL_STEP,
    project: a.project === b.project ? a.project : null,
    paths: a.paths.length > 0 && b.paths.length > 0 ? unique([...a.paths, ...b.paths]) : [],
  };
}

export function describeReach({ step, project, paths }: Reach): string {
  return [
    step === GLOBAL_STEP ? 'every step' : `the step ${step}`,
    project ? `the project ${project}` : 'all projects',
    ...(paths.length > 0 ? [`only ${paths.join(', ')}`] : []),
  ].join(', ');
}

/** The steps that are bound to other agent types than `step` is. Any task may name a step that is bound to none. */
export function stepsOfOtherAgents(bindings: Binding[], step: string): string[] {
  const own = bindings.find(({ name }) => name === step)?.agentTypes ?? [];
  if (own.length === 0) return [];
  return bindings
    .filter(({ agentTypes }) => agentTypes.length > 0 && !agentTypes.some((type) => own.includes(type)))
    .map(({ name }) => name);
}

export function describeClashKind({ clash, suspected }: NearRule): string | undefined {
  if (suspected) return 'may contradict';
  if (clash === 'CONFLICTING_RULE') return 'contradicts';
  return clash ? 'near-duplicate' : undefined;
}
