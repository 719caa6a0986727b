// Temporal's CLI never migrates its database. On one with other tables it starts and answers, but may run nothing.

import { existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { jsonAt } from '../files.js';
import { versionOf } from './binary.js';
import { type DevServer, type DevServerOptions, databaseIn, startDevServer } from './dev-server.js';
import { sqliteTables } from './sqlite-file.js';

/** The tables that one version of the CLI makes. */
const Schema = z.object({ version: z.string(), tables: z.array(z.string()) });

const schemaIn = (folder: string): string => join(folder, 'schema.json');

/**
 * Starts the dev server on a database that it can use. Any other is set aside, which loses only the record of past
 * runs: the worker's sweep restarts every workflow and schedule from our own database.
 */
export async function startOnUsableDatabase(
  options: DevServerOptions,
  say: (message: string) => void,
): Promise<DevServer> {
  const { binary, folder, log } = options;
  const database = databaseIn(folder);
  const version = await versionOf(binary);
  if (existsSync(database)) {
    const needed = await tablesMadeBy(version, options);
    const found = sqliteTables(database);
    if (found && needed.every((table) => found.includes(table))) return startDevServer(options);

    await rename(database, `${database}.old`);
    await rm(`${database}-journal`, { force: true });
    const fault = found ? `has other tables than ${binary} needs` : 'is damaged';
    const message = `Temporal's database ${fault}, so a new one is made. Open tasks, proposals and schedules go on. The old one is ${database}.old.`;
    say(message);
    log.warn(message);
  }
  const server = await startDevServer(options);
  await noteTables(folder, version, database).catch(() => {}); // It only spares the next start a sample.
  return server;
}

/** The CLI shows its tables only by making them, so a sample is made once for each version. */
async function tablesMadeBy(version: string, options: DevServerOptions): Promise<string[]> {
  const known = Schema.safeParse(jsonAt(schemaIn(options.folder))).data;
  if (known?.version === version) return known.tables;

  const folder = join(options.folder, 'sample');
  await rm(folder, { recursive: true, force: true });
  await (await startDevServer({ ...options, folder, ports: undefined })).stop();
  const tables = await noteTables(options.folder, version, databaseIn(folder));
  await rm(folder, { recursive: true });
  return tables;
}

async function noteTables(folder: string, version: string, newDatabase: string): Promise<string[]> {
  const tables = sqliteTables(newDatabase) ?? [];
  await writeFile(schemaIn(folder), JSON.stringify({ version, tables }));
  return tables;
}
