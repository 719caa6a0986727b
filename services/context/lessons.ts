import { type Database, Prisma, type RawQueries } from '../../adapters/database/database.js';
import type { Ground, Lesson, ResultCounts } from '../../domain/context/rank.js';
import { type Reach, type Situation, whyInReach, whyOutOfReach } from '../../domain/context/reach.js';
import { ORCHESTRATOR, type Reader } from '../../domain/context/reader.js';
import { AT_START, whyTriggered } from '../../domain/learning/triggers.js';
import type { Memory } from '../../domain/memory/memory.js';
import { tally } from '../../domain/tally.js';
import { plural } from '../../domain/text/clip.js';
import { IS_LIVE } from '../memory/read.js';
import { matchMemories } from '../search/match.js';
import type { Query } from '../search/query.js';
import type { Deps } from '../store/deps.js';
import { lessonsWithTriggers } from './action-lessons.js';
import { loadMemories } from './reader.js';

const { sql } = Prisma;

/** For each ground, more than a default budget can show, so that ranking has a choice. */
const CANDIDATES = 25;
const MOST_LIMITED = 5_000;
const MOST_SUMMARIES = 100;
/** A title is long and says much else, so a lesson that scores this for it is about the task. */
const RELEVANT = 0.2;
/** Lessons at every prompt distract more than they help, so a later one gets few. */
const MOST_STRONG = 2;

interface Candidate {
  id: string;
  ground: Ground;
  relevance?: number;
  why?: string | null;
  cost?: number | null;
}

export interface LessonsWanted {
  project: string;
  situation: Situation;
  /** Without one, only the lessons for the situation's paths are wanted. */
  title?: Query;
  /** The parts of a later request. Only what matches one of them strongly is wanted. */
  sentences: Query[];
  /** The files that the task says it will work on. */
  paths: string[];
}

/** The lessons that might help a task, each with the grounds on which it was found. */
export async function findLessons(
  { db }: Pick<Deps, 'db'>,
  reader: Reader,
  wanted: LessonsWanted,
): Promise<Lesson[]> {
  const { project, situation, title, sentences, paths } = wanted;
  const [matches, ...others] = await Promise.all([
    title ? matchMemories(db, reader, title, CANDIDATES) : [],
    limitedTo(db.direct, reader, situation, title === undefined),
    title ? generalCandidates(db.direct, reader, project) : [],
    title ? triggeredAtStart(db.direct, reader, paths) : [],
    ...sentences.map((sentence) => strongMatches(db, reader, sentence)),
  ]);
  const candidates = others.flat();
  for (const { id, score, clear } of matches)
    if (clear || score >= RELEVANT) candidates.push({ id, ground: 'match', relevance: score });

  const groups = tally(candidates, ({ id }) => id);
  const ids = groups.map(([{ id }]) => id);
  const [memories, results] = await Promise.all([loadMemories(db.direct, ids), resultsOf(db.direct, ids)]);
  return groups.flatMap((group) => {
    const memory = memories.get(group[0].id);
    if (!memory) return [];
    const own =
      memory.kind === 'summary' && (memory.project === project || memory.key === `project-${project}`);
    const relevance = own ? 1 : Math.max(...group.map((candidate) => candidate.relevance ?? 0));
    const grounds = group.map(({ ground }) => ground);
    return {
      memory,
      grounds,
      relevance,
      results: results.get(memory.id) ?? {},
      cost: Math.max(...group.map(({ cost }) => cost ?? 0)),
      why: whyFound(memory, group),
    };
  });
}

async function strongMatches(db: Database, reader: Reader, query: Query): Promise<Candidate[]> {
  const matches = await matchMemories(db, reader, query, MOST_STRONG);
  return matches.flatMap(({ id, score, strong }) =>
    strong ? [{ id, ground: 'match', relevance: score }] : [],
  );
}

const liveIn = ({ org, scopes }: Reader): Prisma.Sql =>
  sql`org = ${org} AND scope = ANY(${scopes}::text[]) AND ${IS_LIVE}`;

/** A memory that is limited to this path, operation or stage is about it, whatever its words. */
async function limitedTo(
  queries: RawQueries,
  reader: Reader,
  here: Situation,
  byPath: boolean,
): Promise<Candidate[]> {
  if (here.paths.length === 0 && !here.operation && !here.stage) return [];
  const limited = await queries.$queryRaw<(Reach & { id: string })[]>`
    SELECT id, paths, operations, stages FROM "Memory"
    WHERE ${liveIn(reader)} AND cardinality(paths) + cardinality(operations) + cardinality(stages) > 0
    ORDER BY "taskCount" DESC, "updatedAt" DESC LIMIT ${MOST_LIMITED}`;
  return limited
    .filter((reach) => (!byPath || reach.paths.length > 0) && !whyOutOfReach(reach, here))
    .slice(0, 4 * CANDIDATES)
    .map(({ id }) => ({ id, ground: 'reach' }));
}

async function triggeredAtStart(queries: RawQueries, reader: Reader, paths: string[]): Promise<Candidate[]> {
  const candidates = (await lessonsWithTriggers(queries, reader)).flatMap(
    ({ id, triggers, cost }): Candidate[] => {
      const why = whyTriggered(triggers, { paths, edited: paths, commands: [] });
      if (why) return [{ id, ground: 'trigger', why, cost }];
      return triggers.includes(AT_START) ? [{ id, ground: 'start', cost }] : [];
    },
  );
  return candidates.slice(0, 2 * CANDIDATES);
}

/** What many tasks have met, the next is likely to meet too. Each condition here has its partial index. */
function generalCandidates(queries: RawQueries, reader: Reader, project: string): Promise<Candidate[]> {
  const { org, scopes, learned } = reader;
  const latest = (kinds: Prisma.Sql, ground: Ground, limit: number): Prisma.Sql => sql`(
    SELECT id, ${ground}, NULL FROM "Memory" WHERE ${liveIn(reader)} AND ${kinds} ORDER BY "updatedAt" DESC LIMIT ${limit}
  )`;
  const established = sql`
    SELECT id, 'established' AS ground, NULL AS why FROM unnest(${scopes}::text[]) AS nearest(name), LATERAL (
      SELECT id, "taskCount", "updatedAt" FROM "Memory"
      WHERE org = ${org} AND scope = name AND cardinality(paths) + cardinality(operations) + cardinality(stages) = 0
        AND kind = 'insight' AND (status = 'proven' OR status = 'trial' AND "taskCount" > 1)
        AND (${learned === 'all'} OR status = 'proven')
      ORDER BY "taskCount" DESC, "updatedAt" DESC LIMIT ${CANDIDATES}
    ) best ORDER BY "taskCount" DESC, "updatedAt" DESC LIMIT ${CANDIDATES}`;
  const hot = sql`
    SELECT id, CASE WHEN "pinnedBy" IS NULL THEN 'hot' ELSE 'pinned' END, why
    FROM "HotEntry" entry JOIN "Memory" m ON m.id = "memoryId"
    WHERE entry.org = ${org} AND entry.project = ${project} AND scope = ANY(${scopes}::text[])`;
  const more = scopes.includes(ORCHESTRATOR)
    ? [
        latest(sql`kind = 'summary'`, 'summary', MOST_SUMMARIES),
        latest(sql`kind <> 'summary'`, 'recent', CANDIDATES),
      ]
    : [hot, latest(sql`"sourceType" = 'shared' AND 'hot' = ANY(tags)`, 'hot', CANDIDATES)];
  return queries.$queryRaw<Candidate[]>`(${established}) UNION ALL ${Prisma.join(more, ' UNION ALL ')}`;
}

/** What came of applying each memory, since a time or ever. */
export async function resultsOf(
  queries: RawQueries,
  ids: string[],
  since = new Date(0),
): Promise<Map<string, ResultCounts>> {
  const counts = new Map<string, ResultCounts>();
  if (ids.length === 0) return counts;
  const groups = await queries.$queryRaw<{ id: string; result: string; count: number }[]>`
    SELECT "memoryId" AS id, result, count(*)::int FROM "MemoryResult"
    WHERE "memoryId" = ANY(${ids}::text[]) AND counts AND "createdAt" >= ${since} GROUP BY 1, 2`;
  for (const { id, result, count } of groups) counts.set(id, { ...counts.get(id), [result]: count });
  return counts;
}

function whyFound(memory: Memory, candidates: Candidate[]): string {
  const { taskCount, scope } = memory;
  const on = (ground: Ground): Candidate | undefined =>
    candidates.find((candidate) => candidate.ground === ground);
  if (on('pinned')) return 'A reviewer pinned it';
  if (on('reach')) return whyInReach(memory);
  if (on('summary')) return 'It sums up a project';
  if (on('trigger')) return on('trigger')?.why ?? '';
  if (on('match')) return "It matches the task's title";
  if (on('established') || on('start'))
    return taskCount > 0 ? `${plural(taskCount, 'task')} in ${scope} met it` : `It is proven for ${scope}`;
  return on('hot') ? (on('hot')?.why ?? "It is in the organisation's hot index") : `It is recent in ${scope}`;
}
