import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient, LessonloopError } from '../../clients/typescript/index.js';
import { messageOf } from '../../domain/errors.js';
import type { Health } from '../../domain/health.js';
import { plural } from '../../domain/text/clip.js';
import { DAY, SECOND } from '../../domain/time.js';
import type { Agent } from '../agents/agent.js';
import type { Checkout } from '../checkout/identity.js';
import type { Connection } from '../connect.js';
import { readHomeFile } from '../home.js';
import { isPaused } from '../hook/pause.js';
import { drainSpool, MOST_SPOOLED, spooled } from '../hook/spool.js';
import { invocation } from '../output.js';
import { serverProcess } from '../server/background.js';
import { serviceFor } from '../server/service.js';
import { setAsideFindings } from '../set-aside.js';
import { detectAgents, hookedAgents } from './detect.js';
import { repositoryFiles } from './file-kinds.js';
import { currentLauncher, MAIN } from './launcher.js';
import { plan } from './plan.js';

export interface Finding {
  part: string;
  state: 'ok' | 'note' | 'broken';
  message: string;
  mend?: string;
}

const ok = (part: string, message: string): Finding => ({ part, state: 'ok', message });
const note = (part: string, message: string, mend: string): Finding => ({
  part,
  state: 'note',
  message,
  mend,
});
const broken = (part: string, message: string, mend: string): Finding => ({
  part,
  state: 'broken',
  message,
  mend,
});
const run = (words: string): string => `Run \`${invocation()} ${words}\`.`;

/** Examines all that stands between an agent in this checkout and its lessons. */
export async function checkUp(
  home: string,
  checkout: Checkout,
  connection: () => Connection,
): Promise<Finding[]> {
  return [
    ...(await server(home, connection)),
    ...service(home),
    ...(await agents(checkout)),
    ...recording(home, checkout),
  ];
}

async function server(home: string, connection: () => Connection): Promise<Finding[]> {
  try {
    const target = connection();
    const { health } = await createClient({ ...target, retries: 0, timeoutMs: 10 * SECOND }).getHealth();
    await drainSpool(home, target).catch(() => {}); // What is left is a finding of its own.
    return [ok('Server', `answers at ${target.url}`), ...parts(home, health)];
  } catch (error) {
    return [broken('Server', messageOf(error), mendServer(home, error))];
  }
}

function mendServer(home: string, error: unknown): string {
  const { joined, url } = readHomeFile(home, 'server.json');
  if (joined) return `Check that ${url} can be reached, then run \`${invocation()} login ${url}\` again.`;
  if (error instanceof LessonloopError && error.status === 401) {
    return `Unset LESSONLOOP_TOKEN, or get a new token from \`${invocation()} token create\`.`;
  }
  if (process.env.LESSONLOOP_URL)
    return 'Check LESSONLOOP_URL and LESSONLOOP_TOKEN, and that the server runs.';
  if (serverProcess(home) === undefined) return run('up --detach');
  return `It is starting or stuck: see ${join(home, 'server.log')}. \`${invocation()} down\` stops it.`;
}

function parts(home: string, health: Health): Finding[] {
  const { temporal, diagnoses } = health;
  const log = `See ${join(home, 'server.log')}.`;
  return [
    temporal.reachable
      ? ok('Temporal', 'answers')
      : broken(
          'Temporal',
          'is away, so no lesson is drawn',
          `${log} Restart the server, or check TEMPORAL_ADDRESS.`,
        ),
    ...setAsideFindings(home, health).map(({ part, message, mend }) => broken(part, message, mend)),
    ...diagnoses.map(({ part, message }) => broken(part, message, `${log} This clears when it next works.`)),
  ];
}

function service(home: string): Finding[] {
  if (process.env.LESSONLOOP_URL || !['linux', 'darwin'].includes(process.platform)) return [];
  const { file } = serviceFor(process.platform, home, process.env);
  if (!existsSync(file))
    return [note('Service', 'none, so the server ends at a reboot', run('service install'))];
  const text = readFileSync(file, 'utf8');
  return text.includes(process.execPath) && text.includes(MAIN)
    ? [ok('Service', file)]
    : [broken('Service', 'starts another Node or another copy of Lessonloop', run('service install'))];
}

async function agents({ root }: Checkout): Promise<Finding[]> {
  const hooked = hookedAgents(root);
  if (hooked.length === 0) return [broken('Hooks', `none in ${root}`, run('init'))];
  const others = detectAgents(root).filter((agent) => !hooked.includes(agent));
  return [
    ...(await Promise.all(hooked.map((agent) => settings(root, agent)))),
    ...others.map((agent) => note(agent.name, 'is here, and not set up', run(`init --agent ${agent.id}`))),
  ];
}

async function settings(root: string, agent: Agent): Promise<Finding> {
  const name = agent.name;
  const launcher = currentLauncher();
  try {
    const changes = plan(root, repositoryFiles(agent), (file, text) => file.install(text, launcher));
    const stale = changes.filter(({ change }) => change !== 'none').map(({ path }) => path);
    if (stale.length > 0)
      return broken(name, `missing or out of date: ${stale.join(', ')}`, run(`init --agent ${agent.id}`));
  } catch (error) {
    return broken(name, messageOf(error), 'Correct the file: the agent cannot read it either.');
  }
  const [obstacle] = (await agent.obstacles?.({ root, reaches: ['repository'] })) ?? [];
  return obstacle ? broken(name, obstacle.message, obstacle.mend) : ok(name, 'is set up');
}

function recording(home: string, { root, project }: Checkout): Finding[] {
  const waiting = spooled(home).length;
  const { at = '', message = '' } = readHomeFile(home, 'hook-error.json');
  const latest = readHomeFile(home, 'conversations.json')[root];
  const heard = latest
    ? ok('Recording', `${project}, last prompted at ${latest.at}`)
    : note(
        'Recording',
        `no prompt has arrived from ${project}`,
        'Start a new conversation. In Codex, trust the hooks with /hooks.',
      );
  return [
    isPaused(home, project) ? note('Recording', 'is paused', run('resume')) : heard,
    ...(waiting > 0
      ? [
          note(
            'Spool',
            `${plural(waiting, 'event waits', 'events wait')}`,
            `The latest ${MOST_SPOOLED} are sent once the server answers.`,
          ),
        ]
      : []),
    ...(Date.now() - Date.parse(at) < DAY
      ? [note('Hooks', `one failed at ${at}: ${message}`, run('init'))]
      : []),
  ];
}
