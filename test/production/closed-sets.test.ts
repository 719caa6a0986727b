import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import * as closedSets from '../../adapters/database/closed-sets.js';
import { databaseComplaint } from '../../adapters/database/outage.js';
import { packagePath } from '../../adapters/package-path.js';
import { test } from '../support/fixtures.js';

const ENUMS = { ...closedSets };

const SCHEMA = readdirSync(packagePath('prisma/models'))
  .map((name) => readFileSync(packagePath('prisma/models', name), 'utf8'))
  .join('\n');

/** Each text column, with the name of the enum that it is marked with, if any. */
const COLUMNS = [...SCHEMA.matchAll(/^model (\w+) \{(.*?)^\}/gms)].flatMap(([, table, body]) =>
  [...body.matchAll(/^ +(\w+) +String\b(?:.*\/\/\/ \[(\w+)\])?/gm)].map(([, column, mark]) => ({
    table,
    column,
    mark,
  })),
);

const listOf = (words) => words.toSorted().join(', ');

test("the database's checks allow the words of the enums in domain/, and no others", async ({ deps }) => {
  const checks = await deps.db.queries.$queryRaw`
    SELECT conname::text AS name, pg_get_constraintdef(oid) AS definition FROM pg_constraint
    WHERE contype = 'c' AND convalidated AND connamespace = 'public'::regnamespace AND conname LIKE '%_check'`;
  const allowed = new Map(checks.map(({ name, definition }) => [name, definition.match(/'[^']*'/g) ?? []]));

  const missing = COLUMNS.flatMap(({ table, column, mark }) => {
    const name = `${table}_${column}_check`;
    const drop = `ALTER TABLE "${table}" DROP CONSTRAINT IF EXISTS "${name}"`;
    if (!mark) return allowed.has(name) ? `${drop};` : [];
    expect(Object.keys(ENUMS), 'Export it from adapters/database/closed-sets.ts').toContain(mark);
    const words = ENUMS[mark].options.map((word) => `'${word}'`);
    if (listOf(words) === listOf(allowed.get(name) ?? [])) return [];
    return `${drop}, ADD CONSTRAINT "${name}"\n  CHECK ("${column}" IN (${words.join(', ')}));`;
  });
  const advice = 'Put this in a new migration, after an UPDATE of any rows whose word has gone';
  expect(missing.length, `${advice}:\n\n${missing.join('\n')}\n\n`).toBe(0);
});

test('every status and kind is marked with its enum', () => {
  const unmarked = COLUMNS.filter(({ column, mark }) => /^(?:status|state|kind|type)$/.test(column) && !mark);
  expect(unmarked, 'Mark each as prisma/schema.prisma describes').toEqual([]);
});

test('a word outside its set is refused, from the client and from SQL alike', async ({ deps, org }) => {
  const { queries } = deps.db;
  const { task } = await org.agent.startTask({ title: 'Fix the cart', project: 'shop', agentType: 'coder' });
  const where = { org: org.name, id: task.id };
  const complaintOf = (query) => query.then(() => 'accepted', databaseComplaint);

  expect(await complaintOf(queries.task.updateMany({ where, data: { status: 'paused' } }))).toMatchObject({
    message: expect.stringContaining('Task_status_check'),
  });
  expect(
    await complaintOf(queries.$executeRaw`UPDATE "Task" SET outcome = 'Failed' WHERE org = ${org.name}`),
  ).toMatchObject({ message: expect.stringContaining('Task_outcome_check') });
  expect(await queries.task.findFirst({ where })).toMatchObject({ status: 'running', outcome: null });
});
