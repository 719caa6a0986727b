import type { Rows } from '../../adapters/database/database.js';
import { firstStatus, mayReword } from '../../domain/memory/standing.js';
import type { Work } from '../store/write.js';
import type { Draft } from './draft.js';
import { addSources, independentSources, moreCitations } from './evidence.js';
import { reconcile } from './merge.js';
import { revise } from './revisions.js';
import { keptReach } from './wording.js';

/** Adds a draft's evidence to the memory that already says it, and brings that back from the archive. */
export async function confirm(work: Work, memory: Rows.Memory, draft: Draft): Promise<Rows.Memory> {
  const { actor, sourceType } = draft;
  let row = memory.status === 'archived' ? await revive(work, memory, draft) : memory;

  // The repository does not overrule a person who put its fact on trial.
  const outranks = [row.sourceType, row.judgedBy ?? row.sourceType].every((other) =>
    mayReword(sourceType, other),
  );
  const news = row.status === 'trial' || row.sourceType !== sourceType;
  if (firstStatus(sourceType) === 'proven' && outranks && news) {
    const reason = sourceType === 'person' ? 'A person said the same' : 'The repository says the same';
    const status = row.status === 'trial' ? 'proven' : row.status;
    row = await revise(
      work,
      row,
      { status, sourceType, judgedAt: work.now, judgedBy: sourceType },
      { actor, reason },
    );
  }

  const citations = draft.maintained ? undefined : moreCitations(row, sourceType, keptReach(draft).citations);
  const signature = row.signature ? undefined : draft.signature;
  if (citations || signature)
    row = await revise(work, row, { citations, signature }, { actor, reason: 'More evidence was cited' });
  return addSources(
    work,
    row,
    draft.firstHand ? draft.sources : await independentSources(work, row, draft.sources),
    actor,
  );
}

/** What was retired starts again. */
export async function revive(work: Work, memory: Rows.Memory, draft: Draft): Promise<Rows.Memory> {
  const status =
    memory.status === 'archived' ? await statusBefore(work, memory) : firstStatus(draft.sourceType);
  const change = {
    status,
    ...(memory.status === 'superseded' && { judgedAt: work.now }),
    judgedBy: null,
    mergedInto: null,
  };
  return reconcile(
    work,
    await revise(work, memory, change, { actor: draft.actor, reason: 'It was met again' }),
    draft,
  );
}

/** The status that a memory had when it was last delivered. Its check has not run since, so it is not enforced. */
export async function statusBefore({ tx }: Work, { id }: Rows.Memory): Promise<'trial' | 'proven'> {
  const last = await tx.revision.findFirst({
    where: { memoryId: id, status: { in: ['trial', 'proven', 'enforced'] } },
    orderBy: { number: 'desc' },
  });
  return !last || last.status === 'trial' ? 'trial' : 'proven';
}
