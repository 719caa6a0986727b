import type { Queries, Rows } from '../../adapters/database/database.js';
import type { Page } from '../../domain/playbooks.js';
import { type Provider, providerOf } from '../../domain/providers.js';
import { HabitObservation } from '../../domain/reflection/observation.js';
import { code, generalLesson, pitfallLesson } from '../../domain/reflection/pitfalls.js';
import { strategyLesson } from '../../domain/reflection/strategies.js';
import { agentTypeScope, projectScope } from '../../domain/scopes.js';
import { tally, unique } from '../../domain/tally.js';
import { inSlices } from '../bulk.js';
import type { Deps } from '../deps.js';
import { clearDiagnosis, recordDiagnosis } from '../diagnoses.js';
import { isolated } from '../memory/providers.js';
import { LIVE } from '../memory/read.js';
import type { Work } from '../write.js';
import { settleHome } from './home.js';
import { type Lesson, learn } from './learn.js';
import { failuresIn, latestObservations } from './observations.js';

const PAGE = 100;

interface Written {
  provider: Provider;
  result: string;
}

type Group = Pick<Rows.Observation, 'org' | 'kind' | 'signature' | 'project'>;

/** Weighs a page of the signatures that have new observations, and writes the lessons that they support. */
export async function consolidateLessons(deps: Deps, org: string): Promise<Page> {
  // Failures sort before habits, so that a strategy can see whether a pitfall already names it.
  const groups = await deps.db.queries.observation.groupBy({
    by: ['org', 'kind', 'signature', 'project'],
    where: { org, pending: true },
    orderBy: [{ kind: 'asc' }, { project: 'asc' }, { signature: 'asc' }],
    take: PAGE,
  });
  const weighed = await inSlices(deps, groups, consolidate);
  const results = weighed.flat();

  for (const ofProvider of tally(results, ({ provider }) => provider)) {
    const [{ provider }] = ofProvider;
    if (allStored(ofProvider)) await clearDiagnosis(deps, org, provider);
    else
      await recordDiagnosis(
        deps,
        org,
        provider,
        'A lesson could not be stored. The next reflection tries again.',
      );
  }
  const count = (wanted: string): number => results.filter(({ result }) => result === wanted).length;
  return {
    more: groups.length === PAGE && weighed.some(allStored),
    counts: {
      created: count('created') + count('contested'),
      reworded: count('replaced'),
      confirmed: count('duplicate'),
    },
  };
}

const allStored = (written: Written[]): boolean => written.every(({ result }) => result !== 'failed');

/** A group with a lesson that could not be stored stays pending for the next run. */
async function consolidate(work: Work, group: Group): Promise<Written[]> {
  const lessons = group.kind === 'failure' ? await pitfalls(work, group) : await strategies(work.tx, group);
  const written: Written[] = [];
  for (const lesson of lessons) {
    const result = await isolated(work, () => learnAndCite(work, lesson));
    written.push({ provider: providerOf(lesson.scope), result });
  }
  if (allStored(written))
    await work.tx.observation.updateMany({ where: { ...group, pending: true }, data: { pending: false } });
  return written;
}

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
async function pitfalls(work: Work, group: Group): Promise<Lesson[]> {
  const queries = work.tx;
  const [first, ...rest] = await latestObservations(queries, group);
  if (!first) return [];
  const rows = [first, ...rest];
  const agentTypes = unique(rows.map(({ agentType }) => agentType));
  const text = pitfallLesson(failuresIn(rows));
  const home = text ? await settleHome(work, [first, ...rest]) : undefined;
  const lessons = home
    ? lessonOf(text, home.scope, rows, {
        project: home.project,
        firstHand: true,
        relatedScopes: [...home.relatedScopes, ...agentTypes.map(agentTypeScope)],
      })
    : [];
  for (const agentType of agentTypes) {
    const everywhere = await latestObservations(queries, {
      org: group.org,
      signature: group.signature,
      agentType,
    });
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
  const habits = (await latestObservations(queries, group)).map((row) => ({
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
  const said = [...betterKnown.map(({ text }) => text), ...(await forgottenPitfalls(queries, group))];
  if (said.some((text) => text.includes(code(strategy.advice)))) return [];
  return lessonOf(strategy.text, scope, successes, {});
}

/** What the project's forgotten pitfalls would say today. Their advice must not return as a strategy. */
async function forgottenPitfalls(queries: Queries, { org, project }: Group): Promise<string[]> {
  const groups = await queries.$queryRaw<Group[]>`
    SELECT DISTINCT o.org, o.kind, o.signature, o.project FROM "Tombstone" t
    JOIN "Observation" o ON o.org = t.org AND o.project = ${project} AND o.kind = 'failure'
      AND encode(sha256(convert_to(o.signature, 'UTF8')), 'hex') = t.signature
    WHERE t.org = ${org} AND t.signature IS NOT NULL AND (t.scope = ${projectScope(project)} OR t.project = ${project})`;
  const texts: string[] = [];
  for (const group of groups)
    texts.push(pitfallLesson(failuresIn(await latestObservations(queries, group))) ?? '');
  return texts;
}

/** The actions behind a lesson are its evidence, so they are kept from expiring. */
async function learnAndCite(work: Work, lesson: Lesson): Promise<string> {
  const result = await learn(work, lesson);
  if (result === 'refused') return result;
  await work.tx.$executeRaw`
    UPDATE "Action" a SET cited = true
    FROM "Observation" o, jsonb_array_elements_text(o.detail -> 'positions') AS cited(position)
    WHERE o.org = ${lesson.org} AND o.signature = ${lesson.signature} AND o."taskId" = ANY(${lesson.taskIds}::text[])
      AND a.org = o.org AND a."taskId" = o."taskId" AND a.position = cited.position::int AND NOT a.cited`;
  return result;
}
