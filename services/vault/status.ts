import type { Prisma } from '../../adapters/database/database.js';
import { actorOf, mayUseScope } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import { plural } from '../../domain/text/clip.js';
import type { DeletionDecision, VaultStatus } from '../../domain/vault/status.js';
import type { Deps, Store } from '../store/deps.js';
import { markChanged } from '../store/vault-changes.js';
import { type Caller, write } from '../store/write.js';

const LISTED = 200;

/** A file's name holds its memory's words, so the caller sees the files of the scopes that it may use. */
export async function readVault({ db: { queries } }: Pick<Deps, 'db'>, caller: Caller): Promise<VaultStatus> {
  const { org } = caller;
  const groups = await queries.vaultFile.groupBy({
    by: ['scope', 'state'],
    where: { org },
    _count: true,
    orderBy: { scope: 'asc' },
  });
  const open = groups.filter(({ scope }) => mayUseScope(caller, scope));
  const paths = async (where: Prisma.VaultFileWhereInput): Promise<string[]> => {
    const files = await queries.vaultFile.findMany({
      select: { path: true },
      where: { org, scope: { in: open.map(({ scope }) => scope) }, ...where },
      orderBy: { path: 'asc' },
      take: LISTED,
    });
    return files.map(({ path }) => path);
  };
  const problems = await queries.vaultProblem.findMany({ where: { org }, orderBy: { path: 'asc' } });
  return {
    files: open
      .filter(({ state }) => state === 'present')
      .map(({ scope, _count }) => ({ scope, count: _count })),
    pending: await queries.vaultChange.count({ where: { org } }),
    errors: problems
      .filter(({ scope }) => scope === null || mayUseScope(caller, scope))
      .slice(0, LISTED)
      .map(({ path, line, message, since }) => ({ path, line, message, since: since.toISOString() })),
    conflicts: await paths({ showsConflict: true, state: 'present' }),
    vanished: {
      count: open.reduce((sum, { state, _count }) => sum + (state === 'held' ? _count : 0), 0),
      paths: await paths({ state: 'held' }),
    },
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
