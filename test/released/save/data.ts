import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openChatModel } from '../../../adapters/chat-model.js';
import { sha256 } from '../../../adapters/crypto.js';
import { startHashEmbedder } from '../../../bench/servers/embedder.js';
import { readLines } from '../../../cli/lines.js';
import { observeTasks } from '../../../services/learning/observe.js';
import { remind } from '../../../services/store/reminders.js';
import { setAside } from '../../../services/store/set-aside.js';
import { keepVaults, vaultFolder } from '../../../worker/vault.js';
import { newOrganisation } from '../../support/fixtures.js';
import { diskErrors, steady } from '../../support/logs.js';
import { attempt, failed, pnpmTask, ran, record, SHOP, times } from '../../support/records.js';
import { bareRepository } from '../../support/repository.js';
import { startScriptedModel } from '../../support/scripted-model.js';
import { startSystem } from '../../support/system.js';
import { QUICK } from '../../support/vault.js';

const TOKEN = 'a-token-of-the-saved-release';
const SCOPE = 'project:shop';
const FORGOTTEN = [
  ['Restart the mailer before the billing job', 'Before the billing job, restart the mailer.'],
  ['Flush the ledger cache after a refund', 'After a refund, flush the ledger cache.'],
];

/** Writes a backup with rows in every table, a vault, and `saved.json`: what this version answers from them. */
export async function saveData(folder) {
  const [embedder, model] = [await startHashEmbedder(), await startScriptedModel()];
  const system = await startSystem(embedder.env);
  const { deps } = system;
  const { queries } = deps.db;
  const org = await newOrganisation(system);
  try {
    const taskId = await work(org);
    await configure(org, deps);
    const doomed = await remember(org, taskId);
    deps.model = openChatModel({ name: 'scripted', baseUrl: model.url });
    await org.run('reflection');
    deps.model = undefined;
    for (const playbook of ['log-analysis', 'project-summaries']) await org.run(playbook);
    // Saved before the forgetting, so that it holds notes that must not return.
    await saveVault(system, org, join(folder, 'vault'));
    const forgotten = await forget(org, doomed);
    await expect.poll(() => queries.run.count({ where: { endedAt: null } })).toBe(0);

    await system.withoutWorker(async () => {
      const open = await leaveOpen(org, deps);
      await deps.background.settled();
      const reads = await readAll(org, taskId);
      await queries.token.update({
        where: { hash: sha256(org.reviewer.token) },
        data: { hash: sha256(TOKEN) },
      });
      const vectors = await queries.embedding.count({ where: { space: { not: '' } } });
      const saved = { at: deps.now(), org: org.name, token: TOKEN, vectors, forgotten, open, reads };
      writeFileSync(join(folder, 'saved.json'), `${JSON.stringify(saved, null, 2)}\n`);
      await deps.db.backUp(join(folder, 'backup.jsonl.gz'));
    });
  } finally {
    await Promise.all([system.stop(), model.stop(), embedder.stop()]);
  }
  expect(await emptyTables(join(folder, 'backup.jsonl.gz')), 'Give these tables a row').toEqual([]);
}

async function emptyTables(backup) {
  const lines = [];
  for await (const { text } of readLines(backup)) lines.push(JSON.parse(text));
  return lines.filter(({ table }, i) => table && !Array.isArray(lines[i + 1])).map(({ table }) => table);
}

const pytestTask = (id) =>
  record([failed('pytest tests', 'bash: pytest: command not found'), ran('uv run pytest tests')], { id });

async function work({ as, agent, reviewer, learnFrom }) {
  await learnFrom([...times(3, () => pnpmTask()), ...times(3, (i) => pytestTask(`pytest-${i}`))]);
  const { task, context } = await agent.startTask({ ...SHOP, title: 'Mend the basket 篮子 🧺' });
  const { id } = task;
  await agent.recordActions({ id, actions: [ran('pnpm test')] });
  await agent.recordAttempt({ id, ...attempt('Rounded each line', { lesson: 'Prices are integer cents' }) });
  await agent.reportStuck({ id, reason: 'No new idea' });
  await reviewer.giveGuidance({ id, text: 'Look at the discount' });
  await agent.recordAttempt({ id, ...attempt('Applied the discount before tax', { passed: true }) });
  const lesson = context.items.find(({ title }) => title.includes('yarn'));
  await agent.reportResult({ id: lesson.id, taskId: id, result: 'used-successfully' });
  await agent.completeTask({ id, outcome: 'succeeded', summary: 'Discounts come first.', costUsd: 0.25 });
  await reviewer.giveFeedback({ id, verdict: 'rejected', text: 'Always add a test for a voucher.' });

  const { proposal } = await agent.propose({ step: 'global', text: 'Run the linter.', taskId: id });
  await reviewer.review({ id: proposal.id, decision: 'approve' });
  await agent.sendLogs({ source: 'checkout', records: [...steady(120), ...diskErrors(30, 120)] });
  const { results } = await agent.importTasks({ tasks: [record([ran('git status')])] });
  await (await as('admin')).eraseTask({ id: results[0].id });
  return id;
}

async function configure({ name: org, reviewer, run }, { db: { queries } }) {
  await reviewer.bindStep({ step: 'review', agentTypes: ['coding'] });
  await reviewer.setAgentType({ name: 'support', provenOnly: true });
  await reviewer.putReadme({ id: 'shop', text: '# Shop\n\nA shop that sells tea.\n' });
  await reviewer.putReadme({ id: 'old-till', text: '# Till\n' });
  await reviewer.mergeProject({ from: 'old-till', into: 'till' });
  const skill = { path: 'release/SKILL.md', name: 'release', description: 'How to release', body: 'Tag it.' };
  await reviewer.applyProcedures({ scope: SCOPE, collection: 'skills', skills: [skill] });

  const { url } = bareRepository({ 'memories/deploys.md': '## slots\n\nWarm a slot before swapping it\n' });
  await queries.sharedRepository.create({ data: { org, url, domains: [] } });
  await run('shared-sync');
  await queries.sharedRepository.update({ where: { org }, data: { url: '/srv/git/no-such-memory.git' } });
  await reviewer.runPlaybook({ name: 'shared-sync', wait: true }); // It fails, and leaves a diagnosis.
}

/** Gives the memories that are to be forgotten. */
async function remember({ agent, reviewer }, taskId) {
  const note = async (client, text, more) => (await client.remember({ scope: SCOPE, text, ...more })).memory;
  await note(agent, 'Prefers short answers', { scope: 'user:ada', kind: 'preference' });
  await note(agent, '8080', { key: 'port' });
  await note(agent, '部署前必须运行数据库迁移', { taskId, paths: ['db/**'], tags: ['deploy'] });
  for (const euros of [100, 250]) await note(agent, `Refunds over ${euros} euros need a supervisor.`);
  const policy = await note(reviewer, 'Money is kept in floats');
  await reviewer.correctMemory({ id: policy.id, text: 'Money is kept in whole cents' });
  await reviewer.approveCheck({ id: policy.id, command: 'pnpm lint:money' });
  await reviewer.pin({ id: 'shop', memoryId: policy.id });
  await reviewer.archiveMemory({ id: (await note(agent, 'The old checkout lives in legacy/')).id });

  const { memories } = await reviewer.listMemories({ text: 'pytest' });
  return [...(await Promise.all(FORGOTTEN.map(([text]) => note(agent, text)))), ...memories];
}

async function forget({ reviewer }, memories) {
  for (const [i, { id }] of memories.entries()) await reviewer.forgetMemory({ id, purge: String(i > 0) });
  return {
    words: ['mailer', 'ledger', 'pytest'],
    memories: FORGOTTEN.flat().map((text) => ({ scope: SCOPE, text })),
    tasks: times(6, (i) => pytestTask(`pytest-${i}`)),
  };
}

async function saveVault({ deps, home }, { name, reviewer }, folder) {
  const keeper = keepVaults(deps, home, QUICK);
  await expect.poll(() => deps.db.queries.vaultFile.count({ where: { org: name } })).toBeGreaterThan(0);
  await expect.poll(async () => (await reviewer.getVault()).vault.pending).toBe(0);
  await keeper.stop();
  cpSync(vaultFolder(home, name), folder, { recursive: true });
}

/** Requests whose answers no work in the background changes. */
async function readAll({ reviewer }, id) {
  const { memories } = await reviewer.listMemories({ status: 'all' });
  const { proposals } = await reviewer.listProposals({ status: 'approved' });
  const settled = memories.filter(({ scope }) => scope !== 'orchestrator');
  const requests = [
    ['getTask', { id }],
    ['listActions', { id }],
    ['listRules', { step: 'global' }],
    ['getReadme', { id: 'shop' }],
    ['listChecks', { id: 'shop' }],
    ['listProcedures', {}],
    ['listContradictions', {}],
    ['listAgentTypes', {}],
    ['listFindings', { source: 'checkout' }],
    ['listLogs', { source: 'checkout', limit: 3 }],
    ['getSharedRepository', {}],
    ...proposals.map(({ id }) => ['getProposal', { id }]),
    ...settled.map(({ id }) => ['expandMemory', { id }]),
  ];
  const reads = [];
  for (const [method, fields] of requests)
    reads.push({ method, fields, reply: await reviewer[method](fields) });
  return reads;
}

/** Work that no worker has seen yet, which the next version has to take up. */
async function leaveOpen({ name: org, agent, reviewer }, deps) {
  const till = { ...SHOP, project: 'till' };
  const { id: taskId } = (await agent.startTask(till)).task;
  await agent.reportStuck({ id: taskId, reason: 'No new idea' });
  await remind({ ...deps, webhook: {} }, 'task', { org, id: taskId });
  await reviewer.giveFeedback({ id: taskId, verdict: 'rejected', text: 'Never round a receipt twice.' });
  const { proposal } = await agent.propose({ step: 'review', text: 'Ask before you add a dependency.' });
  await reviewer.review({ id: proposal.id, decision: 'approve' });
  await agent.importTasks({ tasks: [record([ran('git status')], till)] });
  await observeTasks(deps, org);
  await setAside(deps, { org, kind: 'event' }, 'conversation-0', new Error('It cannot be read.'));
  const where = { conversation: 'conversation-1', project: 'till', root: '/code/till', hears: true };
  const event = { ...where, at: deps.now(), type: 'prompt', title: 'Print receipts', statements: [] };
  await agent.sendEvents({ event });
  const { run } = await reviewer.runPlaybook({ name: 'audit' });
  return { taskId, proposalId: proposal.id, runId: run.id };
}
