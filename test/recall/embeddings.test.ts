import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished } from 'vitest';
import { Prisma } from '../../adapters/database/database.js';
import { unitVector, vectorBytes, vectorText } from '../../domain/search/vectors.js';
import { embedderFor, fetchLocalModel } from '../../server/embeddings.js';
import { readSettings } from '../../server/settings.js';
import { queryFor } from '../../services/search/query.js';
import { indexSpace, nearest } from '../../services/search/vectors.js';
import { scratchFolder } from '../support/scratch.js';
import { test } from '../support/scripted-embedder.js';

const scope = 'project:shop';
const BASKET = 'Empty the basket between tests';
const DEPLOY = 'Deploy on weekdays only';
const found = async (client, query, more = {}) =>
  (await client.search({ query, project: 'shop', ...more })).results.map(({ text }) => text);
const healthOf = async (client) => (await client.getHealth()).health.search;

test('a memory is found by meaning on reply, by its present words only', async ({
  org: { reviewer },
  embeddings,
  deps,
}) => {
  const { memory } = await reviewer.remember({ scope, text: BASKET });
  expect(await found(reviewer, 'trolley')).toEqual([BASKET]);
  await reviewer.correctMemory({ id: memory.id, text: DEPLOY });
  expect(await found(reviewer, 'trolley')).toEqual([]);
  expect(await found(reviewer, 'release with password=hunter2hunter2')).toEqual([DEPLOY]);
  expect(embeddings.inputs.join()).not.toContain('hunter2');

  await reviewer.forgetMemory({ id: memory.id });
  expect(await deps.db.queries.embedding.count({ where: { memoryId: memory.id } })).toBe(0);
  await reviewer.restoreMemory({ id: memory.id });
  expect(await found(reviewer, 'release')).toEqual([DEPLOY]);
});

test('a vector of words that were corrected meanwhile is not stored', async ({
  org: { reviewer },
  embeddings,
}) => {
  embeddings.before = async (input) => {
    if (!input.includes(BASKET)) return;
    const [{ id }] = (await reviewer.listMemories()).memories;
    await reviewer.correctMemory({ id, text: DEPLOY });
  };
  await reviewer.remember({ scope, text: BASKET });
  expect(await found(reviewer, 'trolley')).toEqual([]);
  expect(await found(reviewer, 'release')).toEqual([DEPLOY]);
});

test.for([500, 503])(
  'with the embedder down (%i), writes and keywords serve, and vectors catch up',
  async (status, { org: { agent }, embeddings }) => {
    embeddings.statusFor = () => status;
    await agent.remember({ scope, text: BASKET });
    expect(await found(agent, 'basket')).toEqual([BASKET]);
    expect(await healthOf(agent)).toMatchObject({
      failure: expect.stringContaining(`${status}`),
      unembedded: 1,
    });
    embeddings.statusFor = () => 200;
    await expect.poll(() => found(agent, 'trolley')).toEqual([BASKET]);
    expect(await healthOf(agent)).toEqual({ embeddings: 'openai:first', failure: null, unembedded: 0 });
  },
);

test.for([400, 500])(
  'a text that the model refuses with %i holds up no other',
  async (status, { org: { agent }, embeddings }) => {
    embeddings.statusFor = (input) => (input.includes(DEPLOY) ? status : 200);
    await agent.rememberBatch({ memories: [DEPLOY, BASKET].map((text) => ({ scope, text })) });
    await expect.poll(() => healthOf(agent)).toMatchObject({ failure: null, unembedded: 1 });
    expect(await found(agent, 'trolley')).toEqual([BASKET]);
    expect(await found(agent, 'weekdays')).toEqual([DEPLOY]);
  },
);

test('a server is asked for floats, a page at a time, and never for an empty text', async ({
  org: { agent },
  embeddings,
  deps,
}) => {
  await agent.rememberBatch({
    memories: Array.from({ length: 40 }, (_, i) => ({ scope, text: `Shard s${i} is in zone z${i}` })),
  });
  await expect.poll(() => healthOf(agent)).toMatchObject({ unembedded: 0 });
  for (const blank of ['', ' \n']) await queryFor(deps, blank).meaning;
  expect(Math.max(...embeddings.requests.map(({ input }) => input.length))).toBe(32);
  expect(new Set(embeddings.requests.map((request) => request.encoding_format))).toEqual(new Set(['float']));
  expect(embeddings.inputs.filter((text) => !text.trim())).toEqual([]);
});

test('a new dimension, then a new model, each re-embeds, and vectors never mix', async ({
  org: { agent },
  embeddings,
}) => {
  await agent.rememberBatch({ memories: [BASKET, DEPLOY].map((text) => ({ scope, text })) });
  const changes = [() => Object.assign(embeddings, { dimensions: 96 }), () => embeddings.useModel('second')];
  for (const [i, change] of changes.entries()) {
    const held = [];
    embeddings.before = async (input) => input.includes(BASKET) && new Promise((resume) => held.push(resume));
    change();
    // The second model's trolley lies where the first one's release did.
    expect(await found(agent, 'trolley')).toEqual([]);
    expect(await found(agent, 'basket')).toEqual([BASKET]);
    await agent.remember({ scope, text: `Shard ${i} is in zone z${i}` });
    expect(await found(agent, `z${i}`)).toEqual([`Shard ${i} is in zone z${i}`]);

    embeddings.before = async () => {};
    for (const resume of held) resume();
    await expect.poll(() => healthOf(agent)).toMatchObject({ unembedded: 0 });
    expect(await found(agent, 'trolley')).toEqual([BASKET]);
  }
});

test('a large scope is searched through its indexes, and a small one beside it is complete', async ({
  org,
  embeddings,
  deps,
}) => {
  await org.agent.rememberBatch({
    memories: [
      { scope, text: BASKET },
      { scope: 'project:bank', text: 'A basket of currencies' },
    ],
  });
  // Through the gate this many would take a minute.
  await deps.db.queries.$executeRaw`
    INSERT INTO "Memory" (id, org, scope, kind, status, owner, "sourceType", title, text, citations, "textHash", terms,
      tags, paths, operations, stages, "createdAt", "updatedAt")
    SELECT ${org.name} || i, ${org.name}, ${scope}, 'insight', 'trial', 'ada', 'agent', 'n', 'n' || i, '[]', i,
      ARRAY['common', 'n' || i], '{}', '{}', '{}', '{}', now(), now()
    FROM generate_series(1, 2100) AS i`;
  await deps.db.queries.embedding.deleteMany({ where: { org: org.name, space: '' } });

  expect(await found(org.agent, 'trolley')).toEqual([BASKET]);
  expect(await found(org.agent, 'trolley', { project: 'bank' })).toEqual(['A basket of currencies']);
  embeddings.statusFor = () => 503;
  expect((await found(org.agent, 'common n2077'))[0]).toBe('n2077');
  expect(await found(org.agent, 'common')).toHaveLength(10);
});

test.for([
  ['every vector', { size: 200, stored: 200 }, 'Embedding_signs', 2.5],
  ['their signs', { size: 3_001, stored: 100_000 }, '<~>', 2.5],
  // The index is built at random, and now and then passes over one of the nearest.
  ['the index', { size: 5_000, stored: 5_000 }, 'Embedding_hnsw_', 10],
])(
  "a scope's nearest vectors are found by reading %s",
  async ([, sizes, inPlan, within], { org, embeddings, deps }) => {
    const { queries } = deps.db;
    const space = await deps.embedder.space();
    await indexSpace(deps.db, space);
    // Points on a circle, in a plane that lies along no axis. Every other one is in another scope.
    const at = (step) =>
      unitVector(Array.from({ length: embeddings.dimensions }, (_, i) => Math.sin(i + step / 64)));
    await queries.$executeRaw`
    INSERT INTO "Embedding" ("memoryId", org, scope, digest, space, vector)
    SELECT ${org.name} || ':' || step, ${org.name}, 's' || step % 2, '', ${space.id}, vector::vector
    FROM unnest(${Array.from({ length: 400 }, (_, i) => vectorText(at(i + 1)))}::text[]) WITH ORDINALITY AS given(vector, step)`;

    const where = Prisma.sql`org = ${org.name} AND scope = 's0'`;
    const query = nearest({ space, vector: vectorBytes(at(300.5)) }, { where, count: 3, ...sizes });
    // Postgres may leave a new index unused until all older transactions have ended, those of other tests too.
    await expect
      .poll(async () => JSON.stringify(await queries.$queryRaw`EXPLAIN ${query}`))
      .toContain(inPlan);
    const steps = (await queries.$queryRaw(query)).map(({ id }) => Number(id.split(':')[1]));
    expect(steps.map((step) => step % 2)).toEqual([0, 0, 0]);
    for (const step of steps) expect(Math.abs(step - 300.5)).toBeLessThanOrEqual(within);
  },
);

test('the local model finds a paraphrase, and nothing for an unrelated query', async ({
  org: { agent },
  deps,
}) => {
  const settings = readSettings({ HF_ENDPOINT: process.env.HF_ENDPOINT });
  await fetchLocalModel(settings, console.error);
  await deps.db.queries.embedding.deleteMany();
  const embedder = embedderFor(settings);
  deps.embedder = embedder;
  onTestFinished(embedder.close);

  const texts = [
    'Customers cannot log in when their password has expired',
    BASKET,
    '部署前必须运行数据库迁移',
  ];
  await agent.rememberBatch({ memories: texts.map((text) => ({ scope, text })) });
  expect(await found(agent, 'users have trouble with authentication')).toEqual([texts[0]]);
  expect(await found(agent, '迁移')).toEqual([texts[2]]);
  for (const query of ['giraffe husbandry', 'a recipe for lemon cake', '今天天气很好'])
    expect(await found(agent, query)).toEqual([]);
});

test('with no model to be had, keywords serve and health says why', async ({ org: { agent }, deps }) => {
  const hub = createServer((_, response) => response.end('<html>Sign in to this network</html>'));
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => hub.close());
  const HF_ENDPOINT = `http://127.0.0.1:${hub.address().port}`;
  deps.embedder = embedderFor(readSettings({ HF_ENDPOINT, LESSONLOOP_MODELS_DIR: scratchFolder() }));

  await agent.remember({ scope, text: BASKET });
  expect(await found(agent, 'basket')).toEqual([BASKET]);
  await expect.poll(async () => (await healthOf(agent)).failure).toContain('wrong checksum');
});
