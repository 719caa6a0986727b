import type { Command } from 'commander';
import { homeFolder } from '../../adapters/home.js';
import { plural } from '../../domain/text/clip.js';
import { connect, connectionFor } from '../connect.js';
import { drainSpool, eventsSetAside, releaseEvents } from '../hook/spool.js';
import { report } from '../output.js';

export function addRetryCommand(program: Command): void {
  program
    .command('retry')
    .description('try again what was set aside')
    .argument('[id]', 'one item that `status` shows (default: all, and the events of hooks on this machine)')
    .option('--drop-events', "delete this machine's events that were set aside, and retry nothing")
    .action(async (id: string | undefined, { dropEvents }: { dropEvents?: boolean }, command: Command) => {
      const home = homeFolder();
      if (dropEvents) {
        const dropped = releaseEvents(home, 'drop');
        return report(command, { dropped }, () => `Dropped ${plural(dropped, 'event')}.`);
      }
      const resent = id ? 0 : releaseEvents(home, 'retry');
      if (resent > 0) await drainSpool(home, connectionFor(command, 'agent'));
      const failedAgain = resent > 0 ? (eventsSetAside(home)?.count ?? 0) : 0;
      // A member of a team may send their own events again, though the server's items are not theirs to retry.
      const { health } = await connect(command, 'agent').getHealth();
      const onServer = id !== undefined || health.setAside?.items.some(({ kind }) => kind !== 'event');
      const { retried } = onServer
        ? await connect(command, 'operator').retrySetAside({ id })
        : { retried: 0 };
      report(command, { retried, resent, failedAgain }, describe);
    });
}

function describe({
  retried,
  resent,
  failedAgain,
}: Record<'retried' | 'resent' | 'failedAgain', number>): string {
  const lines = [
    retried > 0 &&
      `${plural(retried, 'item')} will be tried again. \`lessonloop status\` shows any that fail.`,
    resent > 0 && `Sent ${plural(resent, 'event')} again, of which ${failedAgain} failed.`,
  ];
  return lines.filter(Boolean).join('\n') || 'Nothing is set aside.';
}
