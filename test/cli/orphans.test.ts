import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { up } from '../support/cli.js';
import { overStdio } from '../support/mcp.js';
import { times } from '../support/records.js';
import { preparedHome } from '../support/scratch.js';

/** The living processes, each with its parent. */
function processes() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

const family = (root, all = processes()) => [
  root,
  ...all.filter(({ parent }) => parent === root).flatMap(({ pid }) => family(pid, all)),
];
const living = (pids) => processes().filter(({ pid }) => pids.includes(pid));

test('20 MCP connections and a killed server leave nothing running', async () => {
  const home = preparedHome();
  const server = await up(home);
  const connect = async () => {
    const connection = await overStdio({ LESSONLOOP_HOME: home });
    await connection.call('memory_search', { query: 'prices' });
    return connection;
  };
  for (let round = 0; round < 5; round++) {
    const connections = await Promise.all(times(4, connect));
    const pids = connections.flatMap(({ pid }) => family(pid));
    // Only the pipe is closed, as when an editor crashes. The client's own `close` would also send signals.
    for (const { client } of connections) client.transport._process.stdin.end();
    await expect.poll(() => living(pids)).toEqual([]);
  }

  const last = await connect();
  const pids = [...family(server.pid), last.pid];
  expect(living(pids).length).toBeGreaterThan(2);
  await server.end('SIGKILL');
  expect(await last.refusal('memory_search', { query: 'prices' })).toContain('UNREACHABLE');
  await last.client.close();
  await expect.poll(() => living(pids)).toEqual([]);
});
