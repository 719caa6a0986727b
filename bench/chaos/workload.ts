import type { PlaybookName } from '../../domain/playbooks.js';
import { waitFor } from '../patience.js';
import { unlessRefused } from './caller.js';
import { type Dice, diceFor } from './dice.js';
import { decide, leaveTask, stumble, type Team, workTask } from './tasks.js';

const AGENTS = 8;
/** One task in this many first has a lesson learned and forgotten. */
const FORGET_EVERY = 100;

export interface Shift {
  seed: number;
  from: number;
  to: number;
  before(task: number): Promise<void>;
}

/** Runs the numbered tasks, several at a time. */
async function inTurns({ seed, from, to, before }: Shift, work: (dice: Dice, task: number) => Promise<void>) {
  let [next, turn] = [from, Promise.resolve()];
  const agent = async (): Promise<void> => {
    for (let task = next++; task < to; task = next++) {
      const mine = task;
      turn = turn.then(() => before(mine));
      await turn;
      await work(diceFor(seed, 'task', task), task);
    }
  };
  await Promise.all(Array.from({ length: AGENTS }, agent));
}

/** Ends when Temporal has heard of them all, and so has their timeouts. */
export async function leaveTasks(team: Team, shift: Shift): Promise<void> {
  await inTurns(shift, (dice) => leaveTask(team, dice));
  await waitFor('the outbox', async () => {
    const { outbox } = (await team.reviewer((api) => api.getHealth())).health;
    return outbox.backlog + outbox.parked === 0;
  });
}

/** Agents outrun Temporal. So each stretch waits for the last one's reflection, which queued behind its workflows. */
export function workTasks(team: Team, shift: Shift): Promise<void> {
  const forgets = (task: number): boolean => (task - shift.from) % FORGET_EVERY === 0;
  let forgetting = Promise.resolve();
  async function before(task: number): Promise<void> {
    if (forgets(task)) await forgetting;
    await shift.before(task);
  }
  return inTurns({ ...shift, before }, (dice, task) => {
    if (!forgets(task)) return workTask(team, dice);
    forgetting = forgetLesson(team, dice);
    return forgetting;
  });
}

/** Has reflection draw a lesson, forgets it, and gives it every reason to return. */
async function forgetLesson(team: Team, dice: Dice): Promise<void> {
  const { agent, reviewer, ledger } = team;
  const [project, tool] = [`lab-${dice.word()}`, dice.word()];
  const actions = stumble(tool, `npx ${tool}`);
  const importTasks = async (numbers: number[]): Promise<void> => {
    const record = { project, agentType: 'coding', title: 'Run the tests', outcome: 'succeeded', actions };
    const tasks = numbers.map((number) => ({ ...record, id: `${project}-${number}` }));
    await agent((api, key) => api.importTasks({ tasks }, key));
    for (const { id } of tasks.filter(({ id }) => !ledger.endings.has(id))) {
      const stored = actions.map(({ input }, position) => `action ${id} ${position} ${input}`);
      ledger.facts.push(`task ${id} ${actions.length} 0`, `result ${id}`, ...stored);
      ledger.endings.set(id, { status: 'done', workflowId: null });
    }
  };

  await importTasks([1, 2, 3]);
  await runPlaybook(team, 'reflection');
  const { memories } = await reviewer((api) => api.listMemories({ scope: `project:${project}` }));
  const [lesson] = memories;
  if (!lesson?.text.includes(tool) || memories.length > 1)
    throw new Error(`Reflection drew ${memories.length} lessons in ${project}, and should have drawn one.`);
  const purge = String(dice.chance(0.5));
  await reviewer((api, key) => api.forgetMemory({ id: lesson.id, purge }, key));
  ledger.facts.push(`tombstone ${lesson.id}`);
  ledger.forgotten.push(tool);

  await importTasks([1, 2, 3, 4, 5, 6]);
  await workTask(team, dice, project, actions);
  const again = { scope: lesson.scope, text: lesson.text };
  await unlessRefused(
    'FORGOTTEN',
    agent((api, key) => api.remember(again, key)),
  );
}

/** A run that an outage fails leaves its work for the next. */
async function runPlaybook({ reviewer }: Team, name: PlaybookName): Promise<void> {
  await waitFor(`a ${name} run that succeeds`, async () => {
    const { id } = (await reviewer((api, key) => api.runPlaybook({ name }, key))).run;
    const { status, error } = await waitFor(`the run ${id}`, async () => {
      const { run } = await reviewer((api) => api.getRun({ id }));
      return run.endedAt !== null && run;
    });
    return status === 'succeeded' && error === null;
  });
}

/** Once all tasks have ended: the last playbooks, and a decision on what they and the self-improver proposed. */
export async function wrapUp(team: Team): Promise<void> {
  for (const name of ['reflection', 'log-analysis', 'project-summaries', 'audit'] as const)
    await runPlaybook(team, name);
  let cursor: string | undefined;
  do {
    const page = await team.reviewer((api) => api.listProposals({ status: 'pending', cursor }));
    const undecided = page.proposals.filter(({ id }) => !team.ledger.endings.has(id));
    await Promise.all(undecided.map((proposal) => decide(team, proposal, false)));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}
