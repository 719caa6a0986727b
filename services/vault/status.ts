import type { Queries } from '../../adapters/database/database.js';
import { actorOf, mayUseScope } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import { plural } from '../../domain/text/clip.js';
import type { DeletionDecision, VaultStatus, VaultTroubles } from '../../domain/vault/status.js';
import type { Deps, Store } from '../store/deps.js';
import { markChanged } from '../store/vault-changes.js';
import { type Caller, write } from '../store/write.js';

const LISTED = 200;

/** A file's name holds its memory's words, so the caller sees the files of the scopes that it may use. */
export async function readVault({ db: { queries } }: Pick<Deps, 'db'>, caller: Caller): Promise<VaultStatus> {
  const { org } = caller;
  const groups = await queries.vaultFile.groupBy({
    by: ['scope'],
    where: { org, state: 'present' },
    _count: true,
    orderBy: { scope: 'asc' },
  });
  return {
    files: groups
      .filter(({ scope }) => mayUseScope(caller, scope))
      .map(({ scope, _count }) => ({ scope, count: _count })),
    pending: await queries.vaultChange.count({ where: { org } }),
    ...(await readVaultTroubles(queries, caller)),
  };
}

/** This reads no file that is in order. */
export async function readVaultTroubles(queries: Queries, caller: Caller): Promise<VaultTroubles> {
  const { org } = caller;
  const files = await queries.$queryRaw<{ path: string; scope: string; state: string }[]>`
    SELECT path, scope, state FROM "VaultFile" WHERE org = ${org} AND "showsConflict"
    UNION SELECT path, scope, state FROM "VaultFile" WHERE org = ${org} AND state = 'held' ORDER BY path`;
  const paths = (state: string): string[] =>
    files.filter((file) => file.state === state && mayUseScope(caller, file.scope)).map(({ path }) => path);
  const problems = await queries.vaultProblem.findMany({ where: { org }, orderBy: { path: 'asc' } });
  return {
    errors: problems
      .filter(({ scope }) => scope === null || mayUseScope(caller, scope))
      .slice(0, LISTED)
      .map(({ path, line, message, since }) => ({ path, line, message, since: since.toISOString() })),
    conflicts: paths('present').slice(0, LISTED),
    vanished: { count: paths('held').length, paths: paths('held').slice(0, LISTED) },
  };
}

/** Nobody may forget another user's memories, so their vanished files are written again whatever the decision. */
export function decideDeletions(
  deps: Store,
  caller: Caller,
  { decision, ifCount }: DeletionDecision,
): Promise<{ count: number }> {
  const { org } = caller;
  return write(deps, caller, async ({ tx }) => {
    const held = await tx.$queryRaw<{ subject: string; scope: string }[]>`
      SELECT subject, scope FROM "VaultFile" WHERE org = ${org} AND state = 'held' FOR UPDATE`;
    const open = held.filter(({ scope }) => mayUseScope(caller, scope)).map(({ subject }) => subject);
    const count = open.length;
    if (ifCount !== undefined && ifCount !== count)
      throw new Refusal('STALE_REVISION', `By now ${plural(count, 'file')} vanished, not ${ifCount}.`, {
        count,
      });

    if (decision === 'forget') {
      await tx.$executeRaw`
        UPDATE "VaultFile" SET state = 'confirmed', "confirmedBy" = ${actorOf(caller)}
        WHERE org = ${org} AND subject = ANY(${open}::text[])`;
    }
    const restored = await tx.$queryRaw<{ subject: string }[]>`
      DELETE FROM "VaultFile" WHERE org = ${org} AND state = 'held' RETURNING subject`;
    await markChanged(
      tx,
      org,
      restored.map(({ subject }) => subject),
    );
    return { count };
  });
}
