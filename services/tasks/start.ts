import { newId } from '../../adapters/crypto.js';
import type { Context } from '../../domain/context/context.js';
import type { TaskStart } from '../../domain/contract/tasks.js';
import { Refusal } from '../../domain/errors.js';
import type { Task } from '../../domain/tasks/task.js';
import { lessonsInInstructions } from '../context/action-lessons.js';
import { recordDeliveries } from '../context/deliveries.js';
import { composeContext } from '../context/director.js';
import type { StoreWith } from '../store/deps.js';
import { enqueue } from '../store/outbox.js';
import { findOwnTask, findTask, newTaskColumns, taskView } from '../store/task-rows.js';
import { type Caller, write } from '../store/write.js';
import { holdoutFor } from './holdout.js';

/** Starting the same task again, as a client that lost the reply would, gives that task and its context. */
export async function startTask(
  deps: StoreWith<'installation'>,
  caller: Caller,
  request: TaskStart,
): Promise<{ task: Task; context: Context }> {
  const { id = newId('task') } = request;
  const whole = request.within ? await findOwnTask(deps.db.queries, caller, request.within) : undefined;
  const draw = await holdoutFor(
    deps,
    deps.db.queries,
    { org: caller.org, id, agentType: request.agentType },
    whole,
  );
  const columns = { ...newTaskColumns(caller, request), ...draw };
  const knownIds = await lessonsInInstructions(deps.db.queries, columns, request.instructions);
  const chosenAt = deps.now();
  const context = await composeContext(deps, caller, request, { id, ...columns });
  return write(deps, caller, async (work) => {
    const data = {
      id,
      ...columns,
      knownIds,
      status: 'running' as const,
      startedAt: work.now,
      lastActivityAt: work.now,
    };
    const [created] = await work.tx.task.createManyAndReturn({ data, skipDuplicates: true });
    const row = created ?? (await findTask(work.tx, data));
    if ((['user', 'project', 'agentType', 'title'] as const).some((field) => row[field] !== columns[field])) {
      throw new Refusal('TASK_EXISTS', `A different task already has the id ${JSON.stringify(id)}.`);
    }
    if (created) await enqueue(work, { org: caller.org, topic: 'task', subjectId: id });
    await recordDeliveries(
      { ...work, now: chosenAt },
      { org: caller.org, taskId: id },
      'context',
      context.items,
    );
    return { task: taskView(deps.installation, row), context };
  });
}
