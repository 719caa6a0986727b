import { historyToJSON } from '@temporalio/common/proto-utils';
import { expect } from 'vitest';
import { openChatModel } from '../../../adapters/chat-model.js';
import { startTemporal } from '../../../bench/chaos/temporal.js';
import { SIGNALS, workflowId } from '../../../domain/workflow-contract.js';
import { newOrganisation } from '../../support/fixtures.js';
import { diskErrors, steady } from '../../support/logs.js';
import { attempt, pnpmTask, SHOP, times } from '../../support/records.js';
import { bareRepository } from '../../support/repository.js';
import { scratchFolder } from '../../support/scratch.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import { startSystem } from '../../support/system.js';

const BRIEF = { remindEveryMs: 1_000, giveUpAfterMs: 3_000 };

/** The histories of each workflow's main branches as JSON, by name. */
export async function recordHistories() {
  return [
    ...(await record([], [tasks, proposals, playbooks])),
    ...(await record(['--dynamic-config-value', 'limit.historyCount.suggestContinueAsNew=9'], [continuing])),
  ];
}

async function record(extraArgs, scenes) {
  const temporal = await startTemporal(scratchFolder(), extraArgs);
  const system = await startSystem(
    { LESSONLOOP_PUBLIC_URL: 'https://lessonloop.example' },
    { temporalAddress: temporal.address },
  );
  const model = await startScriptedModel();
  const histories = [];
  try {
    for (const scene of scenes) {
      const org = await newOrganisation(system);
      await scene({ ...stage(system, org, model, histories), ...org });
    }
    return histories;
  } finally {
    await Promise.all([system.stop(), model.stop()]);
    await temporal.stop();
  }
}

function stage({ deps, temporal: { workflow }, withoutWorker }, org, model, histories) {
  const runOf = (id, runId) =>
    workflow
      .getHandle(id, runId)
      .describe()
      .catch(() => undefined);
  const save = async (name, id, runId) =>
    histories.push([name, anonymous(await workflow.getHandle(id, runId).fetchHistory())]);
  const ended = (id) =>
    expect.poll(async () => (await runOf(id))?.status.name).toMatch(/COMPLETED|FAILED|CANCELLED/);
  /** Runs `work` with `changes` made to `object`. */
  async function having(object, changes, work) {
    const before = Object.fromEntries(Object.keys(changes).map((name) => [name, object[name]]));
    Object.assign(object, changes);
    await work();
    Object.assign(object, before);
  }

  return {
    deps,
    workflow,
    withoutWorker,
    idOf: (topic, id) => workflowId(deps.installation, org.name, topic, id),
    withPolicy: (policy, work) => having(deps.policy, policy, work),
    withWebhook: (work) => having(deps, { webhook: { send: async () => {} } }, work),
    withModel(reply, work) {
      model.reply = () => reply;
      return having(deps, { model: openChatModel({ name: 'scripted', baseUrl: model.url }) }, work);
    },
    /** Waits until the workflow itself has loaded that status. */
    shows: (id, status) =>
      expect.poll(() => workflow.getHandle(id).query('status')).toMatchObject({ status }),
    saveOpen: save,
    async saveEnded(name, id) {
      await ended(id);
      await save(name, id);
    },
    /** A run that continued as new, and the next one. */
    async saveContinued(name, id) {
      await ended(id);
      const query = `WorkflowId = '${id}' AND ExecutionStatus = 'ContinuedAsNew'`;
      const continued = async () => (await workflow.list({ query })[Symbol.asyncIterator]().next()).value;
      await expect
        .poll(continued, { message: `${name} did not continue as new`, timeout: 10_000 })
        .toBeDefined();
      const { runId } = await continued();
      const { events } = await workflow.getHandle(id, runId).fetchHistory();
      await save(`${name}-continued-as-new`, id, runId);
      await save(
        `${name}-resumed`,
        id,
        events.at(-1).workflowExecutionContinuedAsNewEventAttributes.newExecutionRunId,
      );
    },
  };
}

/** Without the names of processes, hosts and files, none of which a replay reads. */
function anonymous(history) {
  return JSON.stringify(JSON.parse(historyToJSON(history)), (name, value) => {
    if (name === 'identity') return 'lessonloop';
    if (name === 'stackTrace') return undefined;
    return value?.kind === 'TASK_QUEUE_KIND_STICKY' ? { ...value, name: 'sticky' } : value;
  });
}

async function tasks({ agent, reviewer, workflow, idOf, withPolicy, shows, saveOpen, saveEnded }) {
  async function start(stuck) {
    const { task } = await agent.startTask(SHOP);
    await shows(task.workflowId, 'running');
    if (stuck) await agent.reportStuck({ id: task.id, reason: 'No new idea' });
    return task;
  }

  const { id, workflowId } = await start();
  await saveOpen('task-running', workflowId);
  await agent.recordAttempt({ id, ...attempt('Rounded each line', { lesson: 'Prices are integer cents' }) });
  await agent.reportStuck({ id, reason: 'No new idea' });
  await shows(workflowId, 'needs-human');
  await saveOpen('task-waiting', workflowId);
  await reviewer.giveGuidance({ id, text: 'Look at the discount' });
  await shows(workflowId, 'running');
  await agent.recordAttempt({ id, ...attempt('Applied the discount before tax', { passed: true }) });
  await agent.completeTask({ id, outcome: 'succeeded' });
  await saveEnded('task-guided', workflowId);
  await saveEnded('outcome', idOf('outcome', id));

  const cancelled = await start();
  await agent.cancelTask({ id: cancelled.id });
  await saveEnded('task-cancelled', cancelled.workflowId);
  const stopped = await start(true);
  await shows(stopped.workflowId, 'needs-human');
  for (const typed of [null, 'Look at the tax'])
    await workflow.getHandle(stopped.workflowId).signal('guidance', typed);
  await shows(stopped.workflowId, 'running');
  await workflow.getHandle(stopped.workflowId).cancel();
  await saveEnded('task-guided-and-cancelled-by-an-operator', stopped.workflowId);
  await withPolicy({ idleMs: 3_000 }, async () =>
    saveEnded('task-idle', (await agent.startTask(SHOP)).task.workflowId),
  );
  await withPolicy({ patience: BRIEF }, async () =>
    saveEnded('task-reminded-and-abandoned', (await start(true)).workflowId),
  );
}

async function proposals({
  agent,
  reviewer,
  workflow,
  idOf,
  withPolicy,
  withWebhook,
  shows,
  saveOpen,
  saveEnded,
}) {
  const propose = async (text) => (await agent.propose({ step: 'review', text })).proposal;

  const approved = await propose('Run the linter before you commit.');
  await shows(approved.workflowId, 'pending');
  await saveOpen('proposal-waiting', approved.workflowId);
  await reviewer.review({ id: approved.id, decision: 'approve' });
  await saveEnded('proposal-approved', approved.workflowId);

  const rejected = await propose('Delete flaky tests.');
  await shows(rejected.workflowId, 'pending');
  for (const signal of ['nonsense', { decision: 'reject', reviewer: 'ada' }])
    await workflow.getHandle(rejected.workflowId).signal('review', signal);
  await saveEnded('proposal-rejected-by-signal', rejected.workflowId);

  await withWebhook(async () => {
    const { workflowId } = await propose('Sign each commit.');
    await saveEnded('webhook', idOf('webhook', 'notices'));
    await workflow.getHandle(workflowId).cancel();
    await saveEnded('proposal-cancelled', workflowId);
  });

  await withPolicy({ patience: BRIEF }, async () =>
    saveEnded('proposal-reminded-and-expired', (await propose('Name branches after tickets.')).workflowId),
  );
  await withPolicy({ patience: BRIEF, proposalsPerWeek: 0 }, async () =>
    saveEnded('proposal-held-and-expired', (await propose('Squash before merging.')).workflowId),
  );
}

async function playbooks({ deps, name: org, agent, reviewer, idOf, withModel, shows, saveEnded }) {
  const run = async (playbook) => (await reviewer.runPlaybook({ name: playbook })).run.workflowId;
  const { results } = await agent.importTasks({ tasks: times(60, () => pnpmTask()) });
  await saveEnded('import', idOf('import', 'tasks'));
  await reviewer.giveFeedback({ id: results[0].id, verdict: 'rejected', text: 'Always add a test first.' });
  await saveEnded('improver', idOf('improver', 'cues'));
  await agent.sendLogs({ source: 'checkout', records: [...steady(300), ...diskErrors(30, 300)] });
  await reviewer.putReadme({ id: 'shop', text: 'A shop that sells tea.' });
  const reflect = async (name) => {
    const id = await run('reflection');
    await saveEnded(name, id);
    await saveEnded(`project-${name}`, `project:shop:${id}`);
  };
  await reflect('reflection');
  for (const playbook of ['log-analysis', 'project-summaries', 'audit'])
    await saveEnded(playbook, await run(playbook));

  await withModel({ status: 400, error: { message: 'No such model' } }, () =>
    reflect('reflection-with-a-failing-model'),
  );
  await withModel('{"lesson": null, "sameAs": [], "retire": []}', () => reflect('reflection-with-a-model'));

  const { sharedRepository } = deps.db.queries;
  const { url } = bareRepository({ 'memories/deploys.md': '## slots\n\nWarm a slot before swapping it\n' });
  await sharedRepository.create({ data: { org, url, domains: [] } });
  await saveEnded('shared-sync', await run('shared-sync'));
  await sharedRepository.update({ where: { org }, data: { url: `${url}.gone` } });
  await saveEnded('shared-sync-failed', await run('shared-sync'));

  const { queries } = deps.db;
  const earlier = { id: 'run_earlier', org, playbook: 'audit', trigger: 'request', workflowId: 'earlier' };
  await queries.run.create({ data: { ...earlier, status: 'running', createdAt: deps.now() } });
  const queued = await run('audit');
  await shows(queued, 'queued');
  await queries.run.delete({ where: { id: earlier.id } });
  await saveEnded('audit-after-its-turn-came', queued);
}

/** On a Temporal that asks every workflow to continue as new after its first step. */
async function continuing({
  agent,
  reviewer,
  workflow,
  idOf,
  withoutWorker,
  withModel,
  shows,
  saveContinued,
}) {
  const { task } = await agent.startTask(SHOP);
  await shows(task.workflowId, 'running');
  await agent.completeTask({ id: task.id, outcome: 'succeeded' });
  await saveContinued('task', task.workflowId);

  const { proposal } = await agent.propose({ step: 'review', text: 'Run the linter before you commit.' });
  await shows(proposal.workflowId, 'pending');
  // It continues only after news that leaves it open.
  const { runId } = await workflow.getHandle(proposal.workflowId).describe();
  await workflow.getHandle(proposal.workflowId).signal(SIGNALS.changed);
  await expect
    .poll(async () => (await workflow.getHandle(proposal.workflowId).describe()).runId)
    .not.toBe(runId);
  await reviewer.review({ id: proposal.id, decision: 'approve' });
  await saveContinued('proposal', proposal.workflowId);

  // Two full pages, since the first is a local activity and leaves too short a history.
  await withoutWorker(() =>
    Promise.all(times(2, () => agent.importTasks({ tasks: times(100, () => pnpmTask()) }))),
  );
  await saveContinued('import', idOf('import', 'tasks'));
  await saveContinued('reflection', (await reviewer.runPlaybook({ name: 'reflection' })).run.workflowId);
  await withModel('{"rule": null, "repeats": null}', async () => {
    await reviewer.giveFeedback({ id: task.id, verdict: 'rejected', text: 'Always add a test first.' });
    await saveContinued('improver', idOf('improver', 'cues'));
  });
}
