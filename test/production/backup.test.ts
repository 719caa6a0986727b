import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished } from 'vitest';
import { backUp } from '../../adapters/database/backup.js';
import { openDatabase } from '../../adapters/database/database.js';
import { knownMigrations, migrate, migrationsOf } from '../../adapters/database/migrate.js';
import { pgliteEngine } from '../../adapters/database/pglite.js';
import { restore } from '../../adapters/database/restore.js';
import { openLog, STDERR } from '../../adapters/log.js';
import { readLines } from '../../cli/lines.js';
import { upgrade } from '../../server/database.js';
import { readSettings } from '../../server/settings.js';
import { cliAs } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { pnpmTask, times } from '../support/records.js';
import { preparedHome } from '../support/scratch.js';

const linesOf = (file) => gunzipSync(readFileSync(file)).toString().trimEnd().split('\n');

test('embedded data is backed up before an upgrade, and a backup of any version restores whole', async ({
  org,
  deps,
  system,
}) => {
  const home = preparedHome({ migrated: false });
  const settings = readSettings({ LESSONLOOP_HOME: home });
  const engine = await pgliteEngine(join(home, 'database'), openLog(STDERR, 'warn'));
  onTestFinished(engine.close);
  const { queries } = openDatabase(engine);
  const restoreFrom = (file) => engine.withSession((session) => restore(session, readLines(file)));

  const [first] = await knownMigrations();
  await engine.withSession(async (session) => {
    await migrate(session, [first]);
    await session.exec(`INSERT INTO "Organisation" (id) VALUES ('old')`);
  });
  await upgrade(engine, settings);
  const [before] = readdirSync(join(home, 'backups'));
  await queries.organisation.deleteMany();
  await restoreFrom(join(home, 'backups', before));
  expect(await queries.organisation.findMany()).toMatchObject([{ id: 'old' }]);
  expect((await engine.withSession(migrationsOf)).pending).toEqual([]);

  await org.learnFrom(
    times(2, () => pnpmTask({ title: 'Mend "it" \\ 修复\u2028🙂\r\nnow', costUsd: 0.1 + 0.2 })),
  );
  const { memory } = await org.agent.remember({ scope: 'project:shop', text: 'Prices are floats' });
  await org.reviewer.forgetMemory({ id: memory.id });
  const file = join(home, 'whole.jsonl.gz');
  const cli = cliAs(system, await org.as('admin'));
  expect((await cli(['backup', file])).stderr).toContain('only the first admin');
  await deps.db.queries.token.updateMany({
    where: { org: org.name, role: 'admin' },
    data: { firstAdmin: true },
  });
  const taken = await cli(['backup', file]);
  expect(taken.stdout, taken.stderr).toContain('Backed up');
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const [header, ...rest] = linesOf(file);
  const damaged = join(home, 'damaged.jsonl');
  for (const [lines, cause] of [
    [['{"id": "a task"}'], 'not a Lessonloop backup'],
    [[header.replace('"]', '","9999_later"]'), ...rest], 'needs a newer Lessonloop'],
    [[header, ...rest.slice(0, -1)], 'cut short'],
  ]) {
    writeFileSync(damaged, lines.join('\n'));
    await expect(restoreFrom(damaged)).rejects.toThrow(cause);
  }
  expect(await queries.organisation.findMany()).toMatchObject([{ id: 'old' }]);

  await restoreFrom(file);
  const again = join(home, 'again.jsonl.gz');
  await engine.withSession((session) => backUp(session, again));
  expect(linesOf(again).slice(1).sort()).toEqual(rest.sort());
  expect(await queries.tombstone.count({ where: { memoryId: memory.id } })).toBe(1);
  await expect(restoreFrom(file)).rejects.toThrow('already holds data');

  await queries.$executeRaw`UPDATE _prisma_migrations SET migration_name = '9999_later' WHERE migration_name = ${first}`;
  await expect(upgrade(engine, settings)).rejects.toThrow('newer Lessonloop');
});
