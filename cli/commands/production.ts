import type { Command } from 'commander';
import { nextStopSignal, startOrUndo } from '../../server/lifetime.js';
import { readSettings } from '../../server/settings.js';
import { report, warn } from '../output.js';

export function addProductionCommands(program: Command): void {
  program
    .command('api')
    .description('serve the API alone, on PostgreSQL and a Temporal cluster')
    .action(() => serve('startApi'));
  program
    .command('worker')
    .description('run a worker alone, on PostgreSQL and a Temporal cluster')
    .action(() => serve('startLoneWorker'));
  program
    .command('migrate')
    .description('bring the database up to date')
    .option(
      '--new-tombstone-key',
      'if LESSONLOOP_TOMBSTONE_SECRET is lost: what was forgotten is no longer refused',
    )
    .action(async (options: { newTombstoneKey?: boolean }, command: Command) => {
      const { upgrade, withEngine } = await import('../../server/database.js');
      const settings = readSettings(process.env);
      const applied = await withEngine(settings, async (engine) => {
        const names = await upgrade(engine, settings, warn);
        if (options.newTombstoneKey)
          await engine.withSession((session) =>
            session.exec('UPDATE "Installation" SET "tombstoneKey" = NULL'),
          );
        return names;
      });
      report(command, { applied }, () =>
        [...applied.map((name) => `Applied ${name}`), 'The database is up to date.'].join('\n'),
      );
    });
}

async function serve(start: 'startApi' | 'startLoneWorker'): Promise<never> {
  const settings = readSettings(process.env);
  const { openLog, STDOUT } = await import('../../adapters/log.js');
  const production = await import('../../server/production.js');
  const log = openLog(STDOUT, settings.LESSONLOOP_LOG_LEVEL);
  const { stop, ...addresses } = await startOrUndo((undo) => production[start](settings, log, undo));
  const stopAsked = nextStopSignal();
  log.info(addresses, 'Started');
  log.info({ signal: await stopAsked }, 'Stopping');
  await stop();
  log.info('Stopped');
  process.exit(); // With Temporal away, its SDK would keep the process alive.
}
