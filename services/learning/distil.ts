import { type ChatModel, ModelFailure } from '../../adapters/chat-model.js';
import type { Rows } from '../../adapters/database/database.js';
import { isLocal } from '../../domain/actions/diagnostics.js';
import { type Cluster, clustersOf } from '../../domain/learning/clusters.js';
import {
  briefingOf,
  DISTIL_INSTRUCTIONS,
  Distillation,
  groundedLesson,
  labelled,
  sharesAdvice,
} from '../../domain/learning/distil.js';
import { evidenceOf, isPortable, type Lesson } from '../../domain/learning/lesson.js';
import { adviceIn } from '../../domain/learning/wording.js';
import { PROVING_TASKS } from '../../domain/memory/standing.js';
import type { Counts, Page } from '../../domain/playbooks.js';
import { agentTypeScope } from '../../domain/scopes.js';
import { tally, unique } from '../../domain/tally.js';
import { lockScope } from '../memory/gate.js';
import { isLive, LIVE } from '../memory/read.js';
import { isForgotten } from '../memory/tombstones.js';
import { matchMemories } from '../search/match.js';
import { queryFor } from '../search/query.js';
import type { Store, StoreWith } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';
import { askWithinBudget } from '../store/model-budget.js';
import { guardItems } from '../store/set-aside.js';
import { transact, type Work } from '../store/write.js';
import { learnAndCite, rowsOf } from './consolidate.js';
import { type Home, lessonUnder, REFLECTION, wasTouched } from './learn.js';
import { chooseScope } from './lesson-scope.js';
import { backgroundFor, episodesOf, latestObservations } from './observations.js';
import { mergeOwn, retireOwn } from './upkeep.js';

const MOST_NEIGHBOURS = 5;
/** A small model's prompt has room for a neighbour in so many characters. */
const CHARACTERS_A_NEIGHBOUR = 2_000;

/** A cluster that a model is to see, with the stored lessons nearest to it. Its own comes first. */
interface Case {
  cluster: Cluster;
  rows: Rows.Observation[];
  home: Home;
  own?: Rows.Memory;
  neighbours: Rows.Memory[];
}

type Family = Pick<Rows.Observation, 'project' | 'family'>;

/** The least tried come first, so that one on which the model chokes holds up no other. Then the largest. */
async function nextFamily(
  deps: Store,
  org: string,
  project: string | undefined,
): Promise<(Family & { name: string }) | undefined> {
  const { skipped } = await guardItems(deps, { org, kind: 'distillation' });
  const [due] = await deps.db.queries.$queryRaw<(Family & { name: string })[]>`
    SELECT project, family, name FROM "Observation", concat(project, '/', left(md5(family), 8)) AS name
    WHERE org = ${org} AND project = coalesce(${project ?? null}, project) AND "distilPending" AND name <> ALL(${skipped}::text[])
    GROUP BY 1, 2, 3 ORDER BY max("distilTries"), count(*) DESC, 1, 2 LIMIT 1`;
  return due;
}

export async function awaitsModel(deps: Store, org: string, project?: string): Promise<boolean> {
  return (await nextFamily(deps, org, project)) !== undefined;
}

/** Has the model distil one cluster, which stays pending unless it answers. */
export async function distilLessons(
  deps: StoreWith<'model'>,
  org: string,
  project?: string,
  signal?: AbortSignal,
): Promise<Page> {
  const { model } = deps;
  const guard = await guardItems(deps, { org, kind: 'distillation' });
  // Some clusters turn out to need no question.
  for (;;) {
    const due = model && (await nextFamily(deps, org, project));
    if (!due) return { more: false, counts: {} };
    const { name, ...next } = due;
    const counts = await guard.one(name, () => distilNext(deps, model, org, next, signal));
    if (counts) return { more: await awaitsModel(deps, org, project), counts };
  }
}

async function distilNext(
  deps: Store,
  model: ChatModel,
  org: string,
  next: Family,
  signal?: AbortSignal,
): Promise<Counts | undefined> {
  const { db } = deps;
  const family = await latestObservations(db.queries, { org, ...next });
  const clusters = clustersOf(episodesOf(family), await backgroundFor(db.queries, org, next.project));
  const cluster = clusters.find((one) => rowsOf(one, family).some(({ distilPending }) => distilPending));
  if (!cluster) {
    await db.queries.observation.updateMany({ where: { org, ...next }, data: { distilPending: false } });
    return undefined;
  }
  const rows = rowsOf(cluster, family);
  const found = await caseOf(
    deps,
    cluster,
    rows,
    Math.min(MOST_NEIGHBOURS, model.promptCharacters / CHARACTERS_A_NEIGHBOUR),
  );
  if (found) return distil(deps, model, found, signal);
  await transact(deps, (work) => markDistilled(work, rows));
  return undefined;
}

const idsOf = (rows: { id: number }[]): { id: { in: number[] } } => ({
  id: { in: rows.map(({ id }) => id) },
});

async function markDistilled({ tx }: Work, rows: Rows.Observation[]): Promise<void> {
  await tx.observation.updateMany({ where: idsOf(rows), data: { distilPending: false, distilled: true } });
}

/** Nothing is asked about a lesson that was forgotten, merged or touched by a person: no answer could be used. */
async function caseOf(
  deps: Store,
  cluster: Cluster,
  rows: Rows.Observation[],
  most: number,
): Promise<Case | undefined> {
  const { queries } = deps.db;
  const { signature, aliases } = evidenceOf(cluster, []);
  const home = await transact(deps, (work) => chooseScope(work, signature, rows));
  const { org, scope, project = null, relatedScopes = [] } = home;
  const own = await lessonUnder(queries, home, signature);
  const forgotten = await isForgotten(
    { tx: queries, tombstoneKey: deps.tombstoneKey },
    {
      org,
      scopes: [scope, ...relatedScopes],
      project,
      text: '',
      key: null,
      signature,
      aliases,
    },
  );
  if (forgotten || own?.mergedInto || (own && (await wasTouched(queries, own)))) return undefined;

  const [{ call, diagnostic, cure = '' }] = cluster.episodes;
  const reader = { org, user: '', scopes: [scope], learned: 'all' as const };
  const matches = await matchMemories(
    deps.db,
    reader,
    queryFor(deps, own?.text ?? `${call} ${diagnostic.message} ${cure}`),
    MOST_NEIGHBOURS + 1,
  );
  const ids = unique([...(own ? [own.id] : []), ...matches.map(({ id }) => id)]).slice(0, most);
  const near = await queries.memory.findMany({
    where: { id: { in: ids }, kind: 'insight', project, ...LIVE },
  });
  return {
    cluster,
    rows,
    home,
    own,
    neighbours: ids.flatMap((id) => near.filter((memory) => memory.id === id)),
  };
}

async function distil(deps: Store, model: ChatModel, found: Case, signal?: AbortSignal): Promise<Counts> {
  const { cluster, rows, home, own, neighbours } = found;
  const lessons = neighbours.map(({ id, text, status }) => ({
    text,
    status,
    aboutThisFailure: id === own?.id,
  }));
  const briefing = briefingOf(cluster, lessons, model.promptCharacters);
  let answer: Distillation;
  try {
    answer = await askWithinBudget(deps, model, {
      instructions: DISTIL_INSTRUCTIONS,
      prompt: briefing.prompt,
      schema: Distillation,
      signal,
    });
    await clearDiagnosis(deps, home.org, 'model');
  } catch (error) {
    if (error instanceof ModelFailure) await recordDiagnosis(deps, home.org, 'model', error.message);
    await deps.db.queries.observation.updateMany({
      where: idsOf(rows),
      data: { distilTries: { increment: 1 } },
    });
    throw error;
  }

  const lesson = groundedLesson(answer, cluster, briefing, lessons);
  return transact(deps, async (work) => {
    await markDistilled(work, rows);
    // A task may have been erased while the model thought.
    if ((await work.tx.observation.count({ where: idsOf(rows) })) < rows.length) return {};
    // An answer whose lesson is made up is not trusted for the rest either.
    if (answer.lesson && !lesson) return { dropped: 1 };
    return apply(work, found, answer, lesson);
  });
}

async function apply(
  work: Work,
  found: Case,
  answer: Distillation,
  lesson: Lesson | undefined,
): Promise<Counts> {
  const { cluster, rows, home, own, neighbours } = found;
  const counts = { distilled: 0, merged: 0, retired: 0 };
  await lockScope(work.tx, home);
  if (lesson && (await learnAndCite(work, home, lesson, 'model')) !== 'refused') counts.distilled += 1;
  if (lesson && answer.lesson?.general) await generalise(work, found, lesson);

  const mine = await lessonUnder(work.tx, home, cluster.signature);
  const others = labelled(answer.sameAs, neighbours).filter(({ id }) => id !== own?.id);
  const [kept, ...twins] = lesson || !mine ? [mine, ...others] : [others[0], mine, ...others.slice(1)];
  for (const twin of twins) {
    const loses = !kept || !twin || !sharesAdvice(kept.text, adviceIn(twin.text));
    if (!loses && (await mergeOwn(work, kept.id, twin.id))) counts.merged += 1;
  }

  // What worked in three tasks is not retired on a model's word.
  const retirable = labelled(answer.retire, neighbours).filter(
    (memory) => memory.status === 'trial' && !(lesson && memory.id === own?.id),
  );
  const by = {
    actor: REFLECTION,
    sourceType: 'model',
    reason: `The model found it wrong or useless, against ${rows.length} tasks`,
  } as const;
  for (const memory of retirable.filter(isLive)) if (await retireOwn(work, memory, by)) counts.retired += 1;
  return counts;
}

/** A proven fix that the model holds to be general also goes to the agent type, unless it is about what is installed. */
async function generalise(work: Work, { cluster, rows, home }: Case, lesson: Lesson): Promise<void> {
  const [usual] = tally(rows, (row) => row.agentType);
  if (!usual) return;
  const [{ org, project, agentType }] = usual;
  const { cause } = cluster.episodes[0].diagnostic;
  if (
    isLocal(cause) ||
    cause === 'rule' ||
    lesson.provenBy.length < PROVING_TASKS ||
    !isPortable(lesson.text, [project])
  )
    return;
  await learnAndCite(
    work,
    { org, scope: agentTypeScope(agentType), relatedScopes: home.relatedScopes },
    lesson,
    'model',
  );
}
