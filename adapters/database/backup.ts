// A backup is gzipped JSON Lines: a `Header`, then for each table a `Section` and its rows, then an `End`.
// A row is an array of its values in PostgreSQL's text form, which is exact for every type and on both engines.
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { z } from 'zod';
import { columnsOf, ownTables, quoted } from './catalogue.js';
import { migrationsOf, type Session } from './migrate.js';

export const Header = z.object({
  lessonloop: z.literal('backup'),
  createdAt: z.string(),
  migrations: z.array(z.string()).min(1),
});
export const Section = z.object({ table: z.string(), columns: z.array(z.string()) });
export const End = z.object({ rows: z.int() });

/** The first four describe one folder, and a restored database fills its vault afresh. The rest serve open browsers. */
const LEFT_OUT = ['Vault', 'VaultChange', 'VaultFile', 'VaultProblem', 'Session', 'ChangeCount'];
const PAGE = 500;

/** Writes the database as it is at one moment. It must be the first thing that the session does. */
export async function backUp(session: Session, file: string): Promise<void> {
  await session.exec('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY');
  await session.exec('SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 1');
  const { applied } = await migrationsOf(session);
  if (applied.length === 0) throw new Error('The database holds nothing of Lessonloop to back up.');
  await writeWhole(file, (out) => pipeline(linesOf(session, applied), createGzip(), out));
}

/** For its owner's eyes only, and never seen half-written. */
export async function writeWhole(
  file: string,
  write: (out: NodeJS.WritableStream) => Promise<void>,
): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${process.pid}.new`;
  try {
    await write(createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

async function* linesOf(session: Session, migrations: string[]): AsyncGenerator<string> {
  const line = (value: object): string => `${JSON.stringify(value)}\n`;
  yield line({ lessonloop: 'backup', createdAt: new Date().toISOString(), migrations });
  let rows = 0;
  for (const table of await ownTables(session)) {
    if (LEFT_OUT.includes(table)) continue;
    const columns = (await columnsOf(session, table)).map(({ name }) => name);
    yield line({ table, columns });
    for await (const page of pagesOf(session, table, columns)) {
      rows += page.length;
      yield `${page.join('\n')}\n`;
    }
  }
  yield line({ rows });
}

async function* pagesOf(session: Session, table: string, columns: string[]): AsyncGenerator<string[]> {
  const values = columns.map((name) => `${quoted(name)}::text`).join();
  await session.exec(
    `DECLARE backup NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS line FROM ${quoted(table)}`,
  );
  for (;;) {
    const { rows } = await session.query<{ line: string }>(`FETCH ${PAGE} FROM backup`);
    if (rows.length === 0) break;
    yield rows.map(({ line }) => line);
  }
  await session.exec('CLOSE backup');
}
