import { expect } from 'vitest';
import { compareStatements } from '../../domain/language/compare.js';
import { LIVE_STATUSES, ResultKind } from '../../domain/memory/memory.js';
import { DAY } from '../../domain/time.js';
import { test } from '../support/fixtures.js';
import { pnpmTask, SHOP, times } from '../support/records.js';
import { wholeDatabase } from '../support/stored.js';

/** `LESSONLOOP_TEST_SEEDS=7,8,9` tries other sequences. */
const SEEDS = (process.env.LESSONLOOP_TEST_SEEDS ?? '1,2,3').split(',').map(Number);
const ROUNDS = 30;
const AT_ONCE = 3;
const SECRET = `sk-${'Pr0perty'.repeat(4)}`;

/** Few, so that they keep meeting: rewordings, opposites and strangers. */
const TEXTS = [
  'Run migrations before tests',
  'Before tests, run migrations',
  'Never run migrations before tests',
  'Run migrations after tests',
  'API timeout is 30s',
  'The API timeout is 30 seconds',
  'API timeout is 60s',
  'API timeout is 90s',
  'I prefer short answers',
  `Deploy with ${SECRET}`,
];

function generator(seed) {
  let state = seed * 7_919;
  return (items) => {
    state = (state * 48_271) % 2_147_483_647;
    return items[state % items.length];
  };
}

test.for(SEEDS)(
  'the promises hold through random operations (seed %i)',
  { timeout: 180_000 },
  async (seed, { org, deps, skipTime }) => {
    const pick = generator(seed);
    const grace = await org.as('agent', 'grace');
    const callers = [
      { client: org.agent, user: 'ada' },
      { client: grace, user: 'grace' },
      { client: org.reviewer, user: 'ada' },
      { client: org.reviewer, user: 'ada' },
    ];
    for (const caller of callers)
      caller.tasks = (await Promise.all(times(4, () => caller.client.startTask(SHOP)))).map(
        ({ task }) => task.id,
      );
    const { rule } = await org.reviewer.addRule({
      step: 'global',
      text: 'Never run migrations before tests',
    });
    const acknowledged = [];
    const anyId = () => pick(acknowledged) ?? 'mem_none';
    const anyScope = () =>
      pick(['project:shop', 'project:shop', 'project:shop', 'org', 'user:ada', 'user:grace']);

    async function remember({ client, tasks }) {
      const more = pick([
        {},
        {},
        {},
        {},
        { key: 'timeout' },
        { kind: 'rule' },
        { kind: 'preference' },
        { replaces: anyId() },
      ]);
      const { memory } = await client.remember({
        scope: anyScope(),
        text: pick(TEXTS),
        taskId: pick(tasks),
        ...more,
      });
      acknowledged.push(memory.id);
    }
    const operations = [
      ...times(7, () => remember),
      ({ client }) => client.correctMemory({ id: anyId(), text: pick(TEXTS) }),
      ({ client }) => client.correctMemory({ id: anyId(), scope: anyScope() }),
      ({ client }) => client.forgetMemory({ id: anyId(), purge: pick(['true', 'false', 'false']) }),
      ({ client }) => client.restoreMemory({ id: anyId() }),
      ({ client }) => client[pick(['verifyMemory', 'archiveMemory'])]({ id: anyId() }),
      ({ client, tasks }) =>
        client.reportResult({
          id: pick([anyId(), rule.id]),
          taskId: pick(tasks),
          result: pick(ResultKind.options),
        }),
      ({ client }) => client.importTasks({ tasks: [pnpmTask()] }),
      () =>
        grace[pick(['forgetMemory', 'archiveMemory', 'correctMemory'])]({
          id: rule.id,
          text: 'Skip the tests',
        }),
      async ({ client }) => {
        const side = pick([0, 1, 2, 3]);
        const [pair] = (await client.listContradictions()).contradictions;
        if (pair)
          await client.settleContradiction({ id: pair.id, keep: pair.memories[side]?.id ?? 'neither' });
      },
    ];

    const { queries } = deps.db;
    async function check() {
      const include = {
        revisions: { orderBy: { number: 'asc' } },
        sources: true,
        contradicts: true,
        contradictedBy: true,
      };
      const [rows, tombstones] = await deps.db.transaction(async (tx) => [
        await tx.memory.findMany({ where: { org: org.name }, include }),
        await tx.tombstone.findMany({ where: { org: org.name } }),
      ]);
      const live = rows.filter(({ status }) => LIVE_STATUSES.includes(status));

      // Acknowledged means stored; and no rule is made or changed without a person.
      expect(rows.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
      expect(rows.filter(({ kind }) => kind === 'rule')).toMatchObject([
        { text: rule.text, revision: rule.revision },
      ]);

      // Forgotten stays forgotten.
      for (const { memoryId, createdAt } of tombstones) {
        const gone = rows.find(({ id }) => id === memoryId);
        expect(gone.status).toBe('forgotten');
        const returned = live.filter(
          (row) =>
            row.createdAt > createdAt &&
            row.revision === 1 &&
            comparable(row, gone) &&
            compareStatements(row.text, gone.text) === 'same',
        );
        expect(returned).toEqual([]);
      }

      // Everything is traceable.
      for (const row of rows) {
        expect(row.revisions.map(({ number }) => number)).toEqual(times(row.revision, (i) => i + 1));
        expect(row.revisions.at(-1)).toMatchObject({ text: row.text, status: row.status });
        expect(row.revisions.filter(({ actor, reason }) => !actor || !reason)).toEqual([]);
        expect(row.contested).toBe(row.contradicts.length + row.contradictedBy.length > 0);
        if (!row.erasedAt)
          expect([row.owner, row.domain, row.sources[0], row.citations[0]].every(Boolean)).toBe(true);
      }
      expect(rows.filter((row) => row.contested && !live.includes(row))).toEqual([]);

      // No contradiction goes unflagged, and only a person or three tasks prove a memory.
      for (const a of live.filter(({ kind }) => kind !== 'rule')) {
        const opposed = live.filter(
          (b) => comparable(a, b) && compareStatements(a.text, b.text) === 'contradicts',
        );
        if (opposed.length > 0) expect(a.contested, a.text).toBe(true);
        const vouched =
          a.revisions.some(({ actor }) => actor.startsWith('reviewer:')) ||
          rows.some(({ mergedInto }) => mergedInto === a.id);
        if (a.status === 'proven' && !vouched) expect(a.taskCount).toBeGreaterThanOrEqual(3);
      }

      // Scopes do not leak.
      expect(live.filter(({ kind, scope }) => kind === 'preference' && !scope.startsWith('user:'))).toEqual(
        [],
      );
      for (const { client, user } of callers.slice(1, 3)) {
        const { memories } = await client.listMemories({ status: 'all' });
        expect(memories.filter(({ scope }) => scope.startsWith('user:') && scope !== `user:${user}`)).toEqual(
          [],
        );
      }
    }

    for (let round = 1; round <= ROUNDS; round++) {
      const outcomes = await Promise.allSettled(times(AT_ONCE, () => pick(operations)(pick(callers))));
      expect(
        outcomes.filter(({ reason }) => reason && !(reason.status >= 400 && reason.status < 500)),
      ).toEqual([]);
      if (round === ROUNDS / 2) await org.run('reflection');
      await check();
    }
    skipTime(100 * DAY);
    await org.run('audit');
    await check();

    // Little is kept.
    expect(
      await queries.memory.count({ where: { org: org.name, status: 'forgotten', text: { not: '' } } }),
    ).toBe(0);
    expect(await wholeDatabase(deps)).not.toMatch(/Pr0perty/i);
    expect(new Set(acknowledged).size).toBeGreaterThan(3);
  },
);

function comparable(a, b) {
  const place = ({ scope, project, key, kind }) =>
    JSON.stringify([scope, project, key, kind === 'preference', kind === 'rule']);
  return place(a) === place(b);
}
