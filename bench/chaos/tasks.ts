// What agents and a reviewer do. Nothing carries an id of its own, so only its idempotency key can keep a write single.

import type { Proposal } from '../../domain/rules/proposal.js';
import { AWKWARD_TEXTS } from '../awkward-text.js';
import { type Call, unlessRefused } from './caller.js';
import type { Dice } from './dice.js';
import { AWKWARD_MARK, type Ledger, LOG_SOURCE } from './ledger.js';

export interface Team {
  agent: Call;
  reviewer: Call;
  ledger: Ledger;
}

const PROJECTS = 10;
const STEPS = 20;
const AWKWARD_SHARE = 0.3;

/** A failure and its fix, from which reflection draws a lesson. */
export function stumble(missing: string, fix: string) {
  return [
    {
      tool: 'bash',
      input: `${missing} test`,
      ok: false,
      exitCode: 127,
      output: `sh: 1: ${missing}: not found`,
    },
    { tool: 'bash', input: `${fix} test`, ok: true },
  ];
}

const awkward = (dice: Dice): string => (dice.chance(AWKWARD_SHARE) ? dice.pick(AWKWARD_TEXTS) : '');

/** A failure that goes away, with awkward text in its command and in its error. */
function awkwardEpisode(dice: Dice) {
  const text = dice.pick(AWKWARD_TEXTS);
  const input = `make ${dice.word()}${AWKWARD_MARK}${text} all`;
  return [
    { tool: 'bash', input, ok: false, exitCode: 1, output: `error: cannot open ${text}` },
    { tool: 'bash', input, ok: true },
  ];
}

async function open({ agent, ledger }: Team, dice: Dice, project: string, first = stumble('yarn', 'pnpm')) {
  const start = {
    project,
    agentType: 'coding',
    title: `Mend ${dice.word()} ${awkward(dice)}`,
    maxAttempts: 2,
  };
  const { id, workflowId } = (await agent((api, key) => api.startTask(start, key))).task;
  const batches: { tool: string; input: string; ok: boolean; output?: string }[][] = [
    first,
    [{ tool: 'bash', input: `git show ${dice.word()}`, ok: true, output: awkward(dice) }],
  ];
  if (dice.chance(AWKWARD_SHARE)) batches.push(awkwardEpisode(dice));
  for (const actions of batches) await agent((api, key) => api.recordActions({ id, actions }, key));
  const inputs = batches
    .flat()
    .map(({ input }, position) => `action ${id} ${position} ${input.split(AWKWARD_MARK)[0]}`);
  ledger.facts.push(...inputs);

  let attempts = 0;
  return {
    id,
    async attempt(passed: boolean): Promise<void> {
      const [tried, lesson] = [`Rebuild ${dice.word()}`, `The cache of ${dice.word()} hides stale imports`];
      const result = `It ran ${awkward(dice)}`;
      await agent((api, key) => api.recordAttempt({ id, tried, result, lesson, passed }, key));
      ledger.facts.push(`attempt ${id} ${++attempts} ${tried}`);
    },
    endsAs(status: string): void {
      ledger.facts.push(`task ${id} ${inputs.length} ${attempts}`, `result ${id}`);
      ledger.endings.set(id, { status, workflowId });
    },
  };
}

/** A task that its agent brings to an end, in a project of its own or one of the usual. */
export async function workTask(
  team: Team,
  dice: Dice,
  project = `shop-${dice.below(PROJECTS)}`,
  actions?: ReturnType<typeof stumble>,
): Promise<void> {
  const { agent, reviewer, ledger } = team;
  const { id, attempt, endsAs } = await open(team, dice, project, actions);
  await attempt(false);
  if (dice.chance(0.2)) {
    if (dice.chance(0.5)) await attempt(false);
    else await agent((api, key) => api.reportStuck({ id, reason: 'No new idea' }, key));
    const text = `Look at ${dice.word()}`;
    await reviewer((api, key) => api.giveGuidance({ id, text }, key));
    ledger.facts.push(`guidance ${id} ${text}`);
  }
  await note(team, dice, project, id);
  if (dice.chance(0.2)) await log(team, dice, id);
  if (dice.chance(0.2)) await decide(team, await propose(team, dice, id), dice.chance(0.6));

  if (dice.chance(0.1)) {
    await agent((api, key) => api.cancelTask({ id }, key));
    return endsAs('cancelled');
  }
  const passed = dice.chance(0.8);
  await attempt(passed);
  await agent((api, key) => api.completeTask({ id, outcome: passed ? 'succeeded' : 'failed' }, key));
  endsAs('done');
  if (dice.chance(0.1)) {
    const text = `Always read ${dice.word()} and ${dice.word()} first.`;
    await reviewer((api, key) => api.giveFeedback({ id, verdict: 'rejected', text }, key));
    ledger.facts.push(`feedback ${id} ${text}`);
  }
}

/** A task, and perhaps a proposal, that no one comes back to. Only Temporal's timers can end them. */
export async function leaveTask(team: Team, dice: Dice): Promise<void> {
  const { id, endsAs } = await open(team, dice, `shop-${dice.below(PROJECTS)}`);
  endsAs('abandoned');
  if (dice.chance(0.5)) {
    const stuck = team.agent((api, key) => api.reportStuck({ id, reason: 'No new idea' }, key));
    await unlessRefused('TASK_ENDED', stuck); // An outage may have outlasted the idle timeout.
  }
  if (dice.chance(0.3)) {
    const proposal = await propose(team, dice, id);
    team.ledger.endings.set(proposal.id, { status: 'expired', workflowId: proposal.workflowId });
  }
}

async function note(team: Team, dice: Dice, project: string, taskId: string): Promise<void> {
  const { agent, reviewer, ledger } = team;
  const [service, queue, job] = [dice.word(), dice.word(), dice.word()];
  const remember = (text: string) =>
    agent((api, key) => api.remember({ scope: `project:${project}`, text, taskId }, key));
  const text = `Restart ${service} and ${queue} before the ${job} job`;
  const { id } = (await remember(text)).memory;
  if (!dice.chance(0.2)) return void ledger.facts.push(`memory ${id} 1 ${text}`);

  const purge = String(dice.chance(0.5));
  await reviewer((api, key) => api.forgetMemory({ id, purge }, key));
  ledger.facts.push(`tombstone ${id}`);
  ledger.forgotten.push(service);
  for (const again of [text, `Before the ${job} job, restart ${service} and ${queue}.`])
    await unlessRefused('FORGOTTEN', remember(again));
}

async function log({ agent, ledger }: Team, dice: Dice, taskId: string): Promise<void> {
  const message = `Opened ${dice.word()}`;
  const records = [
    { message: `${message}${AWKWARD_MARK}${dice.pick(AWKWARD_TEXTS)} end`, level: 'error', taskId },
  ];
  await agent((api, key) => api.sendLogs({ source: LOG_SOURCE, records }, key));
  ledger.facts.push(`log ${taskId} ${message}`);
}

async function propose({ agent, ledger }: Team, dice: Dice, taskId: string): Promise<Proposal> {
  const step = `step-${dice.below(STEPS)}`;
  const text = `Check ${dice.word()} against ${dice.word()} and ${dice.word()}.`;
  const { proposal } = await agent((api, key) => api.propose({ step, text, taskId }, key));
  ledger.facts.push(`proposal ${proposal.id} ${text}`);
  return proposal;
}

export async function decide(
  { reviewer, ledger }: Team,
  proposal: Proposal,
  approve: boolean,
): Promise<void> {
  const { id, text, workflowId } = proposal;
  const decision = approve ? 'approve' : 'reject';
  await reviewer((api, key) => api.review({ id, decision }, key));
  ledger.facts.push(`review ${id} ${decision}`, ...(approve ? [`rule ${text}`] : []));
  ledger.endings.set(id, { status: approve ? 'approved' : 'rejected', workflowId });
}
