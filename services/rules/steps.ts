import { lock, type Queries } from '../../adapters/database/database.js';
import type { BoundStep, StepBinding } from '../../domain/contract/rules.js';
import { Refusal } from '../../domain/errors.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import { type Binding, loadOf, type Step, stepsOfTask } from '../../domain/rules/step.js';
import { unique } from '../../domain/tally.js';
import { LIVE } from '../memory/read.js';
import { clashesOnBinding } from '../memory/rule-clashes.js';
import type { Judges } from '../memory/suspects.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { leaveNotice } from '../store/reminders.js';
import { type Caller, type Work, write } from '../store/write.js';

export function bindingsOf(queries: Queries, org: string): Promise<Binding[]> {
  return queries.step.findMany({ where: { org }, orderBy: { name: 'asc' } });
}

/** The steps whose rules a task gets: `global`, those that it names, and those bound to its agent type. */
export async function stepsFor(
  queries: Queries,
  org: string,
  agentType: string,
  named?: string[],
): Promise<string[]> {
  return stepsOfTask(await bindingsOf(queries, org), agentType, named);
}

/** Loads once what any of an organisation's steps is described from. */
async function surveySteps(
  queries: Queries,
  org: string,
): Promise<{ names: string[]; describe(name: string): Step }> {
  const bindings = await bindingsOf(queries, org);
  const rules = await queries.memory.findMany({
    select: { step: true, project: true, paths: true, text: true },
    where: { org, kind: 'rule', step: { not: null }, ...LIVE },
  });
  const queued = await queries.proposal.groupBy({
    by: ['step'],
    where: { org, status: 'pending', queuedAt: { not: null } },
    _count: true,
  });
  const bound = bindings.filter(({ agentTypes }) => agentTypes.length > 0).map(({ name }) => name);
  const used = [...rules, ...queued].flatMap(({ step }) => step ?? []);
  return {
    names: unique([GLOBAL_STEP, ...[...bound, ...used].sort()]),
    describe(name) {
      const binding = bindings.find((binding) => binding.name === name);
      const agentTypes = binding?.agentTypes ?? [];
      const ruleCount = rules.filter(({ step }) => step === name).length;
      return {
        name,
        agentTypes,
        ruleCount,
        unbound: name !== GLOBAL_STEP && !binding && ruleCount > 0,
        pendingProposals: queued.find(({ step }) => step === name)?._count ?? 0,
        ...loadOf({ name, agentTypes }, bindings, rules),
      };
    },
  };
}

export async function describeStep(queries: Queries, org: string, name: string): Promise<Step> {
  return (await surveySteps(queries, org)).describe(name);
}

export async function listSteps(
  { db }: Pick<Deps, 'db'>,
  { org }: Caller,
  agentType?: string,
): Promise<Step[]> {
  const { names, describe } = await surveySteps(db.queries, org);
  return (agentType ? await stepsFor(db.queries, org, agentType) : names).map(describe);
}

/** It reports the clashes that it brings about, and refuses none: a client of 0.1.0 could not settle them. */
export async function bindStep(
  deps: StoreWith<'webhook'> & Judges,
  caller: Caller,
  name: string,
  { agentTypes: types, ifAgentTypes }: StepBinding,
): Promise<BoundStep> {
  if (name === GLOBAL_STEP) throw new Refusal('INVALID', `Every agent type gets the step ${GLOBAL_STEP}.`);
  const { org } = caller;
  const agentTypes = unique(types).sort();
  const clashes = await clashesOnBinding(deps, org, { name, agentTypes });
  return write(deps, caller, async (work) => {
    await lock(work.tx, 'step', org, name);
    const now = (await work.tx.step.findUnique({ where: { org_name: { org, name } } }))?.agentTypes ?? [];
    if (ifAgentTypes && unique(ifAgentTypes).sort().join() !== now.join())
      throw new Refusal('STALE_REVISION', `The agent types of ${name} were changed meanwhile.`, {
        agentTypes: now,
      });
    await watchingBudget(deps, work, org, () =>
      work.tx.step.upsert({
        where: { org_name: { org, name } },
        create: { org, name, agentTypes },
        update: { agentTypes },
      }),
    );
    return { step: await describeStep(work.tx, org, name), clashes };
  });
}

/** Runs `change`, and tells the webhook of each step that it takes past the budget. */
export async function watchingBudget<T>(
  deps: Pick<Deps, 'webhook' | 'log'>,
  work: Work,
  org: string,
  change: () => Promise<T>,
): Promise<T> {
  if (!deps.webhook) return change();
  const overgrown = async (): Promise<string[]> => {
    const { names, describe } = await surveySteps(work.tx, org);
    return names.filter((name) => describe(name).warning);
  };
  const before = await overgrown();
  const result = await change();
  for (const id of (await overgrown()).filter((name) => !before.includes(name)))
    await leaveNotice(deps, work, 'step', { org, id });
  return result;
}
