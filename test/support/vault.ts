import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { keepVaults, vaultFolder } from '../../worker/vault.js';
import { test as base } from './fixtures.js';
import { scratchFolder } from './scratch.js';

export const QUICK = {
  tickMs: 40,
  lockMs: 50,
  stillMs: 40,
  vanishMs: 250,
  countersMs: 300,
  surveyMs: 60_000,
  unwatchedSurveyMs: 200,
  retryMs: 200,
};

export const until = (read) => expect.poll(read, { interval: 25, timeout: 30_000 });

/** The test system keeps no vault. A test that wants one gets a keeper of its own, with short waits. */
export const test = base.extend({
  async vault({ system: { deps }, org }, use) {
    const home = scratchFolder();
    const root = vaultFolder(home, org.name);
    let keeper = keepVaults(deps, home, QUICK);
    const at = (path) => join(root, path);
    const read = (path) => fs.readFileSync(at(path), 'utf8');
    const files = () => fs.readdirSync(root, { recursive: true }).filter((path) => /\.md$/.test(path));
    const status = async () => (await org.reviewer.getVault()).vault;
    const withFolder = (path) => {
      fs.mkdirSync(dirname(at(path)), { recursive: true });
      return at(path);
    };
    /** Waits until the keeper has seen every file as it is, and has nothing left to write. */
    async function synced() {
      const where = { org: org.name };
      await until(async () => {
        const rows = await deps.db.queries.vaultFile.findMany({ where });
        const problems = await deps.db.queries.vaultProblem.findMany({ where });
        const unseen = files().filter((path) => {
          const { ino, size, mtimeMs } = fs.lstatSync(at(path));
          const known = rows.some((row) => row.path === path && row.stamp === `${ino}:${size}:${mtimeMs}`);
          return size > 0 && !known && !problems.some((problem) => problem.path === path);
        });
        const gone = rows.filter(({ path, state }) => state === 'present' && !fs.existsSync(at(path)));
        return [...unseen, ...gone, ...(await deps.db.queries.vaultChange.findMany({ where }))];
      }).toEqual([]);
    }
    await until(() => fs.existsSync(at('.lessonloop-vault'))).toBe(true);

    await use({
      ...{ home, root, at, read, files, status, synced },
      write: (path, content) => fs.writeFileSync(withFolder(path), content),
      edit: (path, from, to) => fs.writeFileSync(at(path), read(path).replace(from, to)),
      move: (from, to) => fs.renameSync(at(from), withFolder(to)),
      remove: (path) => fs.rmSync(at(path), { recursive: true }),
      /** Writes a memory as an agent, and gives its id and its note's path. */
      async remember(text, more = {}) {
        const { id } = (await org.agent.remember({ text, scope: 'project:shop', ...more })).memory;
        await synced();
        return { id, path: files().find((path) => path.includes(id)) };
      },
      memory: async (id) => (await org.reviewer.expandMemory({ id })).memory,
      memories: async () => (await org.reviewer.listMemories()).memories,
      async whileOff(work) {
        await keeper.stop();
        await work();
        keeper = keepVaults(deps, home, QUICK);
      },
    });
    await keeper.stop();
  },
});
