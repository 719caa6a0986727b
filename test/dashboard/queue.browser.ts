import { expect } from 'vitest';
import { statusOf } from '../rules/support.js';
import { record, SHOP, times, wrapsError } from '../support/records.js';
import { barriers, press, sees, test } from './browser.js';

const rulesOf = async (org, step = 'global') =>
  (await org.agent.listRules({ step })).rules.map(({ text }) => text);
const propose = async ({ agent }, text, more) =>
  (await agent.propose({ step: 'global', text, ...more })).proposal;

test('many are decided at once, a clash among them is left for its dialog, and all is undone', async ({
  org,
  page,
  visit,
}) => {
  const opposed = ['Always squash commits before merging.', 'Never squash commits before merging.'];
  for (const text of [...opposed, 'Sign each reply.', 'Quote the order number.']) await propose(org, text);
  await visit('/review');
  await page.getByLabel('Select all').check();
  await page.getByLabel('Select “Quote').uncheck();
  await press(page, 'Approve 3');
  const results = page.getByRole('log', { name: 'Results' });
  await sees(results, '2 approved');
  await sees(results, '1 clashing');
  expect(await barriers(page)).toEqual([]);

  await press(results, 'Settle');
  await press(page, 'Keep both');
  await sees(results, '3 approved');
  expect((await rulesOf(org)).sort()).toEqual([...opposed, 'Sign each reply.']);
  await press(results, 'Undo 3');
  await sees(page, 'Select all 4');
  expect(await rulesOf(org)).toEqual([]);
});

test('the results follow what they left waiting, and undo no decision of a colleague', async ({
  org,
  page,
  visit,
}) => {
  await org.reviewer.addRule({ step: 'global', text: 'Always squash commits before merging.' });
  const { id } = await propose(org, 'Never squash commits before merging.');
  await propose(org, 'Sign each reply.');
  await visit('/review');
  await page.getByLabel('Select all').check();
  const results = page.getByRole('log', { name: 'Results' });
  // As when the worker is slow to apply it.
  await page.route('**/proposals/reviews', async (route) => {
    const json = await (await route.fetch()).json();
    for (const { proposal } of json.results) if (proposal) proposal.status = 'pending';
    await route.fulfill({ json });
  });
  await press(page, 'Approve 2');
  await sees(results, '1 approved');
  await (await org.as('reviewer', 'grace')).review({ id, decision: 'reject' });
  await sees(results, 'grace rejected this proposal');
  await press(results, 'Undo 1');
  await sees(page, 'Select all 1');
  expect(await statusOf(org.agent, id)()).toBe('rejected');
});

test('a decision is undone by its key, and what was rejected is seen and reopened', async ({
  org,
  page,
  visit,
}) => {
  const { id, text } = await propose(org, 'Sign each reply.');
  await visit('/review');
  await press(page, 'Approve');
  await sees(page, 'Nothing to review');
  await page.keyboard.press('u');
  await sees(page.getByRole('article'), text);
  expect(await rulesOf(org)).toEqual([]);

  await page.keyboard.press('x');
  await press(page, 'Reject 1');
  await page.getByLabel('Reason').fill('Too formal');
  await press(page.getByRole('dialog'), 'Reject');
  await sees(page, '1 rejected');
  await page.getByRole('link', { name: 'Closed proposals' }).click();
  await sees(page.getByRole('list', { name: 'Closed proposals' }), 'Too formal');
  expect(await barriers(page)).toEqual([]);
  await press(page, 'Reopen');
  await sees(page, 'No proposal has closed yet');
  expect(await statusOf(org.agent, id)()).toBe('pending');
});

test('held proposals are owned up to, and a step that no agent type gets offers to bind one', async ({
  org,
  deps,
  page,
  visit,
}) => {
  deps.policy.proposalsPerWeek = 0;
  await org.agent.startTask(SHOP);
  const { text } = await propose(org, 'Never test against the live gateway.', { step: 'testing' });
  await visit('/review');
  await sees(page, '1 proposal is held back');
  expect(await page.getByText('Nothing to review').count()).toBe(0);
  await press(page, 'Show what is held');
  await press(page, 'Approve');

  await sees(page, 'No agent type gets the step testing');
  await press(page, 'Bind an agent type');
  await sees(page, 'Those of the latest tasks are: coding');
  await page.getByLabel('Agent types').fill('coding');
  await press(page, 'Save');
  await page.getByText('No agent type gets').waitFor({ state: 'detached' });
  expect((await org.agent.startTask(SHOP)).context.text).toContain(text);
});

test("the budget's warning leads to its project's rules, which can be searched", async ({
  org,
  page,
  visit,
}) => {
  const add = (text, project) => org.reviewer.addRule({ step: 'global', text, project });
  for (const word of ['alpha', 'bravo', 'delta', 'hotel', 'india', 'tango', 'oscar'])
    await add(`${word} `.repeat(150), 'shop');
  await add('Count the till in cents.', 'till');
  await add('Keep prices in whole cents.');
  await visit('/learnings');
  await page.getByText('In the project shop').getByRole('link').click();
  await sees(page, '8 of 9');
  await page.getByLabel('Search rules').fill('CENTS in');
  await sees(page, '1 of 9');
  expect(await page.locator('.statement').allTextContents()).toEqual(['Keep prices in whole cents.']);
  await page.getByLabel('Project').selectOption('');
  await sees(page, '2 of 9');
});

test("refining a rule keeps the proposal's words in view, closes it, and tells of redaction", async ({
  org,
  page,
  visit,
}) => {
  await org.reviewer.addRule({ step: 'global', text: 'Always offer a refund without a ticket.' });
  const { id, text } = await propose(org, 'Never offer a refund without a ticket.');
  await visit('/review?step=global');
  await press(page, 'Approve');
  await page.getByRole('link', { name: 'Refine this one' }).click();
  await sees(page.getByRole('region', { name: 'New words' }), text);
  await page.locator('dialog textarea').fill('Ask billing@example.com before a refund.');
  await press(page, 'Save');
  await sees(page.getByRole('status'), '[email] in place of an e-mail address');
  await sees(page, 'No proposal matches');
  expect(await statusOf(org.agent, id)()).toBe('rejected');

  await propose(org, 'Send complaints to care@example.com.');
  await visit('/review');
  await sees(page.getByRole('article'), '[email] in place of an e-mail address');
});

test('a lesson shows what failed, changed and passed, and is made a rule', async ({ org, page, visit }) => {
  const memories = await org.learnFrom(times(3, (i) => record(wrapsError(i), { id: `wrap-${i}` })));
  const lesson = memories.find(({ text }) => text.includes('wrapcheck'));
  await visit(`/memories/${lesson.id}`);
  const episode = page.locator('.episode').first();
  for (const text of ['is unwrapped', '+ return nil, fmt.Errorf', 'Passed']) await sees(episode, text);
  await sees(page, /its failure costs a task \d+ actions.*No task has been given it/);
  expect(await barriers(page)).toEqual([]);

  await press(page, 'Make it a rule');
  await press(page, 'Add');
  await sees(page, 'Added to global.');
  const [rule] = (await org.agent.listRules({ step: 'global' })).rules;
  expect(rule).toMatchObject({ text: lesson.text, project: 'shop' });
  expect(rule.sources).toContainEqual(expect.objectContaining({ type: 'task', id: 'wrap-0' }));
});

test('forgotten memories are told apart, and the right one is restored', async ({ org, page, visit }) => {
  for (const text of ['Prices are integer cents.', 'Orders ship on Mondays.']) {
    const { memory } = await org.reviewer.remember({ scope: 'project:shop', text });
    await org.reviewer.forgetMemory({ id: memory.id });
  }
  await visit('/memories?status=forgotten');
  await page.getByLabel('Search memories').fill('CENTS');
  await page.getByText('Orders ship').waitFor({ state: 'detached' });
  await press(page.getByRole('listitem').filter({ hasText: 'integer cents' }), 'Restore');
  await sees(page, 'Restored.');
  expect((await org.agent.listMemories()).memories).toMatchObject([{ text: 'Prices are integer cents.' }]);
  await page.getByLabel('Search memories').fill('');
  await page.getByRole('link', { name: 'Orders ship on Mondays.' }).click();
  await sees(page, 'only those who may restore it');
  await sees(page, 'Orders ship on Mondays.');
});

test('Memories says that a rule of one project is not for all', async ({ org, page, visit }) => {
  await org.reviewer.addRule({ step: 'global', project: 'shop', text: 'Keep prices in cents.' });
  await visit('/memories');
  await sees(page, 'org, only shop');
});
