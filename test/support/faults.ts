import { readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { randomText } from '../../adapters/crypto.js';

/** PostgreSQL's codes for a value that it cannot take, and for a full disk. */
export const [BAD_VALUE, DISK_FULL] = ['22P02', '53100'];

/**
 * Has the real database refuse each write of the organisation to `table` for which `condition` holds, with an error
 * that quotes private text. Gives the function that mends it.
 */
export async function refuseWrites({ db }, org, table, condition, code = BAD_VALUE) {
  const name = `fault_${randomText(8).toLowerCase()}`;
  const run = (sql) => db.queries.$executeRawUnsafe(sql);
  await run(`CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE 'invalid input syntax: "a private word"' USING ERRCODE = '${code}'; END $$`);
  await run(`CREATE TRIGGER ${name} BEFORE INSERT OR UPDATE ON "${table}" FOR EACH ROW
    WHEN (NEW.org = '${org.name}' AND ${condition}) EXECUTE FUNCTION ${name}()`);
  const mend = () => run(`DROP FUNCTION IF EXISTS ${name} CASCADE`);
  onTestFinished(mend);
  return mend;
}

export const setAsideIn = async ({ agent }) => (await agent.getHealth()).health.setAside.items;

/** Takes a name out of the schema of Temporal's database, as if the version that made it had not had it. */
export function dropFromSchema(name, database) {
  const bytes = readFileSync(database, 'latin1');
  expect(bytes.includes(name), name).toBe(true);
  writeFileSync(database, bytes.replaceAll(name, 'x'.repeat(name.length)), 'latin1');
}
