import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { constants, openSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../adapters/database/database.js';
import { isDatabaseOutage } from '../../adapters/database/outage.js';
import { pgliteEngine } from '../../adapters/database/pglite.js';
import { openLog } from '../../adapters/log.js';
import { diskAt } from '../../bench/chaos/disk.js';
import { createClient } from '../../clients/typescript/index.js';
import { CLI, cleanEnv, lessonloop } from '../support/cli.js';
import { refusal } from '../support/fixtures.js';
import { pnpmTask, times } from '../support/records.js';
import { preparedHome, scratchFolder } from '../support/scratch.js';

/** Runs a script with a small file system at `folder`, which no other process has. */
const onSmallDisk = (folder, script, ...args) => [
  'unshare',
  ['-rm', 'sh', '-c', `mount -t tmpfs -o size=200m tmpfs "$0" && ${script}`, folder, ...args],
];
const canMount = spawnSync(...onSmallDisk(scratchFolder(), 'true')).status === 0;

test.runIf(canMount)(
  'on a full disk writes are refused clearly, reads go on, and so does all once there is room',
  async () => {
    const home = scratchFolder();
    const start = onSmallDisk(
      home,
      'cp -r "$1"/. "$0" && exec "$2" "$3" up',
      preparedHome(),
      process.execPath,
      CLI,
    );
    const server = spawn(...start, { env: cleanEnv({ LESSONLOOP_HOME: home }) });
    const exited = once(server, 'exit');
    onTestFinished(() => server.kill() && exited);
    let output = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));
    await expect.poll(() => output, { timeout: 150_000 }).toContain('is running');
    const inside = `/proc/${server.pid}/root${home}`;
    const read = (name) => readFileSync(join(inside, name), 'utf8');
    const [{ url }, { token }] = ['server.json', 'admin.json'].map((name) => JSON.parse(read(name)));
    const api = createClient({ url, token, retries: 0 });
    const remember = (text) => api.remember({ scope: 'project:shop', text });
    await remember('Deploy on weekdays');
    await api.importTasks({ tasks: times(3, () => pnpmTask()) });

    const disk = diskAt(inside);
    await disk.kill();
    // Enough refusals that the log needs a new block of the disk.
    for (let i = 0; i < 80; i++)
      expect(await refusal(remember('The basket rounds each line'))).toMatchObject({
        status: 503,
        message: expect.stringContaining('disk is full'),
      });
    const query = { project: 'shop', agentType: 'coding', query: 'deploy weekdays' };
    expect(JSON.stringify([await api.search(query), await api.recall(query)])).toContain(
      'Deploy on weekdays',
    );
    expect(
      JSON.stringify(
        await api.getContext({ project: 'shop', agentType: 'coding', title: 'Deploy on weekdays' }),
      ),
    ).toContain('weekdays');
    const env = { LESSONLOOP_URL: url, LESSONLOOP_TOKEN: token };
    expect((await lessonloop(['status'], { env })).stdout).toContain('disk is full');

    await disk.start();
    const { memory } = await remember('The basket rounds each line');
    expect((await api.runPlaybook({ name: 'reflection', wait: true })).run.status).toBe('succeeded');
    expect(JSON.stringify(await api.listMemories())).toContain('pnpm test');
    await expect.poll(async () => (await api.getVault()).vault).toMatchObject({ pending: 0, errors: [] });
    expect((await api.getHealth()).health).toMatchObject({
      database: { writable: true },
      setAside: { count: 0 },
    });
    expect(memory.revision).toBe(1);
    expect(read('server.log').match(/found the disk full/g)).toHaveLength(80);
  },
);

test.runIf(canMount)('a server does not start on a full disk, and says why', () => {
  const home = scratchFolder();
  const start = onSmallDisk(
    home,
    'head -c 150m /dev/zero > "$0/filling" && exec "$1" "$2" up',
    process.execPath,
    CLI,
  );
  const { status, stderr } = spawnSync(...start, {
    env: cleanEnv({ LESSONLOOP_HOME: home }),
    timeout: 150_000,
  });
  expect([status, String(stderr)]).toEqual([1, expect.stringContaining('needs 64 MB free')]);
});

test.runIf(canMount).each([
  ['has no byte left', 'cat /dev/zero > "$0/filling"', 1],
  ['takes no new file', 'mount -o remount,nr_inodes=2 "$0" && touch "$0/filling"', 2],
])('a hook whose disk %s tells the person, and leaves no drafts', (_, fill, notices) => {
  const [home, cwd] = [scratchFolder(), scratchFolder()];
  const prompt = { session_id: 'one', cwd, hook_event_name: 'UserPromptSubmit', prompt: 'Fix the total' };
  const hook = 'printf %s "$3" | "$1" "$2" hook claude-code';
  const script = `${fill}; ${hook}; ${hook}; ls "$0"`;
  const start = onSmallDisk(home, script, process.execPath, CLI, JSON.stringify(prompt));
  const { stdout } = spawnSync(...start, { env: cleanEnv({ LESSONLOOP_HOME: home }), encoding: 'utf8' });
  expect(stdout.match(/The disk is full/g)).toHaveLength(notices);
  expect(stdout).not.toContain('.new');
});

test('a log that cannot be written ends nothing', () => {
  const file = join(scratchFolder(), 'log');
  const log = openLog(openSync(file, constants.O_CREAT | constants.O_RDONLY), 'info');
  expect(() => times(3_000, () => log.error('x'.repeat(1_000)))).not.toThrow();
});

test('the embedded database recovers by itself when its write-ahead log could not grow', async () => {
  const home = preparedHome();
  const db = openDatabase(await pgliteEngine(join(home, 'database'), openLog(join(home, 'log'), 'warn')));
  onTestFinished(db.close);
  await db.queries.$executeRaw`CREATE TABLE kept AS SELECT 1 AS one`;

  const [wal, away] = [join(home, 'database/pg_wal'), join(home, 'away')];
  renameSync(wal, away);
  const failure = await db.queries
    .$executeRaw`SELECT pg_logical_emit_message(true, 'filler', repeat('x', 40000000))`.catch(
    (error) => error,
  );
  renameSync(away, wal);
  expect(isDatabaseOutage(failure), failure).toBe(true);
  expect(await db.queries.$queryRaw`SELECT one FROM kept`).toEqual([{ one: 1 }]);
});
