import { randomText } from '../../adapters/crypto.js';
import type { Database } from '../../adapters/database/database.js';

/** The id of the installation that this database belongs to, made on first use. */
export async function installationOf({ queries }: Database): Promise<string> {
  await queries.installation.createMany({ data: { id: randomText(8) }, skipDuplicates: true });
  return (await queries.installation.findFirstOrThrow()).id;
}
