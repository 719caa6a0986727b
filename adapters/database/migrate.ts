import { randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { sha256 } from '../crypto.js';
import { packagePath } from '../package-path.js';

/** One transaction, outside Prisma. */
export interface Session {
  /** Runs any number of statements. */
  exec(sql: string): Promise<unknown>;
  query<Row>(sql: string, values?: unknown[]): Promise<{ rows: Row[] }>;
}

const LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

/** This version's migrations, in order. */
export async function knownMigrations(): Promise<string[]> {
  const entries = await readdir(packagePath('prisma/migrations'), { withFileTypes: true });
  return entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
}

export function migrationSql(name: string): Promise<string> {
  return readFile(packagePath('prisma/migrations', name, 'migration.sql'), 'utf8');
}

/** Where the database stands. One that is ahead of this version is refused. */
export async function migrationsOf(session: Session): Promise<{ applied: string[]; pending: string[] }> {
  const known = await knownMigrations();
  const ledger = await session.query(`SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL`);
  if (ledger.rows.length === 0) return { applied: [], pending: known };
  const { rows } = await session.query<{ name: string }>(
    'SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  const applied = rows.map(({ name }) => name).sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new Error(
      `The database has the migration ${unknown}, so it belongs to a newer Lessonloop or to another program.`,
    );
  }
  return { applied, pending: known.filter((name) => !applied.includes(name)) };
}

/** Makes whoever else would change the schema wait until this transaction ends. */
export async function lockSchema(session: Session): Promise<void> {
  await session.exec(`SELECT pg_advisory_xact_lock(hashtext('lessonloop:migrate'))`);
}

/**
 * Applies the missing migrations, or `only` those among them, and names them. Prisma's own engine is a download
 * that an installed package may lack, so this keeps Prisma's ledger itself, and `prisma migrate` accepts the result.
 */
export async function migrate(session: Session, only?: string[]): Promise<string[]> {
  await lockSchema(session);
  await session.exec(LEDGER);
  const { pending } = await migrationsOf(session);
  const names = pending.filter((name) => only?.includes(name) ?? true);
  for (const name of names) {
    const sql = await migrationSql(name);
    await session.exec(sql);
    await session.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), sha256(sql), name],
    );
  }
  if (!only) await session.query('SELECT count_changes_of($1)', [await ownObjects(session, 'TABLE')]);
  return names;
}

/** What our migrations have made. A database may also hold other programs' tables. */
export async function ownObjects(session: Session, kind: 'TABLE' | 'FUNCTION'): Promise<string[]> {
  const { applied } = await migrationsOf(session);
  const sql = (await Promise.all(applied.map(migrationSql))).join('\n');
  const made = new RegExp(`(?:CREATE (?:OR REPLACE )?${kind}|ALTER ${kind} \\S+ RENAME TO) "?(\\w+)`, 'g');
  return [...new Set([...sql.matchAll(made)].flatMap(([, name]) => name ?? []))];
}
