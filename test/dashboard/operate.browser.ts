import { expect } from 'vitest';
import { cliAs } from '../support/cli.js';
import { attempt, SHOP, times } from '../support/records.js';
import { barriers, press, sees, test } from './browser.js';

test('`open` signs in, and leaves nothing usable in the address, history or storage', async ({
  org,
  system,
  page,
}) => {
  const { url } = JSON.parse((await cliAs(system, org.reviewer)(['open', '--no-browser', '--json'])).stdout);
  await page.goto(url);
  await sees(page, org.name);
  const { entries } = await (await page.context().newCDPSession(page)).send('Page.getNavigationHistory');
  expect(entries.map((entry) => entry.url)).toEqual(['about:blank', `${system.url}/dashboard/`]);
  expect(url + JSON.stringify(await page.context().storageState())).not.toContain(org.reviewer.token);

  await press(page, 'Sign out');
  await sees(page, "Or paste a reviewer's token");
  await page.goto(url);
  await sees(page, 'used already');
  expect(await barriers(page)).toEqual([]);
  await page.getByLabel('token').fill(org.agent.token);
  await press(page, 'Sign in');
  await sees(page, 'needs the reviewer role');
  await page.getByLabel('token').fill(org.reviewer.token);
  await press(page, 'Sign in');
  await sees(page, 'Get started');
});

test('a memory is found, corrected, verified, forgotten and brought back', async ({ org, page, visit }) => {
  const { memory } = await org.agent.remember({ scope: 'project:shop', text: 'Prices are kept in cents.' });
  const stored = async () => (await org.agent.expandMemory({ id: memory.id })).memory;
  const facts = times(60, (i) => ({
    scope: 'project:other',
    kind: 'fact',
    key: `port ${i}`,
    text: `Port ${i}`,
  }));
  await org.agent.rememberBatch({ memories: facts });
  const rows = () => page.locator('tbody tr').count();

  await visit('/memories?source=agent');
  expect(await rows()).toBe(50);
  await press(page, 'Show more');
  await expect.poll(rows).toBe(61);
  await page.keyboard.press('/');
  await page.keyboard.type('pric');
  await expect.poll(rows).toBe(1);
  await page.getByLabel('How to search').selectOption('relevance');
  await Promise.all([
    page.waitForResponse((response) => response.request().postData()?.includes('price in cents')),
    page.getByRole('searchbox').fill('price in cents'),
  ]);
  await page.getByRole('link', { name: memory.text }).click();

  await press(page, 'Verify');
  await sees(page, 'It is now proven');
  await press(page, 'Correct');
  await page.locator('dialog textarea').fill('Prices are kept in pence.');
  await press(page, 'Save');
  await sees(page.locator('mark'), 'pence');
  await press(page, 'Forget');
  await sees(page, 'This memory is forgotten');
  await sees(page, 'only those who may restore it see it');
  expect((await stored()).status).toBe('forgotten');
  await page.getByRole('button', { name: 'Undo' }).click();
  await sees(page, 'Prices are kept in pence.');
  expect(await stored()).toMatchObject({ status: 'proven', deliveries: [] });
});

test('a stuck task shows its journal and context, and takes guidance', async ({ org, deps, page, visit }) => {
  deps.policy.holdout = 1;
  await org.reviewer.addRule({ step: 'global', text: 'Run the tests first.' });
  const { task, context } = await org.agent.startTask({ ...SHOP, maxAttempts: 1 });
  await org.agent.recordAttempt({ id: task.id, ...attempt('Round each line') });
  await page.route('**/dashboard/session', async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, temporalUrl: 'http://127.0.0.1:8233/namespaces/default' } });
  });

  await visit(`/tasks/${task.id}`);
  for (const text of [
    'This task is held out',
    'Round each line',
    'Run the tests first.',
    context.items[0].whyApplied,
  ])
    await sees(page, text);
  expect(await page.getByRole('link', { name: 'Open in Temporal' }).getAttribute('href')).toBe(
    `http://127.0.0.1:8233/namespaces/default/workflows/${encodeURIComponent(task.workflowId)}`,
  );
  await page.getByLabel('Guidance').fill('Round the total instead.');
  await press(page, 'Send guidance');
  await sees(page, 'Guidance from ada');
  expect((await org.agent.getTask({ id: task.id })).task.status).toBe('running');
});

test('a playbook is run, retimed, resumed and paused', async ({ org, page, visit }) => {
  const audit = async () =>
    (await org.reviewer.listPlaybooks()).playbooks.find(({ name }) => name === 'audit');
  await visit('/playbooks');
  const row = page.getByRole('listitem', { name: 'Audit' });
  await press(row, 'Run now');
  await press(row, 'Change the schedule');
  await page.getByRole('textbox').fill('often');
  await press(page, 'Save');
  await sees(page.getByRole('alert'), 'must be a duration');
  await page.getByRole('textbox').fill('0 6 * * 1');
  await press(page, 'Save');
  await press(row, 'Resume');
  await sees(row, 'Next');
  expect(await audit()).toMatchObject({ cron: '0 6 * * 1', paused: false });
  await press(row, 'Pause');
  await sees(row, 'Paused');
  await sees(row, 'Succeeded');
});
