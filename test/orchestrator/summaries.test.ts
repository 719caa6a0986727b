import { describe, expect } from 'vitest';
import { refusal } from '../support/fixtures.js';
import { record, SHOP, times } from '../support/records.js';
import { test, until } from '../support/vault.js';

const README = '# Shop\n\nA web shop that sells tea by the gram.\n\n## Stack\n\n- Django\n- PostgreSQL\n';
const [README_PATH, SUMMARY_PATH] = ['projects/shop/README.md', 'orchestrator/memory/project-shop.md'];

const summaryOf = async (org) => (await org.reviewer.getProject({ id: 'shop' })).project.summary;

describe('project summaries', () => {
  test('a README edit, and then a significant task, reach the summary with nobody asking', async ({
    org,
    vault,
  }) => {
    const summaryFile = () => vault.files().includes(SUMMARY_PATH) && vault.read(SUMMARY_PATH);
    vault.write(README_PATH, README.replaceAll('\n', '\r\n'));
    await until(summaryFile).toMatch(/sells tea by the gram.*Django, PostgreSQL/s);
    expect((await org.agent.getReadme({ id: 'shop' })).text).toBe(README);
    const { id } = await summaryOf(org);

    vault.edit(README_PATH, 'tea', 'coffee');
    for (const [title, summary] of [['What is the port?'], ['Add gift cards', 'Sold <!-- now --> online']]) {
      const { task } = await org.agent.startTask({ ...SHOP, title });
      await org.agent.completeTask({ id: task.id, outcome: 'succeeded', summary, costUsd: 0.25 });
    }
    await until(summaryFile).toMatch(/sells coffee.*Recently done: "Add gift cards"\./s);
    await until(() => vault.read(README_PATH)).toMatch(
      /sells coffee.*\r\n## Recent work\r\n\r\n- \S+, coding, succeeded\. Add gift cards: [^\n]+\n<!-- \/lessonloop/s,
    );
    expect((await summaryOf(org)).id).toBe(id);
    expect((await org.agent.listProjects()).projects).toMatchObject([
      { id: 'shop', summary: null, tasks: { succeeded: 2 }, costUsd: 0.5 },
    ]);

    vault.remove(README_PATH);
    await until(async () => (await vault.memory(id)).status).toBe('archived');
  });

  test('a project with work and no README gets both, and a deleted README stays away', async ({
    org,
    vault,
  }) => {
    await org.agent.importTasks({ tasks: [record([], { title: 'Add gift cards', summary: 'Sold online' })] });
    await org.run('project-summaries');
    const { id, text } = await summaryOf(org);
    expect(text).toContain('"Add gift cards"');
    await vault.synced();
    expect(vault.read(README_PATH)).toContain('Add gift cards: Sold online');

    vault.remove(README_PATH);
    await until(async () => (await vault.memory(id)).status).toBe('archived');
    await org.run('project-summaries');
    expect(await refusal(org.agent.getReadme({ id: 'shop' }))).toMatchObject({ status: 404 });
  });

  test('a README that was rewritten on both sides keeps both', async ({ org, vault }) => {
    await org.agent.putReadme({ id: 'shop', text: README });
    await vault.synced();
    await vault.whileOff(async () => {
      vault.edit(README_PATH, 'tea', 'coffee');
      await org.agent.putReadme({ id: 'shop', text: README.replace('tea', 'cocoa') });
    });
    await until(() => vault.read(README_PATH)).toMatch(/sells coffee.*> A web shop that sells cocoa/s);
    expect(await refusal(org.agent.putReadme({ id: 'shop', text: 'Mine' }))).toMatchObject({ status: 403 });
    expect((await org.agent.putReadme({ id: 'shop', text: 'Mine', seed: true })).text).toContain('coffee');
  });

  test('a model words it once, may add nothing, and is not needed', async ({ org, model }) => {
    const answer = {
      purpose: 'Sells tea on the web.',
      stack: ['Django', 'Kafka'],
      state: [],
      concerns: [],
      activeWork: [],
    };
    model.reply = () => JSON.stringify(answer);
    await org.agent.putReadme({ id: 'shop', text: README });
    await org.run('project-summaries');
    await org.agent.importTasks({ tasks: [record([], { summary: 'Done' })] });
    await until(async () => (await summaryOf(org)).text).toMatch(
      /Sells tea on the web.*Django, PostgreSQL\.\n.*1 of 1 task/s,
    );
    await org.run('project-summaries');
    expect(model.requests).toHaveLength(1);

    model.reply = () => ({ status: 400, error: {} });
    await org.agent.putReadme({ id: 'shop', text: README.replace('tea', 'coffee') });
    await org.run('project-summaries', { error: '400' });
    expect((await summaryOf(org)).text).toContain('sells coffee by the gram');
  });
});

test("advice follows the tasks, and the orchestrator's context holds its own scope alone", async ({
  org,
}) => {
  const orchestrator = await org.as('orchestrator');
  const fixes = (agentType, outcome) => times(8, () => record([], { agentType, outcome }));
  await org.agent.importTasks({ tasks: [...fixes('debugger', 'succeeded'), ...fixes('coding', 'failed')] });
  await org.agent.remember({
    scope: 'project:shop',
    text: 'To fix a bug in the basket, read Zanzibar first.',
  });
  await org.agent.putReadme({ id: 'shop', text: README });
  await org.run('project-summaries');

  const title = 'Fix the basket bug';
  expect(await orchestrator.getAdvice({ title })).toMatchObject({
    taskKind: 'bug-fix',
    advice: [{ choice: 'debugger', with: { tasks: 8, succeeded: 8 }, without: { tasks: 8, succeeded: 0 } }],
  });
  const { context } = await orchestrator.getContext({ project: 'shop', agentType: 'orchestrator', title });
  expect(context.text).toContain('sells tea');
  expect(context.text).toContain('8 of 8 (100%)');
  expect(context.text).not.toContain('Zanzibar');

  await org.agent.importTasks({ tasks: [...fixes('debugger', 'failed'), ...fixes('coding', 'succeeded')] });
  await org.run('project-summaries');
  const { memories } = await orchestrator.listMemories({ scope: 'orchestrator' });
  expect(memories.map(({ kind }) => kind)).toEqual(['summary']);
});
