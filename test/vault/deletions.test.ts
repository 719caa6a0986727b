import * as fs from 'node:fs';
import { describe, expect } from 'vitest';
import { openVaultSync } from '../../services/vault/sync.js';
import { keepVaults, vaultFolder } from '../../worker/vault.js';
import { cliAs } from '../support/cli.js';
import { refusal } from '../support/fixtures.js';
import { times } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';
import { QUICK, test, until } from '../support/vault.js';

async function fill(org, vault) {
  const memories = times(6, (i) => ({ scope: 'project:shop', key: `port ${i}`, text: `80${i}` }));
  await org.agent.rememberBatch({ memories });
  await vault.synced();
}

test("a forgotten memory's note goes with the first page of a backlog", async ({ system, org, vault }) => {
  const { id, path } = await vault.remember('Zanzibar holds the staging keys.');
  await vault.whileOff(async () => {
    await org.reviewer.forgetMemory({ id });
    await system.deps.db.queries.vaultChange.createMany({
      data: times(120, (i) => ({ org: org.name, subject: `mem_later${i}` })),
    });
    const keeper = await openVaultSync(system.deps, org.name, vault.root, QUICK);
    const more = await keeper.step({ org: org.name, newest: 1n, deletions: false }).finally(keeper.close);
    expect(more).toBe(true);
    expect(vault.files()).not.toContain(path);
  });
});

describe('files that vanish', () => {
  test('one that was deleted while the server was off is forgotten, and stays so when it is put back', async ({
    org,
    vault,
  }) => {
    const { id, path } = await vault.remember('Zanzibar holds the staging keys.');
    const note = vault.read(path);
    await vault.whileOff(() => vault.remove(path));
    await until(async () => (await vault.memory(id)).status).toBe('forgotten');

    vault.write(path, note);
    vault.write('projects/shop/memory/bare.md', 'Zanzibar holds the staging keys.');
    await vault.synced();
    expect(await vault.memories()).toEqual([]);
    expect((await vault.status()).errors.map(({ message }) => /forgotten/.test(message))).toEqual([
      true,
      true,
    ]);

    vault.remove('projects/shop/memory/bare.md');
    await org.reviewer.forgetMemory({ id, purge: true });
    await until(vault.files).toEqual([]);
  });

  test('many at once forget nothing until a person confirms', async ({ system, org, vault }) => {
    await fill(org, vault);
    vault.remove('projects/shop');
    await until(async () => (await vault.status()).vanished.count).toBe(6);
    expect(await vault.memories()).toHaveLength(6);
    expect(await refusal(org.agent.decideDeletions({ decision: 'forget' }))).toMatchObject({ status: 403 });
    const stale = org.reviewer.decideDeletions({ decision: 'forget', ifCount: 5 });
    expect(await refusal(stale)).toMatchObject({ status: 409 });

    await org.reviewer.decideDeletions({ decision: 'restore' });
    await until(() => vault.files().length).toBe(6);
    await vault.synced();

    vault.remove('projects/shop/memory');
    await until(async () => (await vault.status()).vanished.count).toBe(6);
    const cli = cliAs(system, org.reviewer);
    expect((await cli(['vault'])).stdout).toContain('vault confirm --count 6');
    await org.reviewer.decideDeletions({ decision: 'forget', ifCount: 6 });
    await until(vault.memories).toEqual([]);
  });

  test("another user's are neither shown nor forgotten", async ({ org, vault }) => {
    const bo = await org.as('agent', 'bo');
    const { memory } = await bo.remember({ scope: 'user:bo', text: 'Bo works nights.' });
    await fill(org, vault);
    await vault.whileOff(() => ['users', 'projects'].map(vault.remove));
    await until(async () => (await vault.status()).vanished.count).toBe(6);
    expect(JSON.stringify(await vault.status())).not.toContain('nights');

    await org.reviewer.decideDeletions({ decision: 'forget' });
    await until(vault.files).toEqual([`users/bo/memory/Bo works nights (${memory.id}).md`]);
  });

  test('a vault that is gone whole is written again', async ({ org, vault }) => {
    const { path } = await vault.remember('The basket rounds to cents.');
    vault.remove('');
    await until(() => fs.existsSync(vault.at(path))).toBe(true);
    expect((await org.agent.listMemories()).memories).toHaveLength(1);
  });

  test('a note that was moved out of its scope is not taken for deleted', async ({ vault }) => {
    const [strayed, deleted] = [
      await vault.remember('Prices are in cents.'),
      await vault.remember('CI is slow.'),
    ];
    vault.move(strayed.path, 'Inbox/prices.md');
    vault.remove(deleted.path);
    await until(async () => (await vault.memory(deleted.id)).status).toBe('forgotten');
    expect((await vault.memory(strayed.id)).status).toBe('trial');
    expect((await vault.status()).errors).toMatchObject([{ path: 'Inbox/prices.md' }]);
  });
});

test('one worker keeps the vault, and another takes over with its own folder', async ({
  deps,
  org,
  vault,
}) => {
  const home = scratchFolder();
  const standby = keepVaults(deps, home, QUICK);
  const { id, path } = await vault.remember('The basket rounds to cents.');
  expect(fs.readdirSync(home)).toEqual([]);

  await vault.whileOff(async () => {
    const there = `${vaultFolder(home, org.name)}/${path}`;
    await until(() => fs.existsSync(there)).toBe(true);
    fs.writeFileSync(there, fs.readFileSync(there, 'utf8').replace('\nThe basket', '\nThe invoice'));
    await until(async () => (await vault.memory(id)).revision).toBe(2);
    await standby.stop();
  });
  await until(() => vault.read(path)).toContain('\nThe invoice rounds');
  expect((await vault.memory(id)).revision).toBe(2);
});

test('a merged project leaves no file behind, and nothing forgotten returns through its folder', async ({
  org,
  vault,
}) => {
  await org.reviewer.putReadme({ id: 'shop', text: 'It sells tea.' });
  const kept = await vault.remember('Prices are whole cents.');
  const { id, path } = await vault.remember('Zanzibar holds the staging keys.');
  await org.reviewer.forgetMemory({ id });
  await org.reviewer.mergeProject({ from: 'shop', into: 'store' });
  await vault.synced();
  const ofProjects = () => vault.files().filter((file) => file.startsWith('projects/'));
  expect(ofProjects().sort()).toEqual(['projects/store/README.md', kept.path.replace('shop', 'store')]);

  vault.write(path.replace(/[^/]+$/, 'again.md'), 'Zanzibar holds the staging keys.');
  vault.write(path.replace(/[^/]+$/, 'new.md'), 'Invoices are rendered by the worker.');
  await vault.synced();
  const live = (await vault.memories()).filter(
    ({ kind, status }) => kind !== 'summary' && status !== 'forgotten',
  );
  expect(live.map(({ scope, text }) => `${scope} ${text}`).sort()).toEqual([
    'project:store Invoices are rendered by the worker.',
    'project:store Prices are whole cents.',
  ]);
});
