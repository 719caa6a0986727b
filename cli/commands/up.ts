import type { Command } from 'commander';
import type { ServerFile } from '../home.js';
import { columns, invocation, report, warn } from '../output.js';
import { readSettings } from '../server/settings.js';

export function addUpCommand(program: Command): void {
  program
    .command('up')
    .description('start the database, Temporal, the worker and the API')
    .action(async (_options, command: Command) => {
      const settings = readSettings(process.env);
      const stopAsked = nextStopSignal();
      const { startServer } = await import('../server/start.js');
      const { url, temporalAddress, temporalUiUrl, stop } = await startServer(settings, warn);
      report(command, { url, temporalAddress, temporalUiUrl, home: settings.home }, welcome);
      await stopAsked;
      await stop();
      process.exit(); // With Temporal away, its SDK would keep the process alive.
    });
}

/** Signals are heard for good, since npm passes on a Ctrl-C that has already reached us. Stopping has its own limit. */
function nextStopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
}

function welcome({
  url,
  temporalAddress,
  temporalUiUrl,
  home,
}: Omit<ServerFile, 'agentToken'> & { home: string }): string {
  const addresses = [
    ['  API', `${url}/api/v1`],
    ['  Temporal', temporalAddress],
    ...(temporalUiUrl ? [['  Temporal UI', temporalUiUrl]] : []),
    ['  Data and tokens', home],
  ];
  const ideas = [
    [`  ${invocation()} demo`, 'watch a second task avoid the mistake of the first'],
    [`  ${invocation()} import FILE`, 'learn from past tasks'],
    [`  ${invocation()} status`, 'see what is stored and what waits'],
  ];
  return `Lessonloop is running. Ctrl-C stops it.\n\n${columns(addresses)}\n\nIn another terminal, try:\n\n${columns(ideas)}\n`;
}
