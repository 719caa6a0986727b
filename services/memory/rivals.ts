// Which rules can reach one task together, and how a directive stands to each of them.
import type { Queries, Rows } from '../../adapters/database/database.js';
import { overlaps } from '../../domain/memory/reach.js';
import { type Reach, stepsOfOtherAgents } from '../../domain/rules/clash.js';
import { type Stance, seemOpposed, stanceOf } from '../../domain/rules/opposition.js';
import type { NearRule } from '../../domain/rules/proposal.js';
import { similarityTo, similarRules } from '../../domain/rules/similarity.js';
import { type Binding, stepsOfTask } from '../../domain/rules/step.js';
import { LIVE } from './read.js';
import type { Suspect } from './suspects.js';
import { lookupFor } from './wording.js';

export interface Place {
  org: string;
  step: string;
  project?: string | null;
}

export type Rival = Reach & Pick<Rows.Memory, 'id' | 'text' | 'lookup' | 'keptWith'> & { stance: Stance };

/** Which steps go together is read from this many of the latest tasks. */
const LATEST_TASKS = 1_000;

/** The rules that a task may get together with one of this step and project, oldest first. */
export async function rivalsIn(queries: Queries, { org, step, project }: Place): Promise<Rival[]> {
  const bindings = await queries.step.findMany({ where: { org } });
  const rules = await queries.memory.findMany({
    select: { id: true, text: true, step: true, project: true, paths: true, lookup: true, keptWith: true },
    where: {
      org,
      kind: 'rule',
      step: { not: null, notIn: await stepsApartFrom(queries, org, step, bindings) },
      ...LIVE,
      ...(project && { OR: [{ project: null }, { project }] }),
    },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
  return rules.map((rule) => ({ ...rule, step: rule.step ?? step, stance: stanceOf(rule.text) }));
}

/** The steps of other agent types, unless a task has named its way to both. */
export async function stepsApartFrom(
  queries: Queries,
  org: string,
  step: string,
  bindings: Binding[],
): Promise<string[]> {
  const others = stepsOfOtherAgents(bindings, step);
  if (others.length === 0) return [];
  const tasks = await queries.$queryRaw<Pick<Rows.Task, 'agentType' | 'steps'>[]>`
    SELECT DISTINCT * FROM (
      SELECT "agentType", steps FROM "Task" WHERE org = ${org} ORDER BY arrival DESC LIMIT ${LATEST_TASKS}
    ) latest`;
  const companions = tasks
    .map(({ agentType, steps }) => stepsOfTask(bindings, agentType, steps))
    .filter((steps) => steps.includes(step))
    .flat();
  return others.filter((other) => !companions.includes(other));
}

export function pathsMeet(a: { paths: string[] }, b: { paths: string[] }): boolean {
  const unlimited = { operations: [], stages: [] };
  return overlaps({ paths: a.paths, ...unlimited }, { paths: b.paths, ...unlimited });
}

/**
 * The rivals that clash with a directive or are at least `similar` to it: those that it contradicts in its own step,
 * its near-duplicates, its other clashes, and then the rest.
 */
export function rulesLike(
  own: Pick<NearRule, 'text' | 'step' | 'paths'>,
  rivals: Rival[],
  similar: number,
  suspects: Suspect[] = [],
): NearRule[] {
  const [keys, stance] = [new Set(lookupFor(own.text)), stanceOf(own.text)];
  const similarityOf = similarityTo(own.text);
  const near = rivals.flatMap(({ lookup, keptWith: _, stance: theirs, ...rule }): NearRule[] => {
    const similarity = similarityOf(rule.text);
    // Comparing is slow, so it is kept for those that are similar, or that the write gate would look up.
    const close = similarity >= similar || lookup.some((key) => keys.has(key));
    const found = (close && similarRules(own, [rule])[0]?.clash) || null;
    // Two steps may each need the same rule.
    const sure = found === 'NEAR_DUPLICATE' && rule.step !== own.step ? null : found;
    const suspect = suspects.find(({ id, text }) => id === rule.id && text === rule.text);
    const suspected =
      sure !== 'CONFLICTING_RULE' &&
      (suspect !== undefined || seemOpposed(stance, theirs)) &&
      pathsMeet(own, rule);
    const clash = sure ?? (suspected ? 'CONFLICTING_RULE' : null);
    return clash || similarity >= similar
      ? [{ ...rule, similarity, clash, suspected, why: suspect?.why }]
      : [];
  });
  const rank = ({ clash, suspected, step }: NearRule): number => {
    if (clash === 'CONFLICTING_RULE') return suspected || step !== own.step ? 2 : 0;
    return clash ? 1 : 3;
  };
  return near.sort((a, b) => rank(a) - rank(b) || b.similarity - a.similarity);
}
