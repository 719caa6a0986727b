import { lock, Prisma, type Queries, type Rows } from '../../adapters/database/database.js';
import { isFullDisk } from '../../adapters/database/outage.js';
import type { Identity } from '../../domain/access.js';
import type { Reader } from '../../domain/context/reader.js';
import { searchTerms } from '../../domain/language/terms.js';
import { type Comparison, fuse, unlessUnrelated } from '../../domain/search/fusion.js';
import { planKeywords } from '../../domain/search/keywords.js';
import { DEFAULT_LIMIT, type ScoredTask, type TaskSearch } from '../../domain/search/search.js';
import { countCorpus, probed, scored } from '../search/keywords.js';
import { keywordQuery } from '../search/query.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { guardItems, notSkipped } from '../store/set-aside.js';
import { attemptView, taskView } from '../store/task-rows.js';
import { askingTask, readerFor } from './reader.js';

const { sql } = Prisma;

/** Small, since each term of a task is counted, and PGlite answers no one else meanwhile. */
const PAGE = 3;
/** A search first indexes what waits. After a large import it leaves the rest to the worker. */
const PAGES_BEFORE_A_SEARCH = 40;
const CORPUS = 'tasks:';

type Journalled = Rows.Task & { attempts: Rows.Attempt[] };

export async function searchTasks(
  deps: StoreWith<'installation'>,
  who: Identity,
  request: TaskSearch,
): Promise<ScoredTask[]> {
  const reader = await readerFor(deps, deps.db.queries, who, request, await askingTask(deps, who, request));
  return matchTasks(deps, reader, request.query, request.limit ?? DEFAULT_LIMIT);
}

/** Other tasks whose title, description, summary or journal has the query's words, best first. */
export async function matchTasks(
  deps: Pick<Deps, 'db' | 'log' | 'now' | 'installation'>,
  reader: Reader,
  text: string,
  limit: number,
): Promise<ScoredTask[]> {
  const { org, project, taskId = '', learned } = reader;
  const { queries } = deps.db;
  // A journal is unproven, and is project knowledge.
  if (learned !== 'all' || !reader.scopes.includes('org')) return [];
  try {
    for (let page = 0; page < PAGES_BEFORE_A_SEARCH && (await indexTasks(deps, org)); page++);
  } catch (error) {
    if (!isFullDisk(error)) throw error; // What is indexed can still be read.
  }

  const { terms } = keywordQuery(text);
  const corpora = await queries.corpus.findMany({
    where: { org, name: project ? CORPUS + project : { startsWith: CORPUS } },
  });
  const corpus = await countCorpus(
    queries,
    org,
    corpora.map(({ name }) => name),
    terms,
  );
  const plan = planKeywords(terms, corpus);
  const table = sql`SELECT "taskId" AS id, terms, org, project FROM "TaskTerms"`;
  const where = sql`org = ${org} AND id <> ${taskId} ${project ? sql`AND project = ${project}` : Prisma.empty}`;
  const compared = await queries.$queryRaw<Comparison[]>`
    ${scored(probed(table, where, plan, corpus), plan)} ORDER BY keyword DESC, id LIMIT ${2 * limit}`;

  const matches = unlessUnrelated(fuse(compared)).slice(0, limit);
  const rows = await withJournals(
    queries,
    org,
    matches.map(({ id }) => id),
  );
  return matches.flatMap(({ id, score }) =>
    rows
      .filter((row) => row.id === id)
      .map((row) => ({
        task: taskView(deps.installation, row),
        attempts: row.attempts.map(attemptView),
        score,
      })),
  );
}

export const unindexed = (deps: Pick<Deps, 'now'>): Prisma.Sql =>
  sql`pending AND ${notSkipped(deps, 'task-index', sql`org, "taskId"`)}`;

/** Indexes a page of an organisation's new and changed tasks. True if there may be more. */
export function indexTasks(deps: Pick<Deps, 'db' | 'log' | 'now'>, org: string): Promise<boolean> {
  return deps.db.transaction(async (tx) => {
    await lock(tx, 'task terms', org);
    // Held, so that a change which commits meanwhile marks its task pending after us.
    const pending = await tx.$queryRaw<{ id: string }[]>`
      SELECT "taskId" AS id FROM "TaskTerms" WHERE ${unindexed(deps)} AND org = ${org} LIMIT ${PAGE} FOR UPDATE`;
    if (pending.length === 0) return false;
    const tasks = await withJournals(
      tx,
      org,
      pending.map(({ id }) => id),
    );
    const guard = await guardItems(deps, { org, kind: 'task-index', tx });
    await guard.all(tasks, { nameOf: ({ id }) => id, process: (some) => storeTerms(tx, org, some) });
    return tasks.length === PAGE;
  });
}

async function storeTerms(tx: Queries, org: string, tasks: Journalled[]): Promise<Journalled[]> {
  const indexed = JSON.stringify(tasks.map((task) => ({ id: task.id, terms: termsOf(task) })));
  await tx.$executeRaw`
    UPDATE "TaskTerms" SET terms = task.terms, pending = false
    FROM json_to_recordset(${indexed}::json) AS task(id text, terms text[])
    WHERE org = ${org} AND "taskId" = task.id`;
  return tasks;
}

function withJournals(queries: Queries, org: string, ids: string[]): Promise<Journalled[]> {
  return queries.task.findMany({
    where: { org, id: { in: ids } },
    include: { attempts: { orderBy: { number: 'asc' } } },
  });
}

function termsOf({ title, description, summary, paths, attempts }: Journalled): string[] {
  const journal = attempts.flatMap(({ tried, result, lesson }) => [tried, result, lesson]);
  return searchTerms([title, description, summary, ...paths, ...journal].join('\n'));
}
