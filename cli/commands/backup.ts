import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { backUp, writeWhole } from '../../adapters/database/backup.js';
import { restore } from '../../adapters/database/restore.js';
import { readHomeFile } from '../../adapters/home.js';
import { ItemError } from '../../domain/contract/batch.js';
import { messageOf } from '../../domain/errors.js';
import { API_PREFIX } from '../../domain/links.js';
import { readSettings, type Settings } from '../../server/settings.js';
import { type Connection, connectionFor } from '../connect.js';
import { readLines } from '../lines.js';
import { columns, report } from '../output.js';
import { serverProcess } from '../service/background.js';

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('write all data to one file')
    .argument('[file]', 'a new file (default: lessonloop-<time>.jsonl.gz)')
    .action(async (given: string | undefined, _options, command: Command) => {
      const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
      const file = resolve(given ?? `lessonloop-${time}.jsonl.gz`);
      if (existsSync(file)) throw new Error(`${file} already exists. Name a new file.`);
      const source = await takeBackup(command, readSettings(process.env), file);
      report(command, { source, file, bytes: statSync(file).size }, ({ bytes }) => {
        return `Backed up ${source} to ${file} (${Math.ceil(bytes / 1e3).toLocaleString('en')} kB).`;
      });
    });
  program
    .command('restore')
    .description('fill a new database from a backup, while no server runs on it')
    .argument('<file>', 'the backup, or - for stdin')
    .action(async (file: string, _options, command: Command) => {
      if (file !== '-' && !existsSync(file)) throw new Error(`There is no file ${file}.`);
      const { withEngine } = await import('../../server/database.js');
      const restored = await withEngine(readSettings(process.env), (engine) =>
        engine.withSession((session) => restore(session, readLines(file))),
      ).catch((error: unknown) => {
        throw new Error(`Nothing was restored. ${messageOf(error)}`);
      });
      report(command, restored, ({ createdAt, rows }) => {
        const { Task: tasks = 0, Memory: memories = 0, Tombstone: tombstones = 0, Token: tokens = 0 } = rows;
        return `Restored the backup of ${createdAt}.\n${columns(Object.entries({ tasks, memories, tombstones, tokens }))}`;
      });
    });
}

/** Reads the database itself where this process may open it, and otherwise asks the server. Says which it was. */
async function takeBackup(command: Command, settings: Settings, file: string): Promise<string> {
  const { home, LESSONLOOP_DATABASE_URL: databaseUrl } = settings;
  const served =
    process.env.LESSONLOOP_URL || readHomeFile(home, 'server.json').joined || serverProcess(home);
  if (command.optsWithGlobals().url || (served && !databaseUrl)) {
    const connection = connectionFor(command, 'operator');
    await download(connection, file);
    return connection.url;
  }
  if (!databaseUrl && !existsSync(join(home, 'database'))) throw new Error(`${home} holds no database.`);
  const { withEngine } = await import('../../server/database.js');
  await withEngine(settings, (engine) => engine.withSession((session) => backUp(session, file)));
  return databaseUrl ? 'the PostgreSQL database' : home;
}

async function download({ url, token }: Connection, file: string): Promise<void> {
  const response = await fetch(`${url.replace(/\/+$/, '')}${API_PREFIX}/backup`, {
    headers: { authorization: `Bearer ${token}` },
  }).catch(() => {
    throw new Error(`Lessonloop does not answer at ${url}.`);
  });
  const { body, headers, status } = response;
  if (body && headers.get('content-type') === 'application/gzip')
    return writeWhole(file, (out) => pipeline(body, out));
  const refusal = ItemError.safeParse(await response.json().catch(() => undefined)).data?.error;
  throw new Error(refusal?.message ?? `${url} answered ${status}, and not as Lessonloop does.`);
}
