import type { ChatModel } from '../../adapters/chat-model.js';
import type { Queries, Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { withoutIdentifiers } from '../../domain/learning/journal-lesson.js';
import { LIMITS } from '../../domain/limits.js';
import type { Counts, Page } from '../../domain/playbooks.js';
import {
  groundedRule,
  IMPROVE_INSTRUCTIONS,
  improvePrompt,
  ModelRule,
} from '../../domain/rules/model-rule.js';
import { ruleFromRemark } from '../../domain/rules/remarks.js';
import { stepToLearnIn } from '../../domain/rules/step.js';
import { addCounts } from '../../domain/tally.js';
import { clip } from '../../domain/text/clip.js';
import type { Deps, Store, StoreWith } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';
import { askWithinBudget, ModelFailure } from '../store/model-budget.js';
import { guardItems } from '../store/set-aside.js';
import { transact, type Work } from '../store/write.js';
import { remarkAt, type Said } from './cues.js';
import { bindingsOf } from './steps.js';
import { type Submission, submit } from './submit.js';

const PAGE = 50;

/** The Temporal run in which the self-improver works. */
export interface ImproverRun {
  workflowId: string;
  runId: string;
  signal?: AbortSignal;
}

/** A playbook's run is known by our id for it, and any other by Temporal's. */
export async function sourceOfRun(queries: Queries, { workflowId, runId }: ImproverRun): Promise<string> {
  return `self-improver:${(await queries.run.findUnique({ where: { workflowId } }))?.id ?? runId}`;
}

/** Submits a machine's proposal. One that a person has forgotten is dropped. */
export async function suggest(
  deps: Pick<Deps, 'policy'>,
  work: Work,
  submission: Submission,
): Promise<Counts> {
  try {
    const { status } = await submit(deps, work, submission);
    return status === 'pending' ? { rulesSuggested: 1 } : {};
  } catch (error) {
    if (error instanceof Refusal && error.code === 'FORGOTTEN') return {};
    throw error;
  }
}

/** Reads a page of what was said about tasks, and proposes the rules that it asks for. */
export async function suggestRules(deps: StoreWith<'model'>, org: string, run: ImproverRun): Promise<Page> {
  const take = deps.model ? 1 : PAGE;
  const guard = await guardItems(deps, { org, kind: 'feedback' });
  const cues = await deps.db.queries.cue.findMany({
    where: { org, ref: { notIn: guard.skipped } },
    orderBy: { arrival: 'asc' },
    take,
  });
  let counts: Counts = {};
  const read = async (cue: Rows.Cue): Promise<void> => {
    const submission = await submissionFor(deps, cue, run);
    const added = await transact(deps, async (work) => {
      // Reflection and `selfImprover` may both have read it. Only one of them deletes it.
      const { count } = await work.tx.cue.deleteMany({ where: { org, type: cue.type, ref: cue.ref } });
      return submission && count > 0 ? suggest(deps, work, submission) : {};
    });
    counts = addCounts(counts, added);
  };
  for (const cue of cues) await guard.one(cue.ref, () => read(cue));
  return { more: cues.length === take, counts };
}

async function submissionFor(
  deps: StoreWith<'model'>,
  cue: Rows.Cue,
  run: ImproverRun,
): Promise<Submission | undefined> {
  const { queries } = deps.db;
  const { org, ref, taskId } = cue;
  const task = await queries.task.findUnique({ where: { org_id: { org, id: taskId } } });
  const remark = task && (await remarkAt(queries, cue, task));
  if (!task || !remark) return undefined;

  const step = stepToLearnIn(await bindingsOf(queries, org), task);
  // A step that people named is theirs to keep general. One for a whole agent type must not carry a project's ways.
  const project = step === task.agentType ? task.project : undefined;
  const text = deps.model
    ? await askModel(deps, deps.model, task, remark, run.signal)
    : ruleFromRemark(remark);
  if (!text) return undefined;

  const { type, author, byPerson } = remark;
  return {
    ...{ org, step, project, agentType: task.agentType },
    text: clip(withoutIdentifiers(text, taskId), LIMITS.ruleCharacters),
    proposer: 'self-improver',
    // What an agent's token calls feedback is only the agent's word.
    origin: byPerson ? 'feedback' : 'self-improver',
    source: byPerson && type === 'feedback' ? `feedback:${ref}` : await sourceOfRun(queries, run),
    evidence: [{ type, ref, taskId, author, byPerson }],
  };
}

/** Where the model fails, strays or sees no rule, the plain wording stands in, so that no feedback waits on it. */
async function askModel(
  deps: Store,
  model: ChatModel,
  { org, title }: Rows.Task,
  remark: Said,
  signal?: AbortSignal,
): Promise<string | undefined> {
  try {
    const answer = await askWithinBudget(deps, model, {
      instructions: IMPROVE_INSTRUCTIONS,
      prompt: improvePrompt(title, remark, model.promptCharacters),
      schema: ModelRule,
      signal,
    });
    await clearDiagnosis(deps, org, 'model');
    return groundedRule(answer, title, remark) ?? ruleFromRemark(remark);
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof ModelFailure)) throw error;
    await recordDiagnosis(deps, org, 'model', error.message);
    return ruleFromRemark(remark);
  }
}
