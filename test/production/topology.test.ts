import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { getPriority } from 'node:os';
import { createInterface } from 'node:readline';
import { expect, inject, onTestFinished, test } from 'vitest';
import { createClient } from '../../clients/typescript/index.js';
import { CLI, cleanEnv, lessonloop } from '../support/cli.js';
import { refusal } from '../support/fixtures.js';
import { pnpmTask, SHOP, times } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';
import { createDatabase, POSTGRES_URL } from '../support/system.js';

async function start(command, env) {
  const child = spawn(process.execPath, [CLI, command], {
    env: cleanEnv(env),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const end = async (signal) => {
    child.kill(signal);
    return (await closed)[0];
  };
  onTestFinished(() => end('SIGKILL'));
  const log = [];
  createInterface(child.stdout).on('line', (line) => log.push(JSON.parse(line)));
  const logged = (message) => log.find(({ msg }) => msg === message);
  await expect.poll(() => child.exitCode ?? logged('Started')).toBeDefined();
  expect(child.exitCode).toBeNull();
  return { ...logged('Started'), logged, end, niceness: getPriority(child.pid) };
}

/** A write that the server has begun, and whose body comes only when the returned function is called. */
async function slowWrite(url, token, body) {
  const headers = { authorization: `Bearer ${token}`, expect: '100-continue' };
  const sending = request(`${url}/api/v1/memories`, { method: 'POST', headers });
  await once(sending, 'continue');
  return async () => (await once(sending.end(JSON.stringify(body)), 'response'))[0].resume().statusCode;
}

test.runIf(POSTGRES_URL)(
  'two APIs and two workers act as one server, and go on without one of each',
  async () => {
    const database = await createDatabase();
    onTestFinished(database.drop);
    const env = {
      LESSONLOOP_HOME: scratchFolder(),
      LESSONLOOP_DATABASE_URL: database.url,
      LESSONLOOP_METRICS_PORT: '0',
      TEMPORAL_ADDRESS: inject('shared').temporalAddress,
    };
    expect((await lessonloop(['api'], { env })).stderr).toContain('Run `lessonloop migrate` first');
    expect((await lessonloop(['migrate'], { env })).stdout).toContain('up to date');
    const token = (await lessonloop(['token', 'first-admin', '--user', 'ada'], { env })).stdout.trim();
    const [apiA, apiB, workerA, workerB] = await Promise.all(
      ['api', 'api', 'worker', 'worker'].map((command) => start(command, env)),
    );
    expect([apiA.niceness, workerA.niceness]).toEqual([getPriority(), getPriority() || 10]);
    const [a, b] = [apiA, apiB].map(({ url }) => createClient({ url, token }));
    for (const url of [apiA.url, workerA.metricsUrl])
      expect((await fetch(new URL('/readyz', url))).status).toBe(200);

    const cents = { scope: 'project:shop', text: 'Prices are integer cents' };
    const written = await Promise.all([a, b].map((api) => api.remember(cents)));
    expect(written.map(({ result }) => result).sort()).toEqual(['created', 'duplicate']);
    await a.importTasks({ tasks: times(2, () => pnpmTask()) });
    await b.runPlaybook({ name: 'reflection', wait: true });
    const { task, context } = await a.startTask(SHOP);
    expect(context.text).toContain('pnpm test');

    const issued = await a.createToken({ role: 'agent', user: 'grace' });
    const grace = createClient({ url: apiB.url, token: issued.token });
    const { proposal } = await grace.propose({ step: 'review', text: 'Run the linter before you commit' });
    await a.revokeToken({ id: issued.id });
    expect(await refusal(grace.getIdentity())).toMatchObject({ status: 401 });

    const metrics = await (await fetch(apiA.metricsUrl)).text();
    expect(metrics).toContain(
      'lessonloop_http_request_duration_seconds_count{method="DELETE",route="/tokens/:id",status="200"} 1',
    );
    expect(metrics).toContain('\nlessonloop_proposals_pending 1\n');

    const finish = await slowWrite(apiA.url, token, {
      scope: 'project:shop',
      text: 'Orders ship on Mondays',
    });
    const ending = Promise.all([apiA.end('SIGTERM'), workerA.end('SIGKILL')]);
    await expect.poll(() => apiA.logged('Stopping')).toBeDefined();
    expect(await finish()).toBeLessThan(300);
    expect((await ending)[0]).toBe(0);

    await b.completeTask({ id: task.id, outcome: 'succeeded' });
    await b.review({ id: proposal.id, decision: 'approve' });
    await expect.poll(() => b.getLearnings({ step: 'review' })).toContain('Run the linter');
    expect((await b.search({ query: 'orders ship' })).results).toHaveLength(1);
    expect(await Promise.all([apiB.end('SIGTERM'), workerB.end('SIGTERM')])).toEqual([0, 0]);
  },
);
