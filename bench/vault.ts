import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { wholeNumber } from '../cli/arguments.js';
import { columns, report } from '../cli/output.js';
import { withTemporaryServer } from '../cli/service/temporary-server.js';
import type { Client } from '../clients/typescript/index.js';
import { DEFAULT_ORG } from '../domain/access.js';
import { SECOND } from '../domain/time.js';
import type { Deps } from '../services/store/deps.js';
import { keepVaults, vaultFolder } from '../worker/vault.js';
import { cpuOf, withStore } from './store.js';

const WRITES = 300;
const README_EDITS = 5;
const IDLE = 20 * SECOND;

type Figures = Record<string, number>;

export function addVault(program: Command): void {
  program
    .command('vault')
    .description('what the vault costs writes, a large store and an idle server, and how fast it answers')
    .option('--memories <number>', 'the size of the large store', wholeNumber, 100_000)
    .action(async ({ memories }: { memories: number }, command: Command) => {
      const home = await mkdtemp(join(tmpdir(), 'lessonloop-vault-'));
      const env = { LESSONLOOP_HOME: home, LESSONLOOP_EMBEDDINGS: 'off' };
      const root = vaultFolder(home, DEFAULT_ORG);
      try {
        const off = await withTemporaryServer((client) => timeWrites(client, 'a'), {
          ...env,
          LESSONLOOP_VAULT: 'off',
        });
        const live = await withTemporaryServer(async (client) => {
          await until(async () => (await client.getVault()).vault.pending === 0);
          return {
            'CPU of a write, vault on over off': (await timeWrites(client, 'b')) / off,
            'Seconds from a README edit to its summary': await timeSummary(client, root),
          };
        }, env);
        const figures = { ...live, ...(await withStore(env, (deps) => measureLarge(deps, home, memories))) };
        report(command, figures, () =>
          columns(Object.entries(figures).map(([name, value]) => [name, value.toFixed(2)])),
        );
      } finally {
        await rm(home, { recursive: true, force: true });
      }
    });
}

async function until(done: () => unknown, everyMs = 50): Promise<void> {
  while (!(await done())) await sleep(everyMs);
}

async function timeWrites(client: Client, project: string): Promise<number> {
  const write = async (from: number): Promise<void> => {
    for (let i = from; i < from + WRITES; i++)
      await client.remember({
        scope: `project:${project}`,
        key: `port ${i}`,
        text: `Service ${i} listens on ${i}.`,
      });
  };
  await write(0); // To warm up.
  return cpuOf(() => write(WRITES));
}

/** The median, from saving the README's file to reading the new words in the summary's. */
async function timeSummary(client: Client, root: string): Promise<number> {
  const summary = join(root, 'orchestrator/memory/project-shop.md');
  const shows = (word: string) => () => existsSync(summary) && readFileSync(summary, 'utf8').includes(word);
  await client.putReadme({ id: 'shop', text: 'A shop that sells tea.' });
  await until(shows('tea'));
  const seconds: number[] = [];
  for (let i = 0; i < README_EDITS; i++) {
    const start = performance.now();
    writeFileSync(join(root, 'projects/shop/README.md'), `A shop that sells blend${i}.`);
    await until(shows(`blend${i}`));
    seconds.push((performance.now() - start) / SECOND);
  }
  return seconds.sort((a, b) => a - b)[Math.floor(README_EDITS / 2)] ?? Number.NaN;
}

async function measureLarge(deps: Deps, home: string, memories: number): Promise<Figures> {
  const { queries } = deps.db;
  await queries.$executeRaw`
    INSERT INTO "Memory" (id, org, scope, kind, status, owner, "sourceType", title, text, "textHash", citations,
      tags, paths, operations, stages, terms, "createdAt", "updatedAt")
    SELECT 'mem_' || i, ${DEFAULT_ORG}, 'project:p' || i % 100, 'insight', 'trial', 'me', 'agent', text, text,
      md5(text), '[]', '{}', '{}', '{}', '{}', '{}', now(), now()
    FROM generate_series(1, ${memories}::int) i, concat('Run step ', i, ' before the tests of this project.') text`;
  await deps.db.maintain();
  const written = async (): Promise<boolean> => !(await queries.vaultChange.findFirst());

  let keeper = keepVaults(deps, home);
  const filling = await cpuOf(() => until(written, SECOND));
  await keeper.stop();
  await deps.db.maintain();

  await queries.memory.update({ where: { id: 'mem_1' }, data: { status: 'proven' } });
  keeper = keepVaults(deps, home);
  const starting = await cpuOf(() => until(written, SECOND / 2));
  await sleep(5 * SECOND);
  const idling = await cpuOf(() => sleep(IDLE));
  await keeper.stop();
  return {
    'CPU seconds to write every note': filling,
    'CPU seconds to check every note at start-up': starting,
    'Percent of a core when idle': (100 * idling) / (IDLE / SECOND),
  };
}
