import { runToEnd } from '../../cli/run-playbook.js';
import { withTemporaryServer } from '../../cli/service/temporary-server.js';
import type { Client } from '../../clients/typescript/index.js';
import type { Action } from '../../domain/actions/action.js';
import { batches } from '../../domain/tally.js';
import type { TaskRecord } from '../../domain/tasks/task-record.js';
import { meets, namesFix, type Pitfall, type TaskFile } from './keys.js';

/** A pitfall counts once this many earlier tasks of its project have met it. */
const EARLIER_TASKS = 3;
const BATCH = 100;

export interface Forewarning {
  /** By id. */
  pitfalls: Record<string, { counted: number; forewarned: number }>;
  /** In characters. */
  longestOpening: number;
}

/** Runs a file's tasks in order, with no model, reflecting after each. */
export function measureForewarning({ tasks, pitfalls }: TaskFile): Promise<Forewarning> {
  return withTemporaryServer(async (client) => {
    const scores = pitfalls.map((pitfall) => ({ pitfall, met: 0, counted: 0, forewarned: 0 }));
    let longestOpening = 0;
    for (const task of tasks) {
      const due = scores
        .filter(({ pitfall }) => pitfall.project === task.project)
        .map((score) => ({ score, at: firstMeeting(score.pitfall, task) }))
        .filter(({ score, at }) => at >= 0 && score.met++ >= EARLIER_TASKS);
      const { told, opening } = await run(client, task, Math.max(0, ...due.map(({ at }) => at)));
      longestOpening = Math.max(longestOpening, opening);
      for (const { score, at } of due) {
        score.counted += 1;
        if (told.some(({ after, text }) => after < at && namesFix(score.pitfall, text)))
          score.forewarned += 1;
      }
      await runToEnd(client, 'reflection');
    }
    const figures = scores.map(({ pitfall, counted, forewarned }) => [pitfall.id, { counted, forewarned }]);
    return { pitfalls: Object.fromEntries(figures), longestOpening };
  });
}

const firstMeeting = (pitfall: Pitfall, { actions }: TaskRecord): number =>
  actions.findIndex((action) => meets(pitfall, action));

/** A lesson in full, and the action in whose reply it came. The opening context comes after -1. */
interface Told {
  after: number;
  text: string;
}

/** Actions before `until` go one by one, as hooks send them. What the rest are told is too late to count. */
async function run(
  client: Client,
  task: TaskRecord,
  until: number,
): Promise<{ told: Told[]; opening: number }> {
  const { project, agentType, title, description, outcome, actions } = task;
  const { context, ...started } = await client.startTask({
    id: task.id,
    project,
    agentType,
    title,
    description,
  });
  const { id } = started.task;
  const told = context.items.flatMap(({ text }): Told[] => (text ? [{ after: -1, text }] : []));
  const record = async (some: Action[]): Promise<string[]> => {
    const sent = some.map((action) => ({ ...action, at: action.at?.toISOString() }));
    return (await client.recordActions({ id, actions: sent })).lessons.map(({ text }) => text);
  };
  for (const [after, action] of actions.slice(0, until).entries())
    told.push(...(await record([action])).map((text) => ({ after, text })));
  for (const rest of batches(actions.slice(until), BATCH)) await record(rest);
  await client.completeTask({ id, outcome });
  return { told, opening: context.text.length };
}
