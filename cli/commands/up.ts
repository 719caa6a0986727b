import type { Command } from 'commander';
import { homeFolder } from '../../adapters/home.js';
import { MINUTE } from '../../domain/time.js';
import { nextStopSignal } from '../../server/lifetime.js';
import { readSettings, type Settings } from '../../server/settings.js';
import { endKilled } from '../hook/killed.js';
import { drainSpool } from '../hook/spool.js';
import { columns, invocation, report, warn } from '../output.js';
import {
  type Addresses,
  announceReady,
  passOnNotice,
  startInBackground,
  stopServer,
} from '../service/background.js';

export function addUpCommand(program: Command): void {
  program
    .command('up')
    .description('start the database, Temporal, the worker and the API')
    .option('-d, --detach', 'leave them running in the background')
    .action(async ({ detach }: { detach?: boolean }, command: Command) => {
      const settings = readSettings(process.env);
      if (!detach) return serve(settings, command);
      const { home } = settings;
      const addresses = await startInBackground(home, process.env, warn);
      return report(command, { ...addresses, home }, (server) => welcome(server, true));
    });
  program
    .command('down')
    .description('stop the server of the home folder')
    .action(async (_options, command: Command) => {
      const stopped = await stopServer(homeFolder());
      report(command, { stopped }, () =>
        stopped ? 'Lessonloop has stopped.' : 'Lessonloop is not running.',
      );
    });
}

async function serve(settings: Settings, command: Command): Promise<never> {
  const { home } = settings;
  const stopAsked = nextStopSignal();
  const { startServer } = await import('../../server/start.js');
  const say = (notice: string): void => {
    warn(notice);
    passOnNotice(notice);
  };
  const { url, temporalAddress, temporalUiUrl, agentToken, stop } = await startServer(settings, say);
  report(command, { url, temporalAddress, temporalUiUrl, home }, (server) => welcome(server, false));
  announceReady();
  const catchUp = (): Promise<void> =>
    endKilled(home)
      .then(() => drainSpool(home, { url, token: agentToken }))
      .catch(() => {}); // The next hook sends what is left.
  catchUp();
  const timer = setInterval(catchUp, MINUTE);
  await stopAsked;
  clearInterval(timer);
  await stop();
  process.exit(); // With Temporal away, its SDK would keep the process alive.
}

function welcome(server: Addresses & { home: string }, detached: boolean): string {
  const { url, temporalAddress = '', temporalUiUrl, home } = server;
  const addresses = [
    ['  Dashboard', `${url}/dashboard`],
    ['  API', `${url}/api/v1`],
    ['  Temporal', temporalAddress],
    ...(temporalUiUrl ? [['  Temporal UI', temporalUiUrl]] : []),
    ['  Data and tokens', home],
  ];
  const ideas = [
    [`  ${invocation()} demo`, 'watch a second task avoid the mistake of the first'],
    [`  ${invocation()} init`, 'plug in the agents of a repository'],
    [`  ${invocation()} import FILE`, 'learn from past tasks'],
    [`  ${invocation()} open`, 'sign in to the dashboard'],
    [`  ${invocation()} status`, 'see what is stored and what waits'],
  ];
  const [stopper, lead] = detached
    ? [`\`${invocation()} down\``, 'Try']
    : ['Ctrl-C', 'In another terminal, try'];
  return `Lessonloop is running. ${stopper} stops it.\n\n${columns(addresses)}\n\n${lead}:\n\n${columns(ideas)}\n`;
}
