import { ModelFailure } from '../../adapters/chat-model.js';
import type { Queries, Rows } from '../../adapters/database/database.js';
import type { Page } from '../../domain/playbooks.js';
import {
  DISTIL_INSTRUCTIONS,
  distilPrompt,
  type Evidence,
  failureEvidence,
  groundedLessons,
  journalEvidence,
  ModelLessons,
} from '../../domain/reflection/distillation.js';
import { agreedFix } from '../../domain/reflection/fix.js';
import { FailureObservation } from '../../domain/reflection/observation.js';
import { RECURRING_TASKS } from '../../domain/reflection/pitfalls.js';
import { agentTypeScope, projectScope } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import type { Deps } from '../deps.js';
import { clearDiagnosis, recordDiagnosis } from '../diagnoses.js';
import { askWithinBudget } from '../model-budget.js';
import { findTask, journalOf } from '../tasks/rows.js';
import { transact } from '../write.js';
import { settleHome } from './home.js';
import { learn } from './learn.js';
import { latestObservations } from './observations.js';

/** With these, prompt and answer together fit the 4,096 tokens that local servers allow by default. */
const PROMPT_CHARACTERS = 6_000;
const MOST_SIGNATURES = 6;
const EXAMPLES_EACH = 3;
const PENDING_READ = 200;

interface Batch {
  project: string;
  agentType: string;
  evidence: Evidence[];
  /** The observations that this batch disposes of, shown or not. */
  ids: number[];
}

/** Has the model word the lessons in one batch of observations. They stay pending unless it answers. */
export async function distilLessons(deps: Deps, org: string, signal?: AbortSignal): Promise<Page> {
  const { db, model } = deps;
  const batch = model && (await nextBatch(db.queries, org));
  if (!model || !batch) return { more: false, counts: {} };
  const { project, agentType, evidence } = batch;
  const where = { id: { in: batch.ids } };

  let reply: ModelLessons = { lessons: [] };
  if (evidence.length > 0) {
    try {
      const question = {
        instructions: DISTIL_INSTRUCTIONS,
        prompt: distilPrompt(evidence),
        schema: ModelLessons,
        signal,
      };
      reply = await askWithinBudget(deps, model, question);
      await clearDiagnosis(deps, org, 'model');
    } catch (error) {
      if (error instanceof ModelFailure) await recordDiagnosis(deps, org, 'model', error.message);
      await db.queries.observation.updateMany({ where, data: { distilTries: { increment: 1 } } });
      throw error;
    }
  }

  const lessons = groundedLessons(reply, evidence, project);
  return transact(deps, async (work) => {
    let distilled = 0;
    for (const { general, ...lesson } of lessons) {
      const where = { org, project, signature: lesson.signature, kind: 'failure' };
      const [first, ...rest] = await latestObservations(work.tx, where);
      const home = first
        ? await settleHome(work, [first, ...rest])
        : { scope: projectScope(project), relatedScopes: [] };
      const result = await learn(work, {
        ...lesson,
        ...(general ? { scope: agentTypeScope(agentType) } : home),
        org,
        relatedScopes: [...home.relatedScopes, projectScope(project), agentTypeScope(agentType)],
        sourceType: 'model',
        firstHand: true,
      });
      if (result !== 'refused') distilled += 1;
    }
    await work.tx.observation.updateMany({ where, data: { distilPending: false } });
    return { more: true, counts: { distilled, dropped: reply.lessons.length - distilled } };
  });
}

/** One project's least-tried observations, so that a batch on which the model chokes holds up no other. */
async function nextBatch(queries: Queries, org: string): Promise<Batch | undefined> {
  const orderBy = [{ distilTries: 'asc' as const }, { id: 'asc' as const }];
  const first = await queries.observation.findFirst({ where: { org, distilPending: true }, orderBy });
  if (!first) return undefined;
  const { project, agentType } = first;
  const pending = await queries.observation.findMany({
    where: { org, project, agentType, distilPending: true },
    orderBy,
    take: PENDING_READ,
  });

  const batch: Batch = { project, agentType, evidence: [], ids: [] };
  for (const signature of unique(pending.map((row) => row.signature))) {
    const rows = await queries.observation.findMany({
      where: { org, project, agentType, signature },
      orderBy: { id: 'desc' },
      take: PENDING_READ,
    });
    const evidence = [...batch.evidence, ...(await evidenceIn(queries, rows))];
    const full =
      distilPrompt(evidence).length > PROMPT_CHARACTERS ||
      unique(evidence.map((item) => item.signature)).length > MOST_SIGNATURES;
    if (full && batch.evidence.length > 0) break;
    batch.evidence = evidence;
    batch.ids.push(...[...pending, ...rows].filter((row) => row.signature === signature).map(({ id }) => id));
  }
  return batch;
}

/** The best examples of one signature. A failure seen once, with no fix, is not worth a model's time. */
async function evidenceIn(queries: Queries, rows: Rows.Observation[]): Promise<Evidence[]> {
  const [first] = rows;
  if (first?.kind === 'journal') {
    const task = await findTask(queries, { org: first.org, id: first.taskId });
    return [journalEvidence(task.id, first.signature, task.title, await journalOf(queries, task))];
  }
  const failures = rows.map((row) => ({ row, detail: FailureObservation.parse(row.detail) }));
  const fixed = failures.filter(({ detail }) => detail.remedies.some(({ sure }) => sure));
  const recurs = failures.length >= RECURRING_TASKS && failures[0]?.detail.cause !== 'code';
  if (fixed.length === 0 && !recurs) return [];
  const agreed = agreedFix(failures.map(({ detail }) => detail));
  return unique([...fixed, ...failures])
    .slice(0, EXAMPLES_EACH)
    .map(({ row, detail }) => failureEvidence(row.taskId, row.signature, detail, agreed));
}
