import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { keepVaults } from '../../worker/vault.js';
import { refusal, test } from '../support/fixtures.js';
import { attempt, failed, pnpmTask, SHOP } from '../support/records.js';
import { filesHolding, wholeDatabase } from '../support/stored.js';
import { POSTGRES_URL } from '../support/system.js';
import { QUICK } from '../support/vault.js';

/** A task that leaves `word` wherever a task can leave anything. */
async function busyTask(agent, word) {
  const id = `task-${word}`;
  await agent.startTask({ ...SHOP, id, title: `Mend the ${word} basket`, description: word });
  await agent.recordActions({ id, actions: [failed(`make ${word}`, `Error: no rule for ${word}`)] });
  await agent.recordAttempt({ id, ...attempt(`Restart ${word}`) });
  await agent.recordAttempt({
    id,
    ...attempt(`Flush ${word}`, { passed: true, lesson: `Flush the ${word} cache first` }),
  });
  const text = `The ${word} service listens on port 4100`;
  await agent.remember({ scope: 'project:shop', text, taskId: id });
  await agent.propose({ step: 'review', text: `Always greet ${word} before a release`, taskId: id });
  await agent.sendLogs({ source: 'app', records: [{ message: `${word} broke`, taskId: id }] });
  await agent.completeTask({ id, outcome: 'succeeded', summary: `Flushed ${word}` });
  return { id, text };
}

async function settle(org) {
  await org.run('reflection');
  await org.run('project-summaries');
}

/** Each place where the database holds `word`, with what stands around it. */
const tracesOf = async (deps, word) =>
  [...(await wholeDatabase(deps)).matchAll(new RegExp(word, 'gi'))].map(({ index, input }) =>
    input.slice(Math.max(index - 80, 0), index + 80),
  );

test('an erased task is in no table, and lessons that other tasks back stay', async ({ org, deps }) => {
  const admin = await org.as('admin');
  await admin.putReadme({ id: 'shop', text: '# Shop\n\nIt sells things.' });
  const { id, text } = await busyTask(org.agent, 'zorblat');
  const shared = { scope: 'project:shop', text: 'Prices are integer cents' };
  await org.agent.importTasks({ tasks: [pnpmTask({ id: 'other' })] });
  await org.agent.remember({ ...shared, taskId: id });
  const { memory } = await org.agent.remember({ ...shared, taskId: 'other' });
  await settle(org);
  expect((await admin.getReadme({ id: 'shop' })).text).toContain('zorblat');

  expect(await refusal(org.reviewer.eraseTask({ id }))).toMatchObject({ status: 403 });
  expect((await admin.eraseTask({ id })).erased).toEqual({ tasks: 1, memories: 2, tokens: 0 });
  expect(await tracesOf(deps, 'zorblat')).toEqual([]);
  expect((await admin.expandMemory({ id: memory.id })).memory).toMatchObject({ ...shared, status: 'trial' });
  expect(await refusal(org.agent.remember({ scope: 'project:shop', text }))).toMatchObject({
    code: 'FORGOTTEN',
  });
  await org.run('project-summaries');
  expect((await admin.listMemories({ scope: 'orchestrator', kind: 'summary' })).memories).toHaveLength(1);
});

test('an erased task stays out when it is imported again', async ({ org, deps }) => {
  const admin = await org.as('admin');
  const tasks = [pnpmTask({ id: 'for-quillon' }), pnpmTask({ id: undefined }), pnpmTask()];
  const { results } = await org.agent.importTasks({ tasks });
  for (const { id } of results.slice(0, 2)) await admin.eraseTask({ id });

  expect((await org.agent.importTasks({ tasks })).results).toMatchObject([
    { result: 'erased' },
    { result: 'erased' },
    { result: 'existing' },
  ]);
  expect((await admin.listTasks()).tasks).toHaveLength(1);
  expect(await tracesOf(deps, 'quillon')).toEqual([]);
});

test("an erased user's name and words are in no table, and the team keeps their rule", async ({
  org,
  deps,
  system,
}) => {
  const admin = await org.as('admin');
  const [agent, person] = [await org.as('agent', 'zebedee'), await org.as('reviewer', 'zebedee')];
  await busyTask(agent, 'frimble');
  const { task: open } = await agent.startTask(SHOP);
  await person.remember({ scope: 'user:zebedee', kind: 'preference', text: 'Call me frimble' });
  await person.remember({ scope: 'project:shop', text: 'Prices are integer cents' });
  await person.addRule({ step: 'review', text: 'Run the linter before you commit' });
  const { proposal } = await org.agent.propose({ step: 'deploy', text: 'Tag each release' });
  await person.review({ id: proposal.id, decision: 'approve' });
  const { task: others } = await org.agent.startTask(SHOP);
  await person.giveFeedback({ id: others.id, verdict: 'negative', text: 'A frimble would have done better' });
  await settle(org);

  expect(await refusal(admin.eraseUser({ name: 'ada' }))).toMatchObject({ status: 403 });
  expect(await refusal(admin.eraseUser({ name: 'nobody' }))).toMatchObject({ status: 404 });
  expect((await admin.eraseUser({ name: 'Zebedee' })).erased).toMatchObject({ tasks: 2, tokens: 2 });
  expect(await tracesOf(deps, '(?:zebedee|frimble)')).toEqual([]);
  expect(await refusal(person.getIdentity())).toMatchObject({ status: 401 });
  expect((await system.temporal.workflow.getHandle(open.workflowId).describe()).status.name).toBe(
    'TERMINATED',
  );
  const { context } = await org.agent.getContext({ ...SHOP, title: 'Prices in cents', steps: ['review'] });
  expect(context.text).toMatch(/Run the linter.*integer cents/s);
});

test.skipIf(POSTGRES_URL)(
  'by the next audit, no byte of the home folder holds what was erased',
  async ({ org, deps, system }) => {
    const keeper = keepVaults(deps, system.home, QUICK);
    onTestFinished(keeper.stop);
    const admin = await org.as('admin');
    const words = ['quokkaline', 'wombatine', 'numbatrix', 'ezekielle'];
    const { memory } = await admin.remember({
      scope: 'project:shop',
      text: 'The quokkaline depot shuts at six',
    });
    await admin.remember({ scope: 'project:shop', text: 'The platypoid depot never shuts' });
    const { id } = await busyTask(org.agent, 'wombatine');
    const user = await org.as('agent', 'ezekielle');
    await busyTask(user, 'numbatrix');
    await user.remember({ scope: 'user:ezekielle', text: 'My laptop is called numbatrix' });
    await settle(org);
    const vaultIsWritten = () => expect.poll(async () => (await admin.getVault()).vault.pending).toBe(0);
    await vaultIsWritten();
    await deps.db.maintain(); // Statistics now quote them too.

    await admin.forgetMemory({ id: memory.id, purge: 'true' });
    await admin.eraseTask({ id });
    await admin.eraseUser({ name: 'ezekielle' });
    await vaultIsWritten();
    await deps.db.maintain();
    expect(words.filter((word) => filesHolding(system.home, [word]).length > 0)).toEqual(words);

    expect((await org.run('audit')).counts.tablesRewritten).toBeGreaterThan(0);
    expect(filesHolding(system.home, words)).toEqual([]);
    expect(filesHolding(join(system.home, 'database'), ['platypoid'])).not.toEqual([]);
    expect((await admin.search({ query: 'platypoid depot' })).results).toHaveLength(1);
    expect((await org.run('audit')).counts.tablesRewritten).toBeUndefined();
  },
);
