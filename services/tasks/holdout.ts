import { sha256 } from '../../adapters/crypto.js';
import type { Queries, Rows } from '../../adapters/database/database.js';
import { type Diagnostic, signaturesOf } from '../../domain/actions/diagnostics.js';
import { scopesFor } from '../../domain/scopes.js';
import { LIVE } from '../memory/read.js';
import type { Deps } from '../store/deps.js';

/** Where a task stands in the experiment. With no share, it is no trial. */
export type Draw = Pick<Rows.Task, 'holdoutShare' | 'heldOut' | 'wholeId'>;

const OUTSIDE: Draw = { holdoutShare: null, heldOut: false, wholeId: null };

/** A new task's lot comes from a hash, so racing starts agree. One that has started keeps its own, whatever the setting. */
export async function holdoutFor(
  { policy, installation }: Pick<Deps, 'installation' | 'policy'>,
  queries: Queries,
  { org, id, agentType }: Pick<Rows.Task, 'org' | 'id' | 'agentType'>,
  whole?: Rows.Task,
): Promise<Draw> {
  const drawn = await queries.task.findUnique({
    where: { org_id: { org, id } },
    select: { holdoutShare: true, heldOut: true, wholeId: true },
  });
  if (drawn) return drawn;
  if (!whole && policy.holdout === 0) return OUTSIDE;
  if (await queries.agentType.findFirst({ where: { org, name: agentType, holdoutExempt: true } }))
    return OUTSIDE;
  // One agent hears both, so a part is no trial of its own.
  if (whole) return { holdoutShare: null, heldOut: whole.heldOut, wholeId: whole.wholeId ?? whole.id };
  const lot = Number.parseInt(sha256(JSON.stringify([installation, org, id])).slice(0, 8), 16) / 2 ** 32;
  return { holdoutShare: policy.holdout, heldOut: lot < policy.holdout, wholeId: null };
}

/** How many of these actions failed in a way that has a lesson, whether or not this task may have it. Counted now, since actions expire. */
export async function countKnownErrors(
  queries: Queries,
  task: Rows.Task,
  actions: { diagnostics: Diagnostic[] }[],
): Promise<number> {
  const failures = actions.filter(({ diagnostics }) => diagnostics.length > 0);
  if ((task.holdoutShare === null && task.wholeId === null) || failures.length === 0) return 0;
  const lessons = await queries.memory.findMany({
    select: { signature: true },
    where: {
      org: task.org,
      scope: { in: scopesFor(task) },
      signature: { not: null },
      createdAt: { lte: task.startedAt },
      ...LIVE,
    },
  });
  const known = new Set(lessons.map(({ signature }) => signature));
  return failures.filter(({ diagnostics }) =>
    diagnostics.flatMap(signaturesOf).some((signature) => known.has(signature)),
  ).length;
}
