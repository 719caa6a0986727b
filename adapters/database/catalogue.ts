// The schema as the database has it, which may be older than this version's Prisma client.
import { ownObjects, type Session } from './migrate.js';

export interface Column {
  name: string;
  type: string;
  /** The sequence that numbers it. */
  sequence: string | null;
}

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Our tables, each after those that it refers to. */
export async function ownTables(session: Session): Promise<string[]> {
  const { rows } = await session.query<{ name: string; parents: string[] }>(
    `SELECT relname::text AS name, ARRAY(
       SELECT p.relname::text FROM pg_constraint k JOIN pg_class p ON p.oid = k.confrelid
       WHERE k.conrelid = c.oid AND p.oid <> c.oid) AS parents
     FROM pg_class c WHERE relkind = 'r' AND pg_table_is_visible(oid) AND relname = ANY($1::text[]) ORDER BY 1`,
    [await ownObjects(session, 'TABLE')],
  );
  const parentsOf = new Map(rows.map(({ name, parents }) => [name, parents]));
  const lineage = (name: string): string[] => [...(parentsOf.get(name) ?? []).flatMap(lineage), name];
  return [...new Set(rows.flatMap(({ name }) => lineage(name)))];
}

export async function columnsOf(session: Session, table: string): Promise<Column[]> {
  const { rows } = await session.query<Column>(
    `SELECT attname::text AS name, format_type(atttypid, atttypmod) AS type,
       pg_get_serial_sequence($1::text, attname) AS sequence
     FROM pg_attribute WHERE attrelid = to_regclass($1::text) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
     ORDER BY attnum`,
    [quoted(table)],
  );
  return rows;
}
