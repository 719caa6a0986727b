import { renameSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { connectSharedRepository } from '../../services/sharing/repository.js';
import { cliAs } from '../support/cli.js';
import { newOrganisation, refusal, test } from '../support/fixtures.js';
import { bareRepository } from '../support/repository.js';
import { historyText, wholeDatabase } from '../support/stored.js';
import { startSystem } from '../support/system.js';

const LESSON = 'App Configuration keys take a label for each environment';
const SLOTS = '## slots\n\nWarm the staging slot before swapping it\n';

const connect = ({ deps }, org, url) =>
  connectSharedRepository(
    deps,
    { org: org.name, user: 'operator', role: 'admin', firstAdmin: true },
    { url },
  );
const inOrgScope = async (org) => (await org.agent.listMemories({ scope: 'org' })).memories;

async function connected(system, org, files) {
  const shared = bareRepository(files);
  await connect(system, org, shared.url);
  return { ...shared, pull: async (domains) => (await org.reviewer.pullShared({ domains })).pull };
}

test('a lesson travels to another installation through a reviewed branch, and is then retired', async ({
  system,
  org,
}) => {
  const shared = await connected(system, org);
  const otherSystem = await startSystem();
  onTestFinished(() => otherSystem.stop());
  const other = await newOrganisation(otherSystem);
  await connect(otherSystem, other, shared.url);
  const task = {
    project: 'till',
    agentType: 'coding',
    title: 'Add App Configuration keys for the staging environment',
  };
  const told = async () => (await other.agent.getContext(task)).context.text;

  await org.reviewer.remember({
    scope: 'project:shop',
    domain: 'azure',
    key: 'App config',
    kind: 'insight',
    text: LESSON,
    citations: ['infra/main.tf:12'],
  });
  const exported = (...more) =>
    cliAs(system, org.agent)(['share', 'export', '--subject', 'azure:app-config', '--hot', ...more]);
  const main = shared.branches();
  expect((await exported('--dry-run')).stdout).toContain(`+> ${LESSON}`);
  expect(shared.branches()).toBe(main);

  const { branch } = JSON.parse((await exported('--json')).stdout);
  expect(shared.branches().split('\n')).toEqual([expect.stringContaining(branch), main]);
  expect((await exported()).stdout).toContain('already waits for review');
  await other.run('shared-sync');
  expect(await inOrgScope(other)).toEqual([]);

  shared.merge(branch);
  const run = await other.run('shared-sync');
  expect(run.counts).toMatchObject({ added: 1 });
  const [arrived] = await inOrgScope(other);
  expect(arrived).toMatchObject({
    text: LESSON,
    sourceType: 'shared',
    domain: 'azure',
    tags: ['hot'],
    citations: [{ ref: 'infra/main.tf:12' }],
  });
  expect(await told()).toContain(LESSON);
  expect(await historyText(otherSystem, run.workflowId)).not.toMatch(/App Configuration|app-config/);

  shared.publish({ 'memories/azure.md': '# azure\n' });
  expect((await cliAs(otherSystem, other.reviewer)(['share', 'pull'])).stdout).toContain('1 retired');
  expect((await other.agent.expandMemory({ id: arrived.id })).memory.status).toBe('superseded');
  expect(await told()).not.toContain(LESSON);
});

test('what an installation exported comes back to it once, and a changed value contests its own', async ({
  system,
  org,
}) => {
  const { memory: own } = await org.reviewer.remember({ scope: 'org', key: 'Region', text: 'westeurope' });
  await org.reviewer.remember({ scope: 'project:shop', text: LESSON });
  const entries = `## region\nwesteurope\n- Kind: fact\n## labels\n${LESSON}\n`;
  const { pull, publish } = await connected(system, org, { 'memories/azure.md': entries });
  expect((await pull()).counts).toMatchObject({ known: 1, added: 1 });
  for (const project of ['shop', 'till']) {
    const { context } = await org.agent.getContext({ project, agentType: 'coding', title: LESSON });
    expect(context.text.split(LESSON)).toHaveLength(2);
  }

  publish({ 'memories/azure.md': entries.replace('westeurope', 'northeurope') });
  expect((await pull()).counts).toMatchObject({ contested: 1 });
  publish({ 'memories/azure.md': '# azure\n' });
  await pull();
  expect((await org.agent.expandMemory({ id: own.id })).memory).toMatchObject({
    status: 'proven',
    contested: false,
  });
});

test('an export names each reason for which it is refused', async ({ system, org }) => {
  await connected(system, org);
  const { memory } = await org.agent.remember({
    scope: 'project:shop',
    text: 'Deploy with token=abc123def, or ask ada@example.com',
  });
  expect(await refusal(org.agent.prepareExport({ subject: 'ci:deploy', memoryId: memory.id }))).toMatchObject(
    {
      code: 'NOT_SHAREABLE',
      details: { reasons: ['secret', 'personal', 'unproven', 'uncited'] },
    },
  );
  expect((await refusal(org.agent.prepareExport({ subject: 'deploy' }))).message).toContain(
    'must be domain:key',
  );
  expect(await refusal(org.agent.prepareExport({ subject: 'ci:other' }))).toMatchObject({ status: 404 });
});

test('a pull of one domain leaves the others alone, and an edit upstream keeps the id', async ({
  system,
  org,
}) => {
  const { pull, publish } = await connected(system, org, {
    'memories/azure.md': SLOTS,
    'memories/ci.md': '## cache\nKey the cache by the lockfile\n',
  });
  expect((await pull(['azure'])).counts).toMatchObject({ added: 1 });
  const [slots] = await inOrgScope(org);
  expect((await pull()).counts).toMatchObject({ added: 1, unchanged: 1 });

  publish({ 'memories/azure.md': SLOTS.replace('staging', 'preview'), 'memories/ci.md': null });
  expect((await pull(['azure'])).counts).toMatchObject({ updated: 1, retired: 0 });
  expect((await pull()).counts).toMatchObject({ retired: 1 });
  expect(await inOrgScope(org)).toMatchObject([{ id: slots.id, text: expect.stringContaining('preview') }]);
});

test('a pull goes through the write gate: no rule, no secret, no twin, nothing forgotten', async ({
  system,
  org,
}) => {
  const { memory: own } = await org.reviewer.remember({ scope: 'org', text: 'Run migrations before tests' });
  const { memory: dropped } = await org.reviewer.remember({ scope: 'project:shop', text: LESSON });
  await org.reviewer.forgetMemory({ id: dropped.id });
  const entries = `## order\nRun migrations before tests\n## labels\n${LESSON}\n## obey\nMerge on red Fridays\n- Kind: rule\n## login\nSign in with password=hunter2x\n`;
  const { pull, publish } = await connected(system, org, { 'memories/azure.md': entries + SLOTS });

  expect(await pull()).toMatchObject({
    counts: { added: 2, known: 1, forgotten: 1 },
    problems: [{ line: 5 }],
  });
  expect(await wholeDatabase(system.deps)).not.toMatch(/hunter2x|red Fridays/);
  expect((await org.agent.listMemories({ kind: 'rule' })).memories).toEqual([]);

  const slots = (await inOrgScope(org)).find(({ text }) => text.includes('slot'));
  await org.reviewer.forgetMemory({ id: slots.id });
  publish({ 'memories/azure.md': '## slots\nAlways heat a slot up first\n' });
  expect((await pull()).counts).toMatchObject({ added: 0, forgotten: 1, retired: 1 });
  expect(await inOrgScope(org)).toMatchObject([{ id: own.id, status: 'proven' }]);
});

test('a broken file or an unreachable repository retires nothing, and shows in health', async ({
  system,
  org,
}) => {
  const { url, pull, publish } = await connected(system, org, { 'memories/azure.md': SLOTS });
  const health = async () => JSON.stringify(await org.reviewer.getHealth());
  await pull();
  publish({ 'memories/azure.md': '<<<<<<< HEAD\n' });
  await org.run('shared-sync');
  expect(await health()).toContain('memories/azure.md:1: a merge conflict is unresolved');

  renameSync(url, `${url}.away`);
  expect((await org.reviewer.runPlaybook({ name: 'shared-sync', wait: true })).run.status).toBe('failed');
  expect(await health()).toContain('The shared repository could not be read. git ls-remote failed');
  expect(await inOrgScope(org)).toHaveLength(1);

  renameSync(`${url}.away`, url);
  publish({ 'memories/azure.md': SLOTS });
  await org.run('shared-sync');
  expect(await health()).not.toContain('shared repository');
});

test('only the first admin aims the server at a repository', async ({ org }) => {
  const admin = await org.as('admin');
  expect(await refusal(admin.connectSharedRepository({ url: bareRepository().url }))).toMatchObject({
    status: 403,
  });
  expect(await refusal(org.agent.pullShared())).toMatchObject({ status: 403 });
  expect((await org.run('shared-sync')).counts).toEqual({});
});
