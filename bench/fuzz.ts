import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { stringify as toToml } from 'smol-toml';
import { withTemporaryServer } from '../cli/service/temporary-server.js';
import { type Client, createClient } from '../clients/typescript/index.js';
import { API_PREFIX } from '../domain/links.js';
import { pythonWith } from './contenders/python.js';

const SCHEMATHESIS = 'schemathesis==4.32.5';
const OPTIONS = [
  ...['--seed', '1', '--max-time', '120', '--no-shrink', '--continue-on-failure'],
  // A request that fits the schema may still be refused for its cursor, or for the state of what it names.
  ...['--exclude-checks', 'positive_data_acceptance'],
];

export function addFuzz(program: Command): void {
  program
    .command('fuzz')
    .description('Schemathesis against the OpenAPI document of a new server')
    .argument('[options...]', 'for `schemathesis run`, after `--`')
    .action(async (options: string[]) => {
      const python = pythonWith(SCHEMATHESIS);
      const passed = await withTemporaryServer(
        async (firstAdmin, url) => {
          // Only the first admin may name a shared repository, so no made-up address is ever fetched.
          const { token } = await firstAdmin.createToken({ role: 'admin', user: 'fuzz' });
          const client = createClient({ url, token });
          const config = await seed(client);
          const passed = await run(python, url, token, config, options);
          await client.getIdentity(); // With its token revoked, the run would have met nothing but 401.
          return passed;
        },
        { LESSONLOOP_EMBEDDINGS: 'off' },
      );
      if (!passed) process.exitCode = 1;
    });
}

/** Something of each kind, so that requests get past "not found". Gives Schemathesis's settings. */
async function seed(client: Client): Promise<object> {
  const { task } = await client.startTask({ project: 'shop', agentType: 'coding', title: 'Fix the total' });
  const { memory } = await client.remember({ scope: 'project:shop', text: 'Always round prices' });
  await client.remember({ scope: 'project:shop', text: 'Never round prices' });
  const { contradictions } = await client.listContradictions();
  const { rule } = await client.addRule({ step: 'review', text: 'Run the linter first.' });
  const { proposal } = await client.propose({ step: 'review', text: 'Sign each release.' });
  const { run } = await client.runPlaybook({ name: 'audit' });
  const { id: spare } = await client.createToken({ role: 'agent' });
  const ids = {
    ...{ tasks: task.id, memories: memory.id, contradictions: contradictions[0]?.id, rules: rule.id },
    ...{ proposals: proposal.id, runs: run.id },
  };
  return {
    dictionaries: Object.fromEntries(Object.entries(ids).map(([kind, id]) => [kind, { values: [id] }])),
    operations: [
      ...Object.keys(ids).map((kind) => ({
        'include-path-regex': `^/${kind}/\\{id\\}(?!/erase)`,
        parameters: { 'path.id': { dictionary: kind, probability: 0.8 } },
      })),
      { 'include-operation-id': 'revokeToken', parameters: { 'path.id': spare } },
    ],
  };
}

async function run(
  python: string,
  url: string,
  token: string,
  config: object,
  more: string[],
): Promise<boolean> {
  const cwd = await mkdtemp(join(tmpdir(), 'lessonloop-fuzz-'));
  try {
    await writeFile(join(cwd, 'schemathesis.toml'), toToml(config));
    const target = [`${url}${API_PREFIX}/openapi.json`, '--header', `Authorization: Bearer ${token}`];
    const child = spawn(python, ['-m', 'schemathesis.cli', 'run', ...target, ...OPTIONS, ...more], {
      cwd,
      stdio: 'inherit',
    });
    return (await once(child, 'exit'))[0] === 0;
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
