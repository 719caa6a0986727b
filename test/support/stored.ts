import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The files under `folder` whose name or bytes hold one of the words, as `grep -r` would find them. */
export function filesHolding(folder, words) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => {
      const bytes = readFileSync(path);
      return words.some((word) => path.includes(word) || bytes.includes(word));
    });
}

/** Every row of every table as text, to show that something is nowhere in the database. */
export async function wholeDatabase({ db }) {
  const tables = await db.queries
    .$queryRaw`SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'`;
  const dumps = [];
  for (const { tablename } of tables) {
    dumps.push(
      ...(await db.queries.$queryRawUnsafe(`SELECT string_agg(t::text, ' ') AS text FROM "${tablename}" t`)),
    );
  }
  return dumps.map(({ text }) => text).join('\n');
}

/** A workflow's history as text, with its payloads decoded. */
export async function historyText({ temporal }, workflowId) {
  const { events } = await temporal.workflow.getHandle(workflowId).fetchHistory();
  return JSON.stringify(JSON.parse(JSON.stringify(events)), (name, value) =>
    name === 'data' && typeof value === 'string' ? Buffer.from(value, 'base64').toString() : value,
  );
}
