import { expect } from 'vitest';
import { DAY } from '../../domain/time.js';
import { failed, pnpmTask, record, SHOP, times } from '../support/records.js';
import { press, sees, test } from './browser.js';

const column = (page, index) => () => page.locator(`tbody td:nth-child(${index})`).allInnerTexts();
const links = (page) => () => page.locator('tbody .row-link').allInnerTexts();
const choose = (page, label, value) => page.getByLabel(label, { exact: true }).selectOption(value);

test('Impact says what waits for reflection, what is enough and that the holdout is off, in any period', async ({
  org,
  page,
  visit,
}) => {
  const startedAt = new Date(Date.now() - 10 * DAY).toISOString();
  await org.learnFrom(times(2, () => pnpmTask({ startedAt })));
  for (const id of ['a', 'b', 'c']) {
    await org.agent.startTask({ ...SHOP, id });
    await org.agent.completeTask({ id, outcome: 'succeeded' });
  }
  await visit('/impact');
  for (const text of ['The holdout is off', 'about 300 in all', '3 await reflection', 'Too few tasks'])
    await sees(page, text);
  await press(page, 'Reflect now');
  await expect.poll(column(page, 4)).toEqual(['0 of 3']);
  expect(await column(page, 3)()).toEqual(['2 of 2']);
  await choose(page, 'Period', '7');
  await expect.poll(column(page, 3)).toEqual(['No task']);
});

test('all recurring failures are listed, and a phone shows the cost that they are sorted by', async ({
  org,
  page,
  visit,
}) => {
  const missing = (tool, count) =>
    record(times(count, (i) => failed(`${tool} ${i}`, `sh: 1: ${tool}: not found`)));
  const tools = [...'abcdefghijklmnopqrstu'].map((letter) => `tool${letter}`);
  await org.agent.importTasks({
    tasks: [missing('make', 9), missing('once', 1), ...[...tools, ...tools].map((tool) => missing(tool, 1))],
  });
  await page.setViewportSize({ width: 390, height: 800 });
  await visit('/');
  await page.getByRole('link', { name: 'All, by cost' }).click();
  await press(page, 'Show more');
  await expect.poll(links(page)).toEqual(['make', ...tools].map((tool) => `${tool}: not found`));
  expect(await page.locator('tbody tr:first-child td:visible').last().innerText()).toBe('9');
  await choose(page, 'Sort by', 'tasks');
  await expect.poll(async () => (await links(page)())[0]).toBe('toola: not found');
});

test('the overview shows four stuck tasks and leads to them, and tasks are found by id and outcome', async ({
  org: { agent },
  page,
  visit,
}) => {
  for (const id of times(4, (i) => `stuck-${i}`)) {
    await agent.startTask({ ...SHOP, id, title: 'Mend the printer' });
    await agent.reportStuck({ id, reason: 'No idea left' });
  }
  await agent.importTasks({
    tasks: [
      record([], { id: 'JIRA_41', title: 'Won' }),
      record([], { id: 'JIRA-42', title: 'Lost', outcome: 'failed' }),
    ],
  });
  await visit('/');
  await expect.poll(() => page.getByRole('link', { name: 'Mend the printer' }).count()).toBe(4);
  await page.getByRole('link', { name: '4 stuck tasks' }).click();
  await expect.poll(column(page, 4)).toEqual(times(4, () => 'Needs human'));

  await choose(page, 'Status', '');
  await choose(page, 'Outcome', 'failed');
  await expect.poll(links(page)).toEqual(['Lost']);
  await choose(page, 'Outcome', '');
  await page.getByRole('searchbox').fill('JIRA_4');
  await expect.poll(links(page)).toEqual(['Won']);
});

test("the preview's form follows Back, and Memories finds a word with a project's name", async ({
  org,
  page,
  visit,
}) => {
  for (const project of ['sympy', 'django'])
    await org.reviewer.remember({ scope: `project:${project}`, text: 'Tests do not run with pytest.' });
  await visit('/preview');
  const field = page.getByLabel('Project', { exact: true });
  for (const project of ['sympy', 'django']) {
    await page.getByRole('textbox', { name: 'Task' }).fill(`Fix ${project}`);
    await field.fill(project);
    await press(page, 'Preview');
    await sees(page, `In ${project}`);
  }
  await page.goBack();
  await sees(page, 'In sympy');
  expect([await field.inputValue(), await page.getByRole('textbox', { name: 'Task' }).inputValue()]).toEqual([
    'sympy',
    'Fix sympy',
  ]);

  await visit('/memories?q=pytest+sympy');
  await expect.poll(column(page, 2)).toEqual(['project:sympy']);
});

test('Playbooks refuses a date that never comes, and calls a queued run queued', async ({
  system,
  page,
  visit,
}) => {
  await visit('/playbooks');
  await sees(page, 'Log analysis has not run yet');
  const audit = page.getByRole('listitem', { name: 'Audit' });
  await press(audit, 'Change the schedule');
  await page.getByLabel('Interval or cron expression').fill('0 0 30 2 *');
  await press(page, 'Save');
  await sees(page.getByRole('alert'), 'would never run');
  await press(page, 'Cancel');
  await system.withoutWorker(async () => {
    await press(audit, 'Run now');
    await sees(page, 'Audit is queued.');
    await sees(audit, 'Queued');
  });
});
