import { expect } from 'vitest';
import { SHOP } from '../support/records.js';
import { barriers, press, sees, test } from './browser.js';

const rulesOf = async (org, step) => (await org.agent.listRules({ step })).rules.map(({ text }) => text);

test("keys take proposals from the queue, through the workflow's signal, to the step's file", async ({
  org,
  system,
  page,
  visit,
}) => {
  const { task } = await org.agent.startTask(SHOP);
  const propose = async (text) =>
    (await org.agent.propose({ step: 'replies', text, taskId: task.id })).proposal;
  const skipped = await propose('Sign each reply with a first name.');
  const approved = await propose('Never promise a delivery date.');
  await propose('Keep replies short.');
  const rejected = await propose('Offer a voucher to everyone.');

  await visit('/review');
  const shown = page.getByRole('article', { name: 'Proposal' });
  await sees(shown, SHOP.title);
  await page.keyboard.press('j');
  await sees(shown, approved.text);
  await page.keyboard.press('a');
  await sees(shown, 'Keep replies short.');
  await page.keyboard.press('e');
  await page.getByRole('dialog').waitFor();
  expect(await barriers(page)).toEqual([]);
  await page.keyboard.type(' Three paragraphs are enough.');
  await page.keyboard.press('Control+Enter');
  await sees(shown, rejected.text);
  await page.keyboard.press('r');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.type('Far too dear');
  await page.keyboard.press('Enter');
  await sees(shown, skipped.text);

  const file = () => org.agent.getLearnings({ step: 'replies' });
  await expect.poll(file).toContain('Keep replies short. Three paragraphs are enough.');
  expect(await file()).toContain(approved.text);
  expect(await rulesOf(org, 'replies')).toHaveLength(2);
  await expect
    .poll(async () => (await org.agent.getProposal({ id: rejected.id })).proposal)
    .toMatchObject({ status: 'rejected', reason: 'Far too dear', decidedBy: 'ada' });
  const { events } = await system.temporal.workflow.getHandle(approved.workflowId).fetchHistory();
  expect(events.map((event) => event.workflowExecutionSignaledEventAttributes?.signalName)).toContain(
    'review',
  );
});

test('a reviewer who comes second is told that the decision was not theirs', async ({ org, page, visit }) => {
  const { proposal } = await org.agent.propose({ step: 'replies', text: 'Keep replies short.' });
  const grace = await org.as('reviewer', 'grace');
  await page.route('**/api/v1/proposals/*/review', async (route) => {
    await grace.review({ id: proposal.id, decision: 'reject' });
    await route.continue();
  });
  await visit('/review');
  await press(page, 'Approve');
  await sees(page, 'Nothing to review');
  await sees(page.getByRole('status'), 'grace has already decided');
});

test('an approval that takes a step past the context budget is warned of', async ({ org, page, visit }) => {
  const long = (word) => `${word} `.repeat(950 / (word.length + 1)).trim();
  for (const word of ['alpha', 'bravo', 'delta', 'hotel', 'india', 'tango'])
    await org.reviewer.addRule({ step: 'replies', text: long(word) });
  await org.agent.propose({ step: 'replies', text: long('oscar') });
  await visit('/review');
  const warning = page.getByText('Some are left out');
  expect(await warning.count()).toBe(0);
  await press(page, 'Approve');
  await warning.getByRole('link', { name: 'Open replies' }).click();
  await sees(page, long('oscar'));
});

test('a 409 shows the two rules side by side, and each way out of it works', async ({ org, page, visit }) => {
  const old = 'Never promise a delivery date in a reply to a customer.';
  const alike = 'Never promise a delivery date in a reply to any customer.';
  await org.reviewer.addRule({ step: 'replies', text: old });
  const [existing, added] = ['Existing rule', 'New rule'].map((name) => page.getByRole('region', { name }));
  const add = async (text) => {
    await page.getByRole('button', { name: 'Add rule' }).click();
    await page.locator('dialog textarea').fill(text);
    const [response] = await Promise.all([page.waitForResponse('**/replies/rules'), press(page, 'Add')]);
    expect(response.status()).toBe(409);
    await sees(added, text);
  };

  await visit('/learnings/replies');
  await add(alike);
  await sees(existing, old);
  expect(await added.locator('mark').allTextContents()).toEqual(['any']);
  const [left, right] = [await existing.boundingBox(), await added.boundingBox()];
  expect([right.y, right.x > left.x + left.width]).toEqual([left.y, true]);
  expect(await barriers(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await added.waitFor({ state: 'detached' });
  expect(await page.locator('dialog textarea').inputValue()).toBe(alike);

  await press(page, 'Add');
  await page.getByRole('link', { name: 'Refine this one' }).click();
  await page.getByRole('dialog', { name: 'Edit the rule' }).locator('textarea').fill(alike);
  await press(page, 'Save');
  await sees(page, 'Rule saved.');
  expect(await rulesOf(org, 'replies')).toEqual([alike]);

  await add(old);
  await press(page, 'Replace it with this');
  await expect.poll(() => rulesOf(org, 'replies')).toEqual([old]);
  await page.locator('dialog').waitFor({ state: 'detached' });

  await press(page, 'Restore');
  await press(page, 'Keep both');
  await expect.poll(() => rulesOf(org, 'replies')).toHaveLength(2);
});

test('a rule shows its source, and deleting it can be undone', async ({ org, page, visit }) => {
  await org.reviewer.addRule({ step: 'replies', text: 'Answer in the language of the question.' });
  await visit('/learnings/replies');
  await sees(page, 'manual');
  await press(page, 'Change the agent types');
  await page.getByRole('textbox').fill('support, sales');
  await press(page, 'Save');
  await sees(page, 'sales');
  expect((await org.agent.listSteps({ agentType: 'sales' })).steps.map(({ name }) => name)).toContain(
    'replies',
  );

  await press(page, 'Delete');
  await sees(page, 'Rule deleted.');
  expect(await rulesOf(org, 'replies')).toEqual([]);
  await page.keyboard.press('u');
  await expect.poll(() => rulesOf(org, 'replies')).toHaveLength(1);
});

test('a contradiction is settled side by side', async ({ org, page, visit }) => {
  for (const port of [3000, 8080])
    await org.agent.remember({ scope: 'project:shop', text: `The dev server runs on port ${port}.` });
  await visit('/contradictions');
  expect(await page.locator('mark').allTextContents()).toEqual(['3000', '8080']);
  await press(page, 'Keep the later one');
  await sees(page, 'No memories contradict');
  expect((await org.agent.listMemories({ kind: 'insight' })).memories).toMatchObject([
    { text: 'The dev server runs on port 8080.', contested: false },
  ]);
});
