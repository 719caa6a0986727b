import { z } from 'zod';
import { warn } from '../../cli/output.js';
import { median } from '../../domain/logs/statistics.js';
import { vectorText } from '../../domain/search/vectors.js';
import type { Undo } from '../../server/lifetime.js';
import type { Contender } from '../contenders/contender.js';
import { type Embeddings, startEmbeddings } from '../contenders/embeddings.js';
import { startHindsight } from '../contenders/hindsight.js';
import { lessonloopAt } from '../contenders/lessonloop.js';
import { startMem0 } from '../contenders/mem0.js';
import { embedCorpus, queriesFor, readCorpus, SET } from './corpus.js';
import type { Figure } from './figure.js';
import { timeUnderLoad } from './load.js';
import type { Options } from './options.js';
import {
  connectTo,
  type Server,
  sharing,
  startDatabases,
  startEmbedded,
  startOnPostgres,
} from './servers.js';
import { writeTasks } from './tasks.js';
import { inTurns, type Timed } from './timing.js';

const RESULTS = 10;
/** Time for Temporal to start the task's workflow, for which no agent waits. */
const BETWEEN_TASKS = 100;
const FLOOR = 'the floor';
const [MEM0_DEFAULT, MEM0_PGVECTOR, HINDSIGHT] = ['mem0, its default store', 'mem0, pgvector', 'Hindsight'];

/** Searches and opens tasks beside the peers and the floor, and then searches under load. */
export async function timeSearch(options: Options, undo: Undo): Promise<Figure[]> {
  const { memories, peers } = options;
  const embeddings = await startEmbeddings(undo);
  const documents = await readCorpus(memories);
  await embedCorpus(embeddings, documents);
  const queries = queriesFor(documents);
  const newDatabase = await startDatabases(undo);
  const servers = [
    await startEmbedded(sharing(embeddings), undo),
    await startOnPostgres(await newDatabase(), sharing(embeddings), undo),
  ];

  const contenders = new Map([[FLOOR, await floor(embeddings, await newDatabase(), undo)]]);
  for (const { name, client } of servers) contenders.set(name, await lessonloopAt(client));
  if (peers) {
    contenders.set(MEM0_DEFAULT, await startMem0(embeddings, undo));
    contenders.set(MEM0_PGVECTOR, await startMem0(embeddings, undo, await newDatabase()));
    contenders.set(HINDSIGHT, await startHindsight(embeddings, undo, await newDatabase()));
  }
  warn('Storing…');
  await Promise.all([...contenders.values()].map((contender) => contender.store(SET, documents)));

  const timed = new Map<string, Timed>();
  for (const [name, contender] of contenders)
    timed.set(`Search, ${name}`, searching(name, contender, queries));
  for (const server of servers) timed.set(`Opening a task, ${server.name}`, opening(server, queries));
  warn('Searching…');
  const times = await inTurns([...timed.values()]);
  const medians = new Map([...timed.keys()].map((name, i) => [name, median(times[i] ?? [])]));
  const figures = [...medians].map(([name, value]): Figure => ({ name, value, unit: 'ms' }));
  figures.push(...ratiosOf(medians));

  const file = await writeTasks(options, 1, undo);
  for (const server of servers) {
    warn(`Searching under load, ${server.name}…`);
    const search = searching(server.name, await lessonloopAt(server.client), queries);
    figures.push(...(await timeUnderLoad(server, search, file)));
  }
  return figures;
}

function ratiosOf(medians: Map<string, number>): Figure[] {
  const ratio = (over: string, under: string, target: Figure['target']): Figure => {
    const value = (medians.get(over) ?? Number.NaN) / (medians.get(under) ?? Number.NaN);
    return { name: `${over} ÷ ${under}`, value, unit: 'times', target };
  };
  return [
    ratio(`Search, ${MEM0_DEFAULT}`, 'Search, embedded', { least: 20 }),
    ...[MEM0_DEFAULT, MEM0_PGVECTOR, HINDSIGHT].map((peer) =>
      ratio(`Search, ${peer}`, 'Search, PostgreSQL', { least: peer === HINDSIGHT ? 4 : 1 }),
    ),
    ratio('Search, PostgreSQL', `Search, ${FLOOR}`, { most: 1.7 }),
    ratio('Search, embedded', `Search, ${FLOOR}`, { most: 2.2 }),
    ...['embedded', 'PostgreSQL'].map((name) =>
      ratio(`Opening a task, ${name}`, `Search, ${name}`, { most: 2 }),
    ),
  ].filter(({ value }) => !Number.isNaN(value));
}

function searching(name: string, contender: Contender, queries: string[], set = SET): Timed {
  return {
    async call(turn) {
      const found = await contender.search(set, queries[turn % queries.length] ?? '', RESULTS);
      if (found.length === 0) throw new Error(`${name} found nothing, so its time would mean nothing.`);
    },
  };
}

function opening({ client }: Server, queries: string[]): Timed {
  const task = { project: SET, agentType: 'coding' };
  return {
    pauseMs: BETWEEN_TASKS,
    call: (turn) => client.startTask({ ...task, title: queries[turn % queries.length] ?? '' }),
  };
}

const Embedded = z.object({ data: z.tuple([z.object({ embedding: z.array(z.number()) })]) });

/** One embedding and one bare HNSW query, with pgvector's defaults and no server in between. */
async function floor(
  { url, dimensions, known }: Embeddings,
  databaseUrl: string,
  undo: Undo,
): Promise<Contender> {
  const db = await connectTo(databaseUrl, undo);
  return {
    async store(_set, documents) {
      await db.query(`CREATE EXTENSION vector; CREATE TABLE floor (id text, vector vector(${dimensions}))`);
      await db.query('INSERT INTO floor SELECT * FROM unnest($1::text[], $2::vector[])', [
        documents.map(({ id }) => id),
        documents.map(({ text }) => vectorText([...(known.get(text) ?? [])])),
      ]);
      await db.query('CREATE INDEX ON floor USING hnsw (vector vector_ip_ops); ANALYZE floor');
    },
    async search(_set, input, limit) {
      const headers = { 'content-type': 'application/json' };
      const reply = await fetch(`${url}/embeddings`, {
        method: 'POST',
        headers,
        body: JSON.stringify({ input }),
      });
      const [{ embedding }] = Embedded.parse(await reply.json()).data;
      const nearest = 'SELECT id FROM floor ORDER BY vector <#> $1 LIMIT $2';
      return (await db.query(nearest, [vectorText(embedding), limit])).rows.map(({ id }) => [id]);
    },
  };
}
