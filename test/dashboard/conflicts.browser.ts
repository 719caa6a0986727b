import { join } from 'node:path';
import { expect } from 'vitest';
import { attempt, SHOP } from '../support/records.js';
import { barriers, test as base, loaded, press, sees } from './browser.js';

const test = base.extend({
  /** A second reviewer, grace, in a browser of her own. */
  async grace({ browser, system, org }, use) {
    const client = await org.as('reviewer', 'grace');
    const context = await browser.newContext({ baseURL: system.url });
    const visit = async (path) => {
      const page = await context.newPage();
      await page.goto(`/dashboard${path}#code=${(await client.createSignIn()).code}`);
      await loaded(page);
      return page;
    };
    await use({ client, visit });
    await context.close();
  },
});

const draft = (page) => page.locator('textarea');
const conflict = (page) => page.locator('.conflict');
const closed = (page) => page.locator('dialog').waitFor({ state: 'detached' });
const rulesOf = async (org) => (await org.agent.listRules({ step: 'replies' })).rules;
const readmeOf = async (org) => (await org.agent.getReadme({ id: 'shop' })).text;

/** Lets a colleague act just before the page's next write arrives, so that only the server can notice. */
const justBefore = (page, path, act) =>
  page.route(path, async (route) => {
    if (route.request().method() === 'GET') return route.continue();
    await act();
    await route.continue();
    await page.unroute(path);
  });

async function photograph(page, name) {
  const folder = process.env.LESSONLOOP_TEST_SCREENSHOTS;
  for (const width of folder ? [390, 1440] : []) {
    await page.setViewportSize({ width, height: 844 });
    await page.screenshot({ path: join(folder, `conflict-${name}-${width}.png`) });
  }
}

async function stuckTask(org) {
  const { task } = await org.agent.startTask({ ...SHOP, maxAttempts: 1 });
  await org.agent.recordAttempt({ id: task.id, ...attempt('Round each line') });
  return { id: task.id, guidance: async () => (await org.agent.getTask({ id: task.id })).guidance };
}

test("a README is saved after a task has ended, merged with a colleague's, and says whether it follows", async ({
  org,
  page,
  visit,
  grace,
}) => {
  await org.agent.putReadme({ id: 'shop', seed: true, text: 'A shop.\n\nIt ships on Mondays.\n' });
  await visit('/projects/shop');
  await sees(page, "This follows the repository's README");
  await press(page, 'Edit');
  await draft(page).fill('A tea shop.\n\nIt ships on Mondays.');
  const { task } = await org.agent.startTask(SHOP);
  await org.agent.completeTask({ id: task.id, outcome: 'succeeded', summary: 'Rounded the total.' });
  await expect.poll(() => readmeOf(org)).toContain('Rounded the total.');
  await press(page, 'Save');
  await closed(page);
  expect(await readmeOf(org)).toMatch(/^A tea shop\..*Rounded the total/s);

  const hers = await grace.visit('/projects/shop');
  for (const [one, text] of [
    [page, 'A green tea shop.\n\nIt ships on Mondays.'],
    [hers, 'A tea shop.\n\nIt ships on Fridays.'],
  ]) {
    await press(one, 'Edit');
    await draft(one).fill(text);
  }
  await press(hers, 'Save');
  await sees(conflict(page).locator('ins'), 'Fridays.');
  await draft(page).press('Control+Enter');
  expect(await barriers(page)).toEqual([]);
  await photograph(page, 'readme');
  expect(await readmeOf(org)).toContain('A tea shop.\n\nIt ships on Fridays.');
  await press(page, 'Merge both');
  await press(page, 'Save');
  await sees(hers, /A green tea shop\.\s+It ships on Fridays\./);

  await sees(page, "does not follow the repository's README");
  await photograph(page, 'origin');
  await press(page, 'Follow it');
  await press(page, 'Follow');
  await sees(page, "This follows the repository's README");
});

test('a first README does not overwrite one written meanwhile', async ({ org, page, visit, grace }) => {
  await org.agent.startTask(SHOP);
  await visit('/projects/shop');
  await press(page, 'Edit');
  await draft(page).fill('Mine.');
  await justBefore(page, '**/readme', () => grace.client.putReadme({ id: 'shop', text: 'Hers.\n' }));
  await press(page, 'Save');
  await sees(conflict(page), 'Hers.');
  expect([await draft(page).inputValue(), await readmeOf(org)]).toEqual(['Mine.', 'Hers.\n']);
  await press(page, 'Merge both');
  await press(page, 'Save');
  expect([await draft(page).inputValue(), await readmeOf(org)]).toEqual(['⟪Mine. ⁞ Hers.⟫', 'Hers.\n']);
  await draft(page).fill('Mine and hers.');
  await press(page, 'Save');
  await expect.poll(() => readmeOf(org)).toBe('Mine and hers.\n');
});

test("a rule's draft outlasts a colleague's edit, and her deleting it", async ({
  org,
  page,
  visit,
  grace,
}) => {
  const { rule } = await org.reviewer.addRule({ step: 'replies', text: 'Keep replies short.' });
  await visit('/learnings/replies');
  await press(page, 'Edit');
  await draft(page).fill('Keep replies very short.');
  await justBefore(page, '**/rules/*', () =>
    grace.client.editRule({ id: rule.id, text: 'Keep replies brief.', paths: ['mail/**'] }),
  );
  await press(page, 'Save');
  for (const text of [/^grace changed this/, 'brief.', 'Only for paths', 'mail/**'])
    await sees(conflict(page), text);
  await photograph(page, 'rule');
  await press(page, 'Save mine instead');
  await closed(page);
  expect(await rulesOf(org)).toMatchObject([{ text: 'Keep replies very short.', paths: [] }]);

  await press(page, 'Edit');
  await draft(page).fill('Answer in three sentences.');
  await press(await grace.visit('/learnings/replies'), 'Delete');
  await sees(conflict(page), 'grace deleted this rule');
  await press(page, 'Add mine as a new rule');
  await closed(page);
  expect(await rulesOf(org)).toMatchObject([{ text: 'Answer in three sentences.' }]);
});

test("a proposal's draft outlasts a colleague's decision, and the next proposal's keys wait", async ({
  org,
  page,
  visit,
  grace,
}) => {
  const proposals = [];
  for (const text of ['Keep replies short.', 'Offer a voucher to everyone.', 'Sign with a first name.'])
    proposals.push((await org.agent.propose({ step: 'replies', text })).proposal);
  await visit('/review');
  const hers = await grace.visit('/review');
  await page.keyboard.press('e');
  await draft(page).fill('Keep replies to three paragraphs.');
  await hers.keyboard.press('a');
  await sees(conflict(page), 'grace approved this proposal');
  await photograph(page, 'proposal');
  await press(page, 'Reword the rule to mine');
  await closed(page);
  expect(await rulesOf(org)).toMatchObject([{ text: 'Keep replies to three paragraphs.' }]);

  const shown = page.getByRole('article', { name: 'Proposal' });
  await sees(shown, 'Offer a voucher');
  await grace.client.review({ id: proposals[1].id, decision: 'reject', reason: 'Too dear' });
  await sees(shown, /grace rejected this proposal.*Too dear/);
  await photograph(page, 'queue');
  await page.keyboard.press('a');
  await page.keyboard.press('j');
  await sees(shown, 'Sign with a first name.');
  await page.keyboard.press('r');
  await page.getByLabel('Reason').fill('We sign as a team');
  await grace.client.review({ id: proposals[2].id, decision: 'approve' });
  await sees(conflict(page), 'grace approved this proposal');
  expect(await page.getByLabel('Reason').inputValue()).toBe('We sign as a team');
});

test("guidance outlasts a colleague's, and the task's end", async ({ org, page, visit, grace }) => {
  const { id, guidance } = await stuckTask(org);
  await visit(`/tasks/${id}`);
  await draft(page).fill('Round the total instead.');
  const hers = await grace.visit(`/tasks/${id}`);
  await draft(hers).fill('Use whole cents.');
  await press(hers, 'Send guidance');
  await sees(conflict(page), /grace sent guidance.*Use whole cents/);
  await photograph(page, 'guidance');
  await press(page, 'Send mine too');
  await draft(page).waitFor({ state: 'detached' });
  expect(await guidance()).toMatchObject([{ author: 'grace' }, { text: 'Round the total instead.' }]);

  const other = await stuckTask(org);
  await visit(`/tasks/${other.id}`);
  await draft(page).fill('Ask the shop.');
  await grace.client.cancelTask({ id: other.id });
  await sees(conflict(page), 'This task is cancelled');
  expect(await draft(page).inputValue()).toBe('Ask the shop.');
});

test("a correction outlasts a colleague's, and her archiving the memory", async ({
  org,
  page,
  visit,
  grace,
}) => {
  const { id } = (await org.agent.remember({ scope: 'project:shop', text: 'Prices are kept in cents.' }))
    .memory;
  await visit(`/memories/${id}`);
  await press(page, 'Correct');
  await draft(page).fill('All prices are kept in cents.');
  await grace.client.correctMemory({ id, text: 'Prices are kept in pence.', tags: ['money'] });
  await sees(conflict(page), 'grace changed this');
  await press(page, 'Merge both');
  await grace.client.archiveMemory({ id });
  await press(page, 'Restore it with mine');
  await closed(page);
  expect((await org.agent.expandMemory({ id })).memory).toMatchObject({
    text: 'All prices are kept in pence.',
    tags: ['money'],
    status: 'proven',
  });
});

test('a form names its fields by their labels, keeps its caret, and sends once', async ({
  org,
  page,
  visit,
}) => {
  await visit('/learnings');
  await page.getByRole('button', { name: 'Add rule' }).click();
  await page.keyboard.type('Keep short.');
  for (const _ of 'short.') await page.keyboard.press('ArrowLeft');
  await page.getByLabel('Only in project').fill('no such/name');
  await draft(page).focus();
  await page.keyboard.type('replies ');
  expect(await draft(page).inputValue()).toBe('Keep replies short.');
  await press(page, 'Add');
  await sees(page.getByRole('alert'), /^Only in project: /);

  const { id, guidance } = await stuckTask(org);
  await visit(`/tasks/${id}`);
  const writes = [];
  page.on(
    'request',
    (request) => request.method() === 'POST' && writes.push(request.url().split('/').at(-1)),
  );
  await draft(page).fill('Round the total instead.');
  await draft(page).evaluate(({ form }) => [form.requestSubmit(), form.requestSubmit()]);
  await sees(page, 'Guidance from ada');
  expect([writes, (await guidance()).length]).toEqual([['guidance'], 1]);

  // The second click of a slow double click lands on the next rule's button.
  for (const text of ['Keep replies short.', 'Sign with a first name.'])
    await org.reviewer.addRule({ step: 'replies', text });
  await visit('/learnings/replies');
  await page.getByRole('button', { name: 'Delete' }).first().click();
  await sees(page, 'Rule deleted.');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.waitForResponse('**/changes');
  expect(await rulesOf(org)).toHaveLength(1);
});

test('a draft outlasts a stray Escape, and the end of the session', async ({ org, deps, page, visit }) => {
  await visit('/learnings/replies');
  await page.getByRole('button', { name: 'Add rule' }).click();
  await page.keyboard.type('Keep replies short.');
  page.once('dialog', (question) => question.dismiss());
  await page.keyboard.press('Escape');
  await deps.db.queries.session.deleteMany();
  await press(page, 'Add');
  await sees(page.getByRole('alert'), 'Sign in again in another tab');

  const other = await page.context().newPage();
  await other.goto(`/dashboard/#code=${(await org.reviewer.createSignIn()).code}`);
  await loaded(other);
  await press(page, 'Add');
  await closed(page);
  expect(await rulesOf(org)).toMatchObject([{ text: 'Keep replies short.' }]);
});

test("a schedule and a step's agent types do not overwrite a colleague's", async ({
  org,
  page,
  visit,
  grace,
}) => {
  await visit('/playbooks');
  await press(page.getByRole('listitem', { name: 'Log analysis' }), 'Change the schedule');
  await page.getByRole('textbox').fill('3d');
  await justBefore(page, '**/schedule', () =>
    grace.client.schedulePlaybook({ name: 'log-analysis', every: '5d' }),
  );
  await press(page, 'Save');
  await sees(conflict(page), '5d');
  await press(page, 'Save mine instead');
  await sees(page, 'Every 3d');

  await org.reviewer.addRule({ step: 'replies', text: 'Keep replies short.' });
  await visit('/learnings/replies');
  await press(page, 'Bind an agent type');
  await page.getByRole('textbox', { name: 'Agent types' }).fill('support');
  await justBefore(page, '**/agent-types', () =>
    grace.client.bindStep({ step: 'replies', agentTypes: ['sales'] }),
  );
  await press(page, 'Save');
  await sees(conflict(page), 'sales');
  await press(page, 'Save mine instead');
  await closed(page);
  expect((await org.agent.listSteps({ agentType: 'support' })).steps).toHaveLength(2);
});
