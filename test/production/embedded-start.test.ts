import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pgliteEngine } from '../../adapters/database/pglite.js';
import { openLog, STDERR } from '../../adapters/log.js';
import { preparedHome } from '../support/scratch.js';

function openWithEmpty(file) {
  const folder = join(preparedHome(), 'database');
  writeFileSync(join(folder, file), '');
  return pgliteEngine(folder, openLog(STDERR, 'warn'));
}

test('the embedded database starts after a kill that left its lock file empty', async () => {
  const engine = await openWithEmpty('postmaster.pid');
  expect(await engine.rowsOf({ text: 'SELECT count(*)::int FROM "Task"', values: [] })).toEqual([
    { count: 0 },
  ]);
  await engine.close();
});

test("one that cannot start gives Postgres's reason", async () => {
  await expect(openWithEmpty('global/pg_control')).rejects.toThrow(/database cannot start: .*pg_control/);
});
