import { type Command, Option } from 'commander';
import { homeFolder } from '../../adapters/home.js';
import { messageOf } from '../../domain/errors.js';
import { MINUTE } from '../../domain/time.js';
import { nextStopSignal } from '../../server/lifetime.js';
import { readSettings, type Settings } from '../../server/settings.js';
import type { Occasion } from '../../server/sleep/messages.js';
import { joinSupervisor, type Supervisor } from '../../server/sleep/supervised.js';
import { supervise } from '../../server/sleep/supervisor.js';
import { endKilled } from '../hook/killed.js';
import { drainSpool } from '../hook/spool.js';
import { columns, invocation, report, warn } from '../output.js';
import { type Addresses, startInBackground, stopServer } from '../service/background.js';

interface UpOptions {
  detach?: boolean;
  service?: boolean;
  supervised?: Occasion;
}

export function addUpCommand(program: Command): void {
  program
    .command('up')
    .description('start the database, Temporal, the worker and the API')
    .option('-d, --detach', 'leave them running in the background')
    .option('--service', 'stay in the foreground, and sleep when idle: for a service manager')
    .addOption(new Option('--supervised <occasion>').hideHelp())
    .action(async ({ detach, service, supervised }: UpOptions, command: Command) => {
      const settings = readSettings(process.env);
      if (supervised) return serve(settings, joinSupervisor(supervised), service === true, command);
      if (!detach)
        return supervise([
          ...(command.optsWithGlobals().json ? ['--json'] : []),
          ...(service ? ['--service'] : []),
        ]);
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

async function serve(
  settings: Settings,
  supervisor: Supervisor,
  sleeps: boolean,
  command: Command,
): Promise<never> {
  const { home } = settings;
  const stopAsked = Promise.race([nextStopSignal(), supervisor.stopAsked]);
  const { startServer } = await import('../../server/start.js');
  const say = (notice: string): void => {
    warn(notice);
    supervisor.tell({ notice });
  };
  const { url, temporalAddress, temporalUiUrl, agentToken, finishWaking, fallAsleep, stop } =
    await startServer(settings, say, supervisor).catch((error: unknown) => {
      if (supervisor.occasion !== 'start') supervisor.tell({ failure: messageOf(error) });
      throw error;
    });
  if (supervisor.occasion === 'start')
    report(command, { url, temporalAddress, temporalUiUrl, home }, (server) => welcome(server, false));
  supervisor.tell('ready');
  const catchUp = (): Promise<void> =>
    endKilled(home)
      .then(() => drainSpool(home, { url, token: agentToken }))
      .catch(() => {}); // The next hook sends what is left.
  // Until then an answer would come too late for a hook, so hooks go on spooling.
  const awake = catchUp().then(finishWaking).then(catchUp);
  const timer = setInterval(catchUp, MINUTE);
  await Promise.race([stopAsked, ...(sleeps ? [awake.then(() => fallAsleep(supervisor))] : [])]);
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
