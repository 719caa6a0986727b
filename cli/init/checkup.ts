import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readHomeFile } from '../../adapters/home.js';
import { createClient, LessonloopError } from '../../clients/typescript/index.js';
import { messageOf } from '../../domain/errors.js';
import type { Health } from '../../domain/operations/health.js';
import { plural } from '../../domain/text/clip.js';
import { DAY, SECOND } from '../../domain/time.js';
import type { Checkout } from '../checkout/identity.js';
import type { Connection } from '../connect.js';
import { isPaused } from '../hook/pause.js';
import { drainSpool, MOST_SPOOLED, spooled } from '../hook/spool.js';
import { isStartScriptCurrent, startScriptIn } from '../launcher.js';
import { invocation } from '../output.js';
import { howToRestart, runsOtherVersion, serverProcess } from '../service/background.js';
import { serviceFor } from '../service/service-file.js';
import { setAsideFindings } from '../set-aside.js';
import { checkAgents } from './check-agents.js';
import { broken, type Finding, note, ok, run } from './finding.js';

/** Examines all that stands between an agent in this checkout and its lessons. */
export async function checkUp(
  home: string,
  checkout: Checkout,
  connection: () => Connection,
): Promise<Finding[]> {
  return [
    ...(await server(home, connection)),
    ...service(home),
    ...(await checkAgents(home, checkout)),
    ...recording(home, checkout),
  ];
}

async function server(home: string, connection: () => Connection): Promise<Finding[]> {
  try {
    const target = connection();
    const { health } = await createClient({ ...target, retries: 0, timeoutMs: 20 * SECOND }).getHealth();
    await drainSpool(home, target).catch(() => {}); // What is left is a finding of its own.
    const answers = `answers at ${target.url}`;
    const found = runsOtherVersion(home)
      ? note('Server', `${answers}, but is not of this version`, howToRestart())
      : ok('Server', answers);
    return [found, ...parts(home, health)];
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
  if (error instanceof LessonloopError && error.details.cause === 'cannot-wake')
    return 'It tries again each minute, and at each request.';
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
  if (!readFileSync(file, 'utf8').includes(startScriptIn(home)))
    return [note('Service', 'names its Node, so an upgrade of Node would break it', run('service install'))];
  return isStartScriptCurrent(home)
    ? [ok('Service', file)]
    : [broken('Service', 'starts another copy of Lessonloop', run('service install'))];
}

function recording(home: string, checkout: Checkout): Finding[] {
  const waiting = spooled(home).length;
  const { at = '', message = '' } = readHomeFile(home, 'hook-error.json');
  const latest = readHomeFile(home, 'conversations.json')[checkout.root];
  const prompted = latest ? `last prompted at ${latest.at}` : 'no prompt has arrived yet';
  return [
    isPaused(home, checkout)
      ? note('Recording', 'is paused', run('resume'))
      : ok('Recording', `${checkout.project}, ${prompted}`),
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
