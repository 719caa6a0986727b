import { describe, expect } from 'vitest';
import { openVaultSync } from '../../services/vault/sync.js';
import { QUICK, test, until } from '../support/vault.js';

/** Writes the queued files, and loses the database where their rows would commit. */
async function cutOff(deps, org, { root }) {
  const db = { ...deps.db };
  const keeper = await openVaultSync({ ...deps, db }, org.name, root, QUICK);
  db.transaction = () => Promise.reject(Object.assign(new Error('cut off'), { code: 'ECONNRESET' }));
  const step = keeper.step({ org: org.name, newest: 1n, deletions: false }).finally(keeper.close);
  await expect(step).rejects.toThrow('cut off');
}

describe('after a page that was cut off', () => {
  test('a note goes when its memory is forgotten', async ({ deps, org, vault }) => {
    await vault.whileOff(async () => {
      const { memory } = await org.agent.remember({
        scope: 'project:shop',
        text: 'Zanzibar holds the keys.',
      });
      await cutOff(deps, org, vault);
      expect(vault.files()).toHaveLength(1);
      await org.reviewer.forgetMemory({ id: memory.id });
    });
    await vault.synced();
    expect(vault.files()).toEqual([]);
  });

  test("what we wrote is not taken for a person's edit", async ({ deps, org, vault }) => {
    const { id, path } = await vault.remember('The basket rounds to cents.');
    await vault.whileOff(async () => {
      await org.reviewer.verifyMemory({ id });
      await cutOff(deps, org, vault);
      expect(vault.read(path)).toContain('status: proven');
      await org.reviewer.archiveMemory({ id });
    });
    await vault.synced();
    expect((await vault.memory(id)).status).toBe('archived');
  });

  test("what we removed is not taken for a person's deletion", async ({ deps, org, vault }) => {
    const { id, path } = await vault.remember('The basket rounds to cents.');
    await vault.whileOff(async () => {
      await org.reviewer.forgetMemory({ id });
      await cutOff(deps, org, vault);
      expect(vault.files()).toEqual([]);
      await org.reviewer.restoreMemory({ id });
    });
    await until(vault.files).toEqual([path]);
    expect((await vault.memory(id)).status).toBe('trial');
  });
});
