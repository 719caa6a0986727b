import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import type { ConversationEvent } from '../../domain/conversations/event.js';
import { CODING_AGENT, UNTITLED } from '../../domain/tasks/task.js';
import type { Ref } from '../../domain/workflow-contract.js';
import type { Deps } from '../store/deps.js';
import { enqueue } from '../store/outbox.js';
import { lockTask, newTaskColumns, requireOwnTask } from '../store/task-rows.js';
import type { Caller, Work } from '../store/write.js';
import { holdoutFor } from '../tasks/holdout.js';

export interface Conversation {
  task: Rows.Task;
  state: Rows.Conversation;
}

/** The conversation with this id, or the one whose subagent has it. */
export function findState(queries: Queries, { org, id }: Ref): Promise<Rows.Conversation | null> {
  return queries.conversation.findFirst({ where: { org, OR: [{ taskId: id }, { aliases: { has: id } }] } });
}

export function updateState(
  queries: Queries,
  { org, taskId }: Rows.Conversation,
  data: Prisma.ConversationUpdateInput,
): Promise<Rows.Conversation> {
  return queries.conversation.update({ where: { org_taskId: { org, taskId } }, data });
}

/** An event's conversation, locked. Any event but an ending begins one, since hooks may be set up midway. */
export async function lockConversation(
  deps: Pick<Deps, 'installation' | 'policy'>,
  work: Work,
  caller: Caller,
  event: ConversationEvent,
): Promise<Conversation | undefined> {
  const { org } = caller;
  const ref = { org, id: event.conversation };
  const [known] = await work.tx.$queryRaw<Rows.Task[]>`
    SELECT * FROM "Task" WHERE org = ${org} AND id = (
      SELECT "taskId" FROM "Conversation" WHERE org = ${org} AND ("taskId" = ${ref.id} OR aliases @> ARRAY[${ref.id}::text]) LIMIT 1
    ) FOR NO KEY UPDATE`;
  if (!known && (event.type === 'end' || event.type === 'turn-end')) return undefined;
  if (!known) await begin(deps, work, caller, event);
  const task = requireOwnTask(caller, known ?? (await lockTask(work.tx, ref)));
  // Read only now: an agent's calls run side by side, and another may have held the lock.
  const state = await work.tx.conversation.findUniqueOrThrow({
    where: { org_taskId: { org, taskId: task.id } },
  });
  return { task, state };
}

async function begin(
  deps: Pick<Deps, 'installation' | 'policy'>,
  work: Work,
  caller: Caller,
  { conversation: id, project }: ConversationEvent,
): Promise<void> {
  const { org } = caller;
  const columns = newTaskColumns(caller, {
    project,
    agentType: CODING_AGENT,
    title: UNTITLED,
    maxAttempts: null,
  });
  const draw = await holdoutFor(deps, work.tx, { org, id, agentType: CODING_AGENT });
  const { count } = await work.tx.task.createMany({
    data: { id, ...columns, ...draw, status: 'running', startedAt: work.now, lastActivityAt: work.now },
    skipDuplicates: true,
  });
  if (count > 0) await enqueue(work, { org, topic: 'task', subjectId: id });
  await work.tx.conversation.createMany({ data: { org, taskId: id }, skipDuplicates: true });
}
