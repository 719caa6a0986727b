import type { ChatModel } from '../../adapters/chat-model.js';
import { lock, type Rows } from '../../adapters/database/database.js';
import { describe, groundedRemark, ModelRemark, REMARK_INSTRUCTIONS } from '../../domain/logs/wording.js';
import type { Page } from '../../domain/playbooks.js';
import type { Store, StoreWith } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';
import { askWithinBudget, ModelFailure } from '../store/model-budget.js';
import { guardItems } from '../store/set-aside.js';
import { transact } from '../store/write.js';
import { anomalyOf, forgottenIds, remember } from './findings.js';

/** Has the model explain one current finding. It is asked once: later numbers go in beside the same remark. */
export async function wordFindings(
  deps: StoreWith<'model'>,
  org: string,
  signal?: AbortSignal,
): Promise<Page> {
  const { db, model } = deps;
  if (!model) return { more: false, counts: {} };
  const guard = await guardItems(deps, { org, kind: 'finding' });
  const where = {
    org,
    id: { notIn: guard.skipped },
    wordingPending: true,
    memoryId: { notIn: await forgottenIds(db.queries, org) },
  };
  const finding = await db.queries.logFinding.findFirst({ where, orderBy: { createdAt: 'desc' } });
  if (!finding) return { more: false, counts: {} };
  return (
    (await guard.one(finding.id, () => word(deps, model, finding, signal))) ?? { more: true, counts: {} }
  );
}

async function word(
  deps: Store,
  model: ChatModel,
  finding: Rows.LogFinding,
  signal?: AbortSignal,
): Promise<Page> {
  const { org } = finding;
  const facts = describe(finding.source, anomalyOf(finding));
  const reply = await askWithinBudget(deps, model, {
    instructions: REMARK_INSTRUCTIONS,
    prompt: JSON.stringify({ finding: facts }),
    schema: ModelRemark,
    signal,
  }).catch(async (error: unknown) => {
    if (error instanceof ModelFailure) await recordDiagnosis(deps, org, 'model', error.message);
    throw error;
  });
  await clearDiagnosis(deps, org, 'model');

  const remark = groundedRemark(reply.remark, facts);
  return transact(deps, async (work) => {
    await lock(work.tx, 'findings', org);
    const [row] = await work.tx.logFinding.updateManyAndReturn({
      where: { id: finding.id, wordingPending: true },
      data: { remark, wordingPending: false },
    });
    if (row && remark) await remember(work, org, row.source, anomalyOf(row), remark);
    return { more: true, counts: { [remark ? 'worded' : 'dropped']: 1 } };
  });
}
