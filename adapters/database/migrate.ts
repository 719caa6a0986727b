import { randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { sha256 } from '../crypto.js';
import { packagePath } from '../package-path.js';

/** One connection, outside Prisma. */
export interface Session {
  /** Runs any number of statements. */
  exec(sql: string): Promise<unknown>;
  query(sql: string, values?: unknown[]): Promise<{ rows: Record<string, unknown>[] }>;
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

/**
 * Applies the missing migrations, all or none. Prisma's own engine is a download that an installed
 * package may lack, so this keeps Prisma's ledger itself, and `prisma migrate` accepts the result.
 */
export async function migrate(session: Session): Promise<void> {
  const entries = await readdir(packagePath('prisma/migrations'), { withFileTypes: true });
  const names = entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();

  await session.exec('BEGIN');
  try {
    await session.exec(`SELECT pg_advisory_xact_lock(hashtext('lessonloop:migrate')); ${LEDGER}`);
    const { rows } = await session.query(
      'SELECT migration_name FROM _prisma_migrations WHERE finished_at IS NOT NULL',
    );
    const applied = rows.map((row) => String(row.migration_name));
    const unknown = applied.find((name) => !names.includes(name));
    if (unknown) {
      throw new Error(
        `The database has the migration ${unknown}, so it belongs to a newer Lessonloop or to another program.`,
      );
    }
    for (const name of names.filter((candidate) => !applied.includes(candidate))) await apply(session, name);
    await session.exec('COMMIT');
  } catch (error) {
    await session.exec('ROLLBACK');
    throw error;
  }
}

async function apply(session: Session, name: string): Promise<void> {
  const sql = await readFile(packagePath('prisma/migrations', name, 'migration.sql'), 'utf8');
  await session.exec(sql);
  await session.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, now(), 1)`,
    [randomUUID(), sha256(sql), name],
  );
}
