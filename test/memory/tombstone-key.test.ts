import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished } from 'vitest';
import { sha256 } from '../../adapters/crypto.js';
import { packagePath } from '../../adapters/package-path.js';
import { createClient } from '../../clients/typescript/index.js';
import { keyedHash, openTombstoneKey } from '../../services/memory/tombstone-key.js';
import { refusal, test } from '../support/fixtures.js';
import { pnpmTask } from '../support/records.js';
import { filesHolding, wholeDatabase } from '../support/stored.js';
import { POSTGRES_URL, startSystem } from '../support/system.js';

const SECRET = 'a secret of the operator';

test('a dictionary finds no word of an erased memory, even with the key', async ({ org, deps }) => {
  const text = 'Quarterly bonus for the harbour warden was cancelled';
  const { id } = (await org.reviewer.remember({ scope: 'project:shop', text })).memory;
  const { textHash, lookup } = await deps.db.queries.memory.findUnique({ where: { id } });
  await org.reviewer.forgetMemory({ id, purge: 'true' });

  const plain = [textHash, ...lookup, ...text.toLowerCase().split(' ').map(sha256)];
  const guesses = plain.flatMap((hash) => [
    hash,
    ...[12, 32].map((n) => keyedHash(deps.tombstoneKey, hash.slice(0, n))),
  ]);
  const stored = await wholeDatabase(deps);
  expect(guesses.filter((guess) => stored.includes(guess.slice(0, 12)))).toEqual([]);
  const reworded = {
    scope: 'project:shop',
    text: 'The quarterly bonuses for a harbour warden were cancelled',
  };
  expect((await refusal(org.agent.remember(reworded))).code).toBe('FORGOTTEN');
});

test("an erased task's id cannot be guessed without the key, even if 0.1.0 erased it", async ({
  org,
  deps,
}) => {
  const unkeyed = (id) => sha256(JSON.stringify([org.name, id]));
  const tasks = [pnpmTask({ id: 'refund-hargreave' }), pnpmTask({ id: 'refund-okonkwo' })];
  await org.agent.importTasks({ tasks: [tasks[0]] });
  await (await org.as('admin')).eraseTask({ id: tasks[0].id });
  await deps.db.queries.erasedTask.create({ data: { org: org.name, idHash: unkeyed(tasks[1].id) } });
  await Promise.all([openTombstoneKey(deps.db), openTombstoneKey(deps.db)]);

  const stored = await wholeDatabase(deps);
  expect(tasks.filter(({ id }) => stored.includes(unkeyed(id).slice(0, 12)))).toEqual([]);
  const { results } = await org.agent.importTasks({ tasks });
  expect(results).toMatchObject([{ result: 'erased' }, { result: 'erased' }]);
});

test('tombstones of 0.1.0 are keyed once and still match, and a secret seals the key', async () => {
  const backup = packagePath('test/released/0.1.0/backup.jsonl.gz');
  const saved = JSON.parse(readFileSync(packagePath('test/released/0.1.0/saved.json'), 'utf8'));
  const lines = gunzipSync(readFileSync(backup)).toString().split('\n');
  const section = lines.slice(lines.findIndex((line) => line.startsWith('{"table":"Tombstone"')) + 1);
  const old = section
    .slice(
      0,
      section.findIndex((line) => line.startsWith('{')),
    )
    .join();
  const unkeyed = [...new Set(old.match(/\b(?:[\da-f]{64}|[\da-f]{12})\b/g))];
  expect(unkeyed.length).toBeGreaterThan(20);

  const system = await startSystem({}, { backup });
  onTestFinished(system.stop);
  const { db, tombstoneKey } = system.deps;
  const api = createClient({ url: system.url, token: saved.token });
  const tombstones = JSON.stringify(await db.queries.tombstone.findMany());
  expect(unkeyed.filter((hash) => tombstones.includes(hash))).toEqual([]);

  // More processes start, now with a secret.
  const keys = await Promise.all([openTombstoneKey(db, SECRET), openTombstoneKey(db, SECRET)]);
  expect(keys).toEqual([tombstoneKey, tombstoneKey]);
  expect(JSON.stringify(await db.queries.tombstone.findMany())).toBe(tombstones);
  await expect(openTombstoneKey(db)).rejects.toThrow('LESSONLOOP_TOMBSTONE_SECRET is not set');
  await expect(openTombstoneKey(db, 'some other long secret')).rejects.toThrow('is not the one');

  for (const memory of saved.forgotten.memories) {
    const reworded = { ...memory, text: `Note: ${memory.text}` };
    expect((await refusal(api.remember(reworded))).code).toBe('FORGOTTEN');
  }
  if (POSTGRES_URL) return;
  await api.runPlaybook({ name: 'audit', wait: true });
  // Other hashes may also be those of a memory that is still there.
  const words = [...old.matchAll(/word\\": \\"([\da-f]{12})/g)].map(([, hash]) => hash);
  expect(words).not.toEqual([]);
  expect(filesHolding(join(system.home, 'database'), words)).toEqual([]);
});
