import { expect } from 'vitest';
import { loadOf } from '../../domain/rules/step.js';
import { cliAs } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { RULE, statusOf } from './support.js';

test.for([
  [{ shop: 7_000, till: 100 }, 'In the project shop,'],
  [{ shop: 3_000, till: 4_000, desk: 10, '': 3_000 }, 'In the projects till and shop,'],
  [{ shop: 100, '': 7_000 }, 'In every project,'],
])('rules of the sizes %o are over budget: %s', ([sizes, where]) => {
  const rules = Object.entries(sizes).map(([project, size]) => ({
    ...{ step: 'global', project: project || null, paths: [] },
    text: 'x'.repeat(size),
  }));
  expect(loadOf({ name: 'global', agentTypes: [] }, [], rules).warning).toContain(where);
});

test("a step's rules are found by their words and project, and it is unbound until a reviewer has spoken", async ({
  org: { reviewer },
}) => {
  const add = (text, more) => reviewer.addRule({ step: 'testing', text, ...more });
  await add('Seed the Café database first.', { project: 'shop' });
  await add('Drop the database afterwards.', { project: 'till' });
  const { step } = await add('Use fixtures.', { paths: ['database/**'] });
  const found = async (filter) =>
    (await reviewer.listRules({ step: 'testing', ...filter })).rules.map(({ text }) => text.split(' ')[0]);
  expect(await found({ text: 'database', project: 'shop' })).toEqual(['Seed', 'Use']);
  expect(await found({ text: 'first CAFÉ' })).toEqual(['Seed']);

  expect(step.unbound).toBe(true);
  expect((await reviewer.bindStep({ step: 'testing', agentTypes: [] })).step.unbound).toBe(false);
});

test('the CLI tells of what is held, unbound or redacted, lists what closed and undoes it', async ({
  system,
  deps,
  org,
}) => {
  deps.policy.proposalsPerWeek = 0;
  const cli = cliAs(system, org.reviewer);
  const { id } = (await org.agent.propose({ ...RULE, step: 'replies', text: 'Copy care@example.com in.' }))
    .proposal;
  expect((await cli(['review', 'approve', '--all'])).stdout).toMatch(/^The weekly cap holds back 1/);
  expect((await cli(['review', 'approve', '--all', '--held'])).stderr).toMatch(
    /\[email\] in place of.*rules bind replies/s,
  );
  expect((await cli(['review', 'closed'])).stdout).toMatch(/approved.*by ada/s);
  expect((await cli(['review', 'undo', id])).stdout).toContain('back in the queue');
  expect(await statusOf(org.agent, id)()).toBe('pending');
});

test('a binding names the clashing rules that it brings together, and no others', async ({
  system,
  org: { reviewer },
}) => {
  await reviewer.bindStep({ step: 'merging', agentTypes: ['coding'] });
  await reviewer.bindStep({ step: 'releasing', agentTypes: ['release'] });
  for (const [step, text, project] of [
    ['merging', 'Always squash commits.'],
    ['merging', 'Use npm.', 'shop'],
    ['releasing', 'Never squash commits.'],
    ['releasing', 'Use pnpm.', 'till'],
  ])
    await reviewer.addRule({ step, text, project });
  const bind = async (...types) =>
    (await cliAs(system, reviewer)(['rules', 'bind', 'releasing', ...types])).stderr;
  expect(await bind('release', 'support')).toBe('');
  const warning = await bind('release', 'coding');
  expect(warning).toMatch(/contradict each other.*Never squash commits.*Always squash commits/s);
  expect(warning).not.toContain('npm');
});
