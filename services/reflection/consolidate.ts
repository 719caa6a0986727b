import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import type { Page } from '../../domain/playbooks.js';
import { FailureObservation, HabitObservation } from '../../domain/reflection/observation.js';
import { code, generalLesson, pitfallLesson } from '../../domain/reflection/pitfalls.js';
import { strategyLesson } from '../../domain/reflection/strategies.js';
import { agentTypeScope, projectScope } from '../../domain/scopes.js';
import { tally, unique } from '../../domain/tally.js';
import type { Deps } from '../deps.js';
import { LIVE } from '../memory/read.js';
import { transact, type Work } from '../write.js';
import { type Lesson, learn } from './learn.js';

const PAGE = 25;
/** A lesson is drawn from this many of the latest observations, so its cost is flat and it follows the project. */
const WINDOW = 200;

type Group = Pick<Rows.Observation, 'org' | 'kind' | 'signature' | 'project'>;

/** Weighs a page of the signatures that have new observations, and writes the lessons that they support. */
export function consolidateLessons(deps: Deps, org: string): Promise<Page> {
  return transact(deps, async (work) => {
    // Failures sort before habits, so that a strategy can see whether a pitfall already names it.
    const groups = await work.tx.observation.groupBy({
      by: ['org', 'kind', 'signature', 'project'],
      where: { org, pending: true },
      orderBy: [{ kind: 'asc' }, { project: 'asc' }, { signature: 'asc' }],
      take: PAGE,
    });
    const results: string[] = [];
    for (const group of groups) {
      const lessons =
        group.kind === 'failure' ? await pitfalls(work.tx, group) : await strategies(work.tx, group);
      for (const lesson of lessons) results.push(await learnAndCite(work, lesson));
      await work.tx.observation.updateMany({ where: { ...group, pending: true }, data: { pending: false } });
    }
    const count = (result: string): number => results.filter((other) => other === result).length;
    return {
      more: groups.length === PAGE,
      counts: { created: count('created'), reworded: count('replaced'), confirmed: count('duplicate') },
    };
  });
}

/** Oldest first. */
function latest(queries: Queries, where: Prisma.ObservationWhereInput): Promise<Rows.Observation[]> {
  return queries.observation.findMany({ where, orderBy: { id: 'asc' }, take: -WINDOW });
}

const failuresIn = (rows: Rows.Observation[]): FailureObservation[] =>
  rows.map(({ detail }) => FailureObservation.parse(detail));

function lessonOf(
  text: string | undefined,
  scope: string,
  rows: Rows.Observation[],
  more: Partial<Lesson>,
): Lesson[] {
  const [first] = rows;
  if (!text || !first) return [];
  const { org, signature } = first;
  return [
    {
      org,
      scope,
      text,
      signature,
      sourceType: 'reflection',
      taskIds: rows.map(({ taskId }) => taskId),
      ...more,
    },
  ];
}

/** The project's lesson, and the agent type's where other projects agree. Forgetting either bars the other. */
async function pitfalls(queries: Queries, group: Group): Promise<Lesson[]> {
  const rows = await latest(queries, group);
  const agentTypes = unique(rows.map(({ agentType }) => agentType));
  const lessons = lessonOf(pitfallLesson(failuresIn(rows)), projectScope(group.project), rows, {
    firstHand: true,
    relatedScopes: agentTypes.map(agentTypeScope),
  });
  for (const agentType of agentTypes) {
    const everywhere = await latest(queries, { org: group.org, signature: group.signature, agentType });
    const byProject = new Map(
      tally(everywhere, ({ project }) => project).map((same) => [same[0].project, failuresIn(same)]),
    );
    const relatedScopes = [...byProject.keys()].map(projectScope);
    lessons.push(
      ...lessonOf(generalLesson(byProject), agentTypeScope(agentType), everywhere, {
        firstHand: true,
        relatedScopes,
      }),
    );
  }
  return lessons;
}

async function strategies(queries: Queries, group: Group): Promise<Lesson[]> {
  const habits = (await latest(queries, group)).map((row) => ({
    row,
    habit: HabitObservation.parse(row.detail),
  }));
  const strategy = strategyLesson(habits.map(({ habit }) => habit));
  if (!strategy) return [];
  const successes = habits.filter(({ habit }) => habit.succeeded).map(({ row }) => row);
  const scope = projectScope(group.project);
  const betterKnown = await queries.memory.findMany({
    select: { text: true },
    where: {
      org: group.org,
      scope,
      ...LIVE,
      signature: { not: group.signature },
      taskCount: { gte: Math.floor(successes.length / 2) },
    },
  });
  if (betterKnown.some(({ text }) => text.includes(code(strategy.advice)))) return [];
  return lessonOf(strategy.text, scope, successes, {});
}

/** The actions behind a lesson are its evidence, so they are kept from expiring. */
async function learnAndCite(work: Work, lesson: Lesson): Promise<string> {
  const result = await learn(work, lesson);
  if (result === 'forgotten') return result;
  await work.tx.$executeRaw`
    UPDATE "Action" a SET cited = true
    FROM "Observation" o, jsonb_array_elements_text(o.detail -> 'positions') AS cited(position)
    WHERE o.org = ${lesson.org} AND o.signature = ${lesson.signature} AND o."taskId" = ANY(${lesson.taskIds}::text[])
      AND a.org = o.org AND a."taskId" = o."taskId" AND a.position = cited.position::int AND NOT a.cited`;
  return result;
}
