import type { Rows } from '../../adapters/database/database.js';
import { isAboutPerson } from '../../domain/corrections/classifier.js';
import { confirmation } from '../../domain/corrections/notices.js';
import {
  FIND_INSTRUCTIONS,
  Findings,
  type FoundCorrections,
  findPrompt,
  groundedFindings,
  type PastPrompt,
} from '../../domain/corrections/past.js';
import { replaces } from '../../domain/corrections/replacement.js';
import { Refusal } from '../../domain/errors.js';
import { userScope } from '../../domain/scopes.js';
import { redact } from '../../domain/text/redact.js';
import { later, SECOND } from '../../domain/time.js';
import { isLive } from '../memory/read.js';
import { rememberOne, replacedBy } from '../memory/remember.js';
import type { Store, StoreWith } from '../store/deps.js';
import { askWithinBudget, ModelFailure } from '../store/model-budget.js';
import { taskKey } from '../store/task-rows.js';
import { type Caller, transact } from '../store/write.js';
import { mayInstruct } from './candidates.js';

/** No hook is waiting, so the embedder may take its time to load. */
const EMBEDDER_WAIT_MS = 10 * SECOND;

type Prompt = PastPrompt & { task: Rows.Task };

/**
 * Keeps the instructions in prompts of the caller's imported conversations, given oldest first. The model is asked
 * within the request and not by a workflow, since a workflow could only read prompts that had been stored.
 */
export async function importCorrections(
  deps: StoreWith<'model'>,
  { idempotency: _, ...caller }: Caller,
  given: PastPrompt[],
): Promise<FoundCorrections> {
  const tasks = await deps.db.queries.task.findMany({
    where: {
      org: caller.org,
      user: caller.user,
      imported: true,
      id: { in: given.map(({ taskId }) => taskId) },
    },
  });
  const prompts = given.flatMap((prompt) => {
    const task = tasks.find(({ id }) => id === prompt.taskId);
    return task ? [{ ...prompt, task }] : [];
  });
  const unread = prompts.filter(({ task, position, sentences }) => sentences && position > task.promptsRead);
  const { found, problem } = await askModel(deps, unread);

  const kept: FoundCorrections['kept'] = [];
  for (const prompt of prompts) {
    const stated = prompt.statements.flatMap((statement) =>
      statement.type === 'remember' ? [statement] : [],
    );
    const judged = (found?.get(prompt) ?? []).map((text) => ({ text, everywhere: isAboutPerson(text) }));
    for (const instruction of [...stated, ...judged])
      kept.push(...(await keep(deps, caller, prompt, instruction)));
  }
  for (const { task, position } of found ? unread : [])
    await deps.db.queries.task.update({ where: taskKey(task), data: { promptsRead: position } });
  return { kept, problem };
}

/** `found` is absent where there is no model, or it failed. */
async function askModel(
  deps: StoreWith<'model'>,
  prompts: Prompt[],
): Promise<{ found?: Map<Prompt, string[]>; problem?: string }> {
  const { model } = deps;
  if (!model) return {};
  const likely: Prompt[] = [];
  for (const prompt of prompts)
    if (await mayInstruct(deps, prompt.sentences ?? [], EMBEDDER_WAIT_MS)) likely.push(prompt);
  if (likely.length === 0) return { found: new Map() };

  const texts = likely.map(({ sentences = [] }) => redact(sentences.join(' ')));
  try {
    const findings = await askWithinBudget(deps, model, {
      instructions: FIND_INSTRUCTIONS,
      prompt: findPrompt(texts, model.promptCharacters),
      schema: Findings,
    });
    const grounded = groundedFindings(findings, texts);
    return { found: new Map(likely.map((prompt, i) => [prompt, grounded[i] ?? []])) };
  } catch (error) {
    if (error instanceof ModelFailure) return { problem: error.message };
    throw error;
  }
}

/** Old words never displace newer ones, nor bring back what their author has retired or forgotten. */
async function keep(
  deps: Store,
  caller: Caller,
  { task, position, at = later(task.startedAt, position) }: Prompt,
  { text, everywhere }: { text: string; everywhere: boolean },
): Promise<FoundCorrections['kept']> {
  const place = { kind: 'preference' as const, scope: userScope(caller.user) };
  const project = everywhere ? undefined : task.project;
  return transact(deps, async (work) => {
    const known = await work.tx.memory.findMany({
      where: { org: caller.org, ...place, project: project ?? null, status: { not: 'forgotten' } },
    });
    const outranks = (other: Rows.Memory): boolean =>
      other.createdAt >= at ? replaces(other.text, text) : isRetired(other) && other.text === text;
    if (known.some(outranks)) return [];

    const { memory } = await rememberOne(work, caller, {
      ...place,
      project,
      text,
      taskId: task.id,
      latestWord: true,
    });
    if (known.some(({ id }) => id === memory.id)) return [];
    await work.tx.memory.update({ where: { id: memory.id }, data: { createdAt: at } });
    const notice = confirmation(memory, await replacedBy(work.tx, caller.org, memory), task.project);
    return [{ id: memory.id, notice }];
  }).catch((error: unknown) => {
    if (error instanceof Refusal) return [];
    throw error;
  });
}

const isRetired = (memory: Rows.Memory): boolean => !isLive(memory) && memory.judgedBy === 'person';
