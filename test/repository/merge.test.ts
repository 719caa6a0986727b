import { expect } from 'vitest';
import { conversationOf, envFor, newCheckout } from '../support/agents.js';
import { cliAs } from '../support/cli.js';
import { newOrganisation, refusal, test } from '../support/fixtures.js';
import { pnpmTask, SHOP, times } from '../support/records.js';

const OLD = { project: 'old' };
const merge = ({ reviewer }, from = 'old', into = 'shop') => reviewer.mergeProject({ from, into });
const save = async (client, project, text, more) =>
  (await client.remember({ scope: `project:${project}`, text, ...more })).memory;
const read = async ({ reviewer }, { id }) => (await reviewer.expandMemory({ id })).memory;
const live = async ({ reviewer }) =>
  (await reviewer.listMemories()).memories.filter(
    ({ status, scope }) => ['trial', 'proven'].includes(status) && scope !== 'orchestrator',
  );

test('everything of a project follows, and no row is left under its id', async ({ org, deps }) => {
  const { agent, reviewer } = org;
  const grace = await org.as('agent', 'grace');
  const [lesson] = await org.learnFrom(times(2, () => pnpmTask(OLD)));
  const fact = await save(reviewer, 'old', 'Prices are whole cents');
  await reviewer.pin({ id: 'old', memoryId: fact.id });
  await grace.remember({ scope: 'user:grace', kind: 'preference', text: 'Keep answers short', ...OLD });
  await reviewer.addRule({ step: 'testing', text: 'Run the linter before you commit.', ...OLD });
  await agent.propose({ step: 'review', text: 'Name the ticket in each pull request.', ...OLD });
  await reviewer.putReadme({ id: 'old', text: '# Shop\n\nIt sells tea.' });
  await reviewer.putReadme({ id: 'shop', text: '# Shop\n\nIt ships by post.' });

  expect(await merge(org)).toMatchObject({ tasks: 2, memories: 4, duplicates: 0 });
  expect((await agent.listProjects()).projects).toMatchObject([{ id: 'shop', tasks: { succeeded: 2 } }]);
  expect((await agent.getReadme({ id: 'shop' })).text).toMatch(
    /^# Shop\n\nIt ships by post.\n\nIt sells tea./,
  );
  expect(JSON.stringify(await agent.getHotIndex({ id: 'shop' }))).toContain(fact.id);
  expect((await grace.getContext(SHOP)).context.text).toContain('answers short');
  expect(await read(org, lesson)).toMatchObject({ text: lesson.text, revision: lesson.revision + 1 });

  // Any table that gains such a column must be merged too. The vault's own follow when its files have moved.
  const columns = await deps.db.queries.$queryRaw`
    SELECT table_name::text AS table, column_name::text AS column FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_name IN ('project', 'scope', 'corpus') AND table_name !~ '^Vault'`;
  expect(columns.length).toBeGreaterThan(10);
  for (const { table, column } of columns) {
    const sql = `SELECT 1 FROM "${table}" WHERE org = $1 AND "${column}" IN ('old', 'project:old', 'tasks:old')`;
    expect(await deps.db.queries.$queryRawUnsafe(sql, org.name), table).toEqual([]);
  }
  expect(await merge(org)).toMatchObject({ tasks: 0, memories: 0 });
});

test('memories meet as they would in the write gate', async ({ org }) => {
  const { agent, reviewer } = org;
  const vouched = await save(reviewer, 'old', 'Before tests, run migrations');
  const twin = await save(agent, 'shop', 'Run migrations before tests');
  await reviewer.pin({ id: 'shop', memoryId: twin.id });
  const always = await save(agent, 'old', 'Always squash commits before a release');
  const never = await save(agent, 'shop', 'Never squash commits before a release');
  const rule = async (project, text) => (await reviewer.addRule({ step: 'deploy', project, text })).rule.id;
  const rules = [
    await rule('old', 'Always deploy on Fridays.'),
    await rule('shop', 'Never deploy on Fridays.'),
  ];

  expect(await merge(org)).toMatchObject({ duplicates: 1, contested: 1, clashingRules: [rules] });
  expect([(await read(org, vouched)).status, (await read(org, twin)).status]).toEqual([
    'proven',
    'superseded',
  ]);
  expect(JSON.stringify(await agent.getHotIndex({ id: 'shop' }))).toContain(vouched.id);
  for (const side of [always, never]) expect((await read(org, side)).contested).toBe(true);
});

test('a lesson that both had is one, and a failure that each met once has recurred', async ({ org }) => {
  await org.learnFrom([...times(2, () => pnpmTask(OLD)), ...times(2, () => pnpmTask())]);
  await org.learnFrom([pnpmTask({ project: 'a' }), pnpmTask({ project: 'b' })]);
  await merge(org);
  await merge(org, 'a', 'b');
  await org.run('reflection');
  const lessons = (await live(org)).filter(({ scope }) => scope.startsWith('project:'));
  expect(lessons.map(({ scope, status }) => `${scope} ${status}`).sort()).toEqual([
    'project:b trial',
    'project:shop proven',
  ]);
});

test.for([
  ['old', 'shop'],
  ['shop', 'old'],
])('what was forgotten in %s stays forgotten, though %s had it', async ([forgetting, keeping], { org }) => {
  const { agent, reviewer } = org;
  const personal = (project) =>
    agent.remember({ scope: 'user:ada', kind: 'preference', project, text: 'Use tabs for indents' });
  await org.learnFrom(times(2, () => pnpmTask({ project: forgetting })));
  await save(agent, forgetting, 'Run migrations before tests');
  await personal(forgetting);
  for (const { id } of await live(org)) await reviewer.forgetMemory({ id, purge: true });
  await org.learnFrom(times(2, () => pnpmTask({ project: keeping })));
  await save(agent, keeping, 'Before tests, run migrations');
  await personal(keeping);
  const kept = await save(agent, keeping, 'Prices are whole cents');

  expect(await merge(org)).toMatchObject({ forgotten: 3 });
  await org.learnFrom(times(2, () => pnpmTask(OLD)));
  expect((await live(org)).map(({ id }) => id)).toEqual([kept.id]);
  for (const project of ['old', 'shop'])
    expect((await refusal(save(agent, project, 'Run migrations before tests'))).code).toBe('FORGOTTEN');
});

test('what comes later under the old id arrives in the merged project', async ({ org, system }) => {
  const { agent } = org;
  const checkout = newCheckout();
  const { id: _id, ...nameless } = pnpmTask({ project: checkout.project });
  await agent.importTasks({ tasks: [nameless] });
  await save(org.reviewer, 'shop', 'Invoices are rendered by the worker');
  await merge(org, checkout.project, 'old');
  await merge(org);

  const { results } = await agent.importTasks({ tasks: [nameless, pnpmTask({ project: 'OLD' })] });
  expect(results.map(({ result }) => result)).toEqual(['existing', 'created']);
  const chat = conversationOf('claude-code', checkout, envFor(system, agent));
  expect((await chat.say('Fix how invoices are rendered')).context).toContain('by the worker');
  await agent.startTask({ ...OLD, agentType: 'coding', title: 'Add a basket' });
  expect((await save(agent, 'old', 'Prices are whole cents')).scope).toBe('project:shop');
  expect((await agent.listTasks(OLD)).tasks.map(({ project }) => project)).toEqual(times(4, () => 'shop'));
  expect((await agent.getProject({ id: 'old' })).project.id).toBe('shop');
  expect((await agent.listProjects()).projects).toHaveLength(1);
});

test('only a reviewer merges, in their own organisation, and a mistake is named or can be mended', async ({
  org,
  system,
}) => {
  const memory = await save(org.agent, 'old', 'Prices are whole cents');
  expect((await refusal(org.agent.mergeProject({ from: 'old', into: 'shop' }))).status).toBe(403);
  expect((await refusal(merge(org, 'olf'))).status).toBe(404);
  expect((await refusal(merge(org, 'old', 'OLD'))).message).toContain('itself');

  const { stdout } = await cliAs(system, org.reviewer)(['projects', 'merge', 'old', 'shpo']);
  expect(stdout).toContain('Moved 0 tasks and 1 memory from old to shpo.');
  expect((await refusal(merge(org))).message).toContain('already a part of shpo');
  await merge(org, 'shpo', 'old');
  expect((await read(org, memory)).scope).toBe('project:old');

  const other = await newOrganisation(system);
  expect((await save(other.agent, 'shpo', 'Prices are in yen')).scope).toBe('project:shpo');
});
