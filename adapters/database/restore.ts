import type { z } from 'zod';
import { parsed } from '../../domain/text/parsed.js';
import { End, Header, Section } from './backup.js';
import { columnsOf, ownTables, quoted } from './catalogue.js';
import { knownMigrations, lockSchema, migrate, ownObjects, type Session } from './migrate.js';

export interface Restored {
  createdAt: string;
  /** By table. */
  rows: Record<string, number>;
}

interface Loader {
  add(row: string): Promise<void>;
  /** Gives the table's name, and how many rows it took. */
  finish(): Promise<[string, number]>;
}

/** With no row in these, a database has at most been started, and holds nobody's work. */
const WORK = ['Task', 'Memory', 'Proposal', 'Readme', 'Experience'];
const BATCH_CHARACTERS = 1_000_000;

/** Fills an unused database from a backup's lines: in the schema that the backup had, which is then migrated. */
export async function restore(session: Session, lines: AsyncGenerator<{ text: string }>): Promise<Restored> {
  const { createdAt, migrations } = await readHeader(lines);
  await lockSchema(session);
  await clear(session);
  await migrate(session, migrations);
  const rows = await load(session, lines);
  await migrate(session);
  await session.exec(`ANALYZE ${(await ownTables(session)).map(quoted).join()}`);
  return { createdAt, rows };
}

async function readHeader(lines: AsyncGenerator<{ text: string }>): Promise<z.infer<typeof Header>> {
  const header = Header.safeParse(parsed((await lines.next()).value?.text ?? '')).data;
  if (!header) throw new Error('The file is not a Lessonloop backup.');
  const known = await knownMigrations();
  const unknown = header.migrations.find((name) => !known.includes(name));
  if (unknown) throw new Error(`The backup has the migration ${unknown}, so it needs a newer Lessonloop.`);
  return header;
}

async function clear(session: Session): Promise<void> {
  const tables = await ownTables(session);
  if (tables.length === 0) return;
  for (const table of WORK.filter((name) => tables.includes(name))) {
    if ((await session.query(`SELECT 1 FROM ${quoted(table)} LIMIT 1`)).rows.length > 0)
      throw new Error(
        'The database already holds data. Restore into a new database, or a new LESSONLOOP_HOME.',
      );
  }
  const others = await session.query(
    `SELECT 1 FROM pg_stat_activity
     WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`,
  );
  if (others.rows.length > 0) throw new Error('The database is in use. Stop the APIs and workers first.');
  const functions = await ownObjects(session, 'FUNCTION');
  await session.exec(`DROP TABLE _prisma_migrations, ${tables.map(quoted).join()}`);
  for (const name of functions) await session.exec(`DROP FUNCTION IF EXISTS ${quoted(name)}`);
}

async function load(session: Session, lines: AsyncIterable<{ text: string }>): Promise<Restored['rows']> {
  const tables = await ownTables(session);
  const loaded: [string, number][] = [];
  let loader: Loader | undefined;
  let promised: number | undefined;
  for await (const { text } of lines) {
    if (loader && text.startsWith('[')) {
      await loader.add(text);
      continue;
    }
    if (loader) loaded.push(await loader.finish());
    const section = Section.safeParse(parsed(text)).data;
    loader = section && tables.includes(section.table) ? await startLoader(session, section) : undefined;
    promised = End.safeParse(parsed(text)).data?.rows;
    if (!loader && promised === undefined) break;
  }
  if (promised !== loaded.reduce((sum, [, count]) => sum + count, 0))
    throw new Error('The backup is cut short or damaged.');
  return Object.fromEntries(loaded);
}

/** Triggers are off meanwhile: the backup holds what they derive, vectors included, so nothing is embedded again. */
async function startLoader(session: Session, { table, columns }: z.infer<typeof Section>): Promise<Loader> {
  const target = quoted(table);
  const actual = await columnsOf(session, table);
  const values = actual.map(({ name, type }) => {
    if (!columns.includes(name)) throw new Error(`The backup lacks the column ${name} of ${table}.`);
    return `(line ->> ${columns.indexOf(name)})::${type}`;
  });
  const insert = `INSERT INTO ${target} (${actual.map(({ name }) => quoted(name)).join()})
    SELECT ${values.join()} FROM jsonb_array_elements($1::text::jsonb) AS line`;
  let [batch, count] = ['', 0];

  async function flush(): Promise<void> {
    if (batch) await session.query(insert, [`[${batch.slice(1)}]`]);
    batch = '';
  }

  await session.exec(`ALTER TABLE ${target} DISABLE TRIGGER USER`);
  return {
    async add(row) {
      batch += `,${row}`;
      count += 1;
      if (batch.length > BATCH_CHARACTERS) await flush();
    },
    async finish() {
      await flush();
      await session.exec(`ALTER TABLE ${target} ENABLE TRIGGER USER`);
      for (const { name, sequence } of actual) {
        if (sequence)
          await session.query(`SELECT setval($1::text::regclass, max(${quoted(name)})) FROM ${target}`, [
            sequence,
          ]);
      }
      return [table, count];
    },
  };
}
