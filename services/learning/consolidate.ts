import { sha256 } from '../../adapters/crypto.js';
import type { Rows } from '../../adapters/database/database.js';
import type { Background } from '../../domain/learning/background.js';
import { type Cluster, clustersOf } from '../../domain/learning/clusters.js';
import { isWorthDistilling } from '../../domain/learning/distil.js';
import { generalLessons, type Lesson, lessonOf } from '../../domain/learning/lesson.js';
import { Baseline, baselineLesson, Habit, habitLesson } from '../../domain/learning/routines.js';
import type { Page } from '../../domain/playbooks.js';
import { type Provider, providerOf } from '../../domain/providers.js';
import { agentTypeScope, projectScope } from '../../domain/scopes.js';
import { tally, unique } from '../../domain/tally.js';
import { bulkTransaction } from '../store/bulk.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';
import { guardItems } from '../store/set-aside.js';
import type { Work } from '../store/write.js';
import { type Home, learn } from './learn.js';
import { chooseScope } from './lesson-scope.js';
import { backgroundFor, episodesOf, latestObservations } from './observations.js';
import { mergeSameFix, retireUnsupported } from './upkeep.js';

const PAGE = 100;

interface Written {
  provider: Provider;
  result: string;
}

/** The observations that are weighed together. */
type Group = Pick<Rows.Observation, 'org' | 'kind' | 'family' | 'project'>;

/** Weighs a page of the families that have new observations, and writes the lessons that they support. */
export async function consolidateLessons(
  deps: StoreWith<'priority'>,
  org: string,
  project?: string,
): Promise<Page> {
  const { queries } = deps.db;
  const guard = await guardItems(deps, { org, kind: 'lesson' });
  const groups = await queries.$queryRaw<(Group & { name: string })[]>`
    SELECT DISTINCT org, kind, family, project, name
    FROM "Observation", concat(project, '/', kind, '/', left(md5(family), 8)) AS name
    WHERE org = ${org} AND project = coalesce(${project ?? null}, project) AND pending AND name <> ALL(${guard.skipped}::text[])
    ORDER BY project, kind, family LIMIT ${PAGE}`;
  const weighed: Written[][] = [];
  for (const ofProject of tally(groups, ({ project }) => project)) {
    let background: Background | undefined;
    for (const { name, ...group } of ofProject)
      await guard.one(name, async () => {
        background ??= await backgroundFor(queries, org, group.project);
        weighed.push(await consolidate(deps, group, await latestObservations(queries, group), background));
      });
  }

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
    more: groups.length === PAGE && (weighed.length < PAGE || weighed.some(allStored)),
    counts: {
      created: count('created') + count('contested'),
      reworded: count('replaced'),
      confirmed: count('duplicate'),
    },
  };
}

const allStored = (written: Written[]): boolean => written.every(({ result }) => result !== 'failed');

/** A group with a lesson that could not be stored stays pending for the next run. */
async function consolidate(
  deps: StoreWith<'priority'>,
  group: Group,
  rows: Rows.Observation[],
  background: Background,
): Promise<Written[]> {
  const clusters = group.kind === 'failure' ? clustersOf(episodesOf(rows), background) : [];
  const lessons =
    group.kind === 'failure'
      ? clusters.flatMap((cluster) => lessonOf(cluster) ?? [])
      : routineLessons(group, rows);
  const general = clusters.length > 0 ? await forAgentTypes(deps, group, rows, background) : [];

  return bulkTransaction(deps, async (work) => {
    const written: Written[] = [];
    // Nothing is passed over here: the fault may be a provider's, which catches up at the next run.
    const guard = await guardItems(deps, { org: group.org, kind: 'lesson-write', tx: work.tx });
    const store = async (home: Home, lesson: Lesson): Promise<void> => {
      const name = `${group.project}/${sha256(home.scope + lesson.signature).slice(0, 8)}`;
      const result = (await guard.one(name, () => learnAndCite(work, home, lesson))) ?? 'failed';
      written.push({ provider: providerOf(home.scope), result });
    };
    for (const lesson of lessons)
      await store(await chooseScope(work, lesson.signature, observationsOf(lesson, rows)), lesson);
    for (const { home, lesson } of general) await store(home, lesson);
    if (!allStored(written)) return written;

    await retireUnsupported(work, group, rows, lessons);
    const due = clusters
      .filter((cluster) => isDueForModel(cluster, rows))
      .flatMap((cluster) => rowsOf(cluster, rows));
    if (due.length > 0)
      await work.tx.observation.updateMany({
        where: { id: { in: due.map(({ id }) => id) } },
        data: { distilPending: true },
      });
    await work.tx.observation.updateMany({ where: { ...group, pending: true }, data: { pending: false } });
    return written;
  });
}

const observationsOf = ({ taskIds }: Lesson, rows: Rows.Observation[]): Rows.Observation[] =>
  rows.filter(({ taskId }) => taskIds.includes(taskId));

export const rowsOf = ({ episodes }: Cluster, rows: Rows.Observation[]): Rows.Observation[] =>
  rows.filter((row) =>
    episodes.some(
      ({ taskId, diagnostic }) => taskId === row.taskId && diagnostic.signature === row.signature,
    ),
  );

/** A model sees a cluster again once it has doubled, so the cost grows with the log of the tasks. */
function isDueForModel(cluster: Cluster, rows: Rows.Observation[]): boolean {
  const seen = rowsOf(cluster, rows).filter(({ distilled }) => distilled);
  return isWorthDistilling(cluster) && seen.length * 2 <= cluster.episodes.length;
}

function routineLessons({ kind }: Group, rows: Rows.Observation[]): Lesson[] {
  const lesson =
    kind === 'habit'
      ? habitLesson(rows.map(({ detail, taskId }) => ({ ...Habit.parse(detail), taskId })))
      : baselineLesson(rows.map(({ detail, taskId }) => ({ ...Baseline.parse(detail), taskId })));
  return lesson ? [lesson] : [];
}

/** The agent type's lesson, where other projects agree. Forgetting it or a project's bars the other. */
async function forAgentTypes(
  { db }: Pick<Deps, 'db'>,
  { org, family, project }: Group,
  rows: Rows.Observation[],
  background: Background,
): Promise<{ home: Home; lesson: Lesson }[]> {
  const general: { home: Home; lesson: Lesson }[] = [];
  for (const agentType of unique(rows.map((row) => row.agentType))) {
    const where = { org, family, agentType };
    if (
      !(await db.queries.observation.findFirst({
        select: { id: true },
        where: { ...where, project: { not: project } },
      }))
    )
      continue;
    const everywhere = episodesOf(await latestObservations(db.queries, where));
    const relatedScopes = unique(everywhere.map((episode) => projectScope(episode.project)));
    const home = { org, scope: agentTypeScope(agentType), relatedScopes };
    general.push(...generalLessons(everywhere, background).map((lesson) => ({ home, lesson })));
  }
  return general;
}

/** The actions behind a lesson are its evidence, so they are kept from expiring. */
export async function learnAndCite(
  work: Work,
  home: Home,
  lesson: Lesson,
  writer: 'reflection' | 'model' = 'reflection',
): Promise<string> {
  const { result, row } = await learn(work, home, lesson, writer);
  if (!row) return result;
  await mergeSameFix(work, row);
  await work.tx.$executeRaw`
    UPDATE "Action" a SET cited = true
    FROM "Observation" o, jsonb_array_elements_text(o.detail -> 'positions') AS cited(position)
    WHERE o.org = ${home.org} AND ${lesson.signature} IN (o.signature, o.family) AND o."taskId" = ANY(${lesson.taskIds}::text[])
      AND a.org = o.org AND a."taskId" = o."taskId" AND a.position = cited.position::int AND NOT a.cited`;
  return result;
}
