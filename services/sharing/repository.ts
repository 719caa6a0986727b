import type { Queries, Rows } from '../../adapters/database/database.js';
import type { Connecting, SharedRepository } from '../../domain/contract/sharing.js';
import { notFound, Refusal } from '../../domain/errors.js';
import type { Deps, Store } from '../store/deps.js';
import { type Caller, write } from '../store/write.js';

/** The part of health that names what is wrong with the shared repository. */
export const SHARED_PART = 'shared-repository';

function repositoryView({ url, domains, commit, pulledAt }: Rows.SharedRepository): SharedRepository {
  return { url, domains, commit, pulledAt: pulledAt?.toISOString() ?? null };
}

export async function readSharedRepository(
  { db }: Pick<Deps, 'db'>,
  { org }: Caller,
): Promise<SharedRepository | null> {
  const row = await db.queries.sharedRepository.findUnique({ where: { org } });
  return row && repositoryView(row);
}

export async function requireSharedRepository(queries: Queries, org: string): Promise<Rows.SharedRepository> {
  const row = await queries.sharedRepository.findUnique({ where: { org } });
  if (!row)
    throw new Refusal(
      'NOT_FOUND',
      'No shared repository is connected. An admin names one with `lessonloop share connect URL`.',
    );
  return row;
}

/** The server reads the repository with its own files and keys, which may open another organisation's. */
export function connectSharedRepository(
  deps: Store,
  caller: Caller,
  { url, domains = [], org = caller.org }: Connecting,
): Promise<SharedRepository> {
  if (!caller.firstAdmin)
    throw new Refusal('FORBIDDEN', 'Only the first admin connects a shared repository.');
  return write(deps, caller, async ({ tx }) => {
    if (!(await tx.organisation.findUnique({ where: { id: org } }))) throw notFound('organisation', org);
    const connected = { url, domains, commit: null, pulledAt: null };
    return repositoryView(
      await tx.sharedRepository.upsert({ where: { org }, create: { org, ...connected }, update: connected }),
    );
  });
}

export function disconnectSharedRepository(deps: Store, caller: Caller): Promise<null> {
  const { org } = caller;
  return write(deps, caller, async ({ tx }) => {
    await tx.sharedRepository.deleteMany({ where: { org } });
    await tx.diagnosis.deleteMany({ where: { org, part: SHARED_PART } });
    return null;
  });
}
