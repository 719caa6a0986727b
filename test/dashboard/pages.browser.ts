import { join } from 'node:path';
import { expect } from 'vitest';
import { recordDiagnosis } from '../../services/store/diagnoses.js';
import { setAside } from '../../services/store/set-aside.js';
import { barriers, loaded, press, sees, test } from './browser.js';
import { fillWithDemoData } from './demo-data.js';

/** With a folder named here, each page is saved in it, in each look. */
const SCREENSHOTS = process.env.LESSONLOOP_TEST_SCREENSHOTS;

const LOOKS = {
  light: { colorScheme: 'light', width: 1440 },
  dark: { colorScheme: 'dark', width: 1440 },
  narrow: { colorScheme: 'light', width: 390 },
};

async function inspect(page, name) {
  for (const [look, { colorScheme, width }] of Object.entries(LOOKS)) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    // Narrow adds no colour and no markup, and axe is what takes the time.
    if (look !== 'narrow') expect.soft(await barriers(page), `${name}, ${look}`).toEqual([]);
    await expect.poll(() => page.evaluate(cutOff), { message: `${name}, ${look}` }).toEqual([]);
    if (!SCREENSHOTS) continue;
    await page.setViewportSize({ width, height: await page.evaluate('document.body.scrollHeight') });
    await page.screenshot({ path: join(SCREENSHOTS, `${name}-${look}.png`) });
  }
}

/** Runs in the page: what is wider than its room. */
const cutOff = () =>
  [...document.querySelectorAll('html, .card')]
    .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1)
    .map(({ textContent }) => textContent.slice(0, 60));

test('every page shows its data, fits a phone and passes axe in both themes', async ({
  org,
  deps,
  skipTime,
  page,
  visit,
}) => {
  const { stuckTaskId, proposalId, memoryId, project } = await fillWithDemoData({ org, deps, skipTime });
  await visit('/');
  await press(page, 'Hide');
  for (const [name, path, text] of [
    ['overview', '/', 'yarn: not found'],
    ['review', '/review', 'Give every payment request'],
    ['proposal', `/proposals/${proposalId}`, 'Apply coupons to the basket'],
    ['contradictions', '/contradictions', 'Keep the later one'],
    ['learnings', '/learnings', 'support_reply'],
    ['step', '/learnings/global', 'Never edit a migration'],
    ['memories', '/memories', 'Swiss totals'],
    ['memory', `/memories/${memoryId}`, 'Used successfully'],
    ['tasks', '/tasks', 'Stop double charges'],
    ['task', `/tasks/${stuckTaskId}`, 'Webhook handlers must be idempotent'],
    ['projects', '/projects', 'billing-api'],
    ['project', `/projects/${project}`, 'Checkout is slow on old phones.'],
    ['playbooks', '/playbooks', 'disk is full'],
    ['preview', `/preview?project=${project}&title=Fix+the+coupons`, '<lessonloop-context>'],
    ['health', '/health', 'project:helpdesk'],
    ['failures', '/failures', 'yarn: not found'],
    ['impact', '/impact', '30% held out'],
  ]) {
    // Within the app, so that axe is loaded once.
    await page.evaluate((path) => history.pushState(null, '', `/dashboard${path}`), path);
    await sees(page.locator('main'), text);
    await loaded(page);
    await inspect(page, name);
  }
});

test('a new installation is shown the way, and each empty page says what fills it', async ({
  org,
  page,
  visit,
}) => {
  await visit('/');
  await sees(page, '0 of 5 done');
  await sees(page, 'lessonloop init');
  await inspect(page, 'new');
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('link', { name: 'Tasks' }).click();
  await sees(page, 'No tasks yet');

  await org.agent.startTask({ project: 'shop', agentType: 'coding', title: 'Fix the total' });
  await visit('/');
  await sees(page, '1 of 5 done');
  await sees(page, 'lessonloop scan');
  for (const [path, text] of [
    ['/review', 'Nothing to review'],
    ['/contradictions', 'No memories contradict'],
    ['/learnings', 'No rules yet'],
    ['/memories?kind=insight', 'No memory matches'],
    ['/impact', 'The holdout is off'],
    ['/nowhere', 'nothing at this address'],
    ['/tasks/nothing', 'There is no task'],
  ]) {
    await visit(path);
    await sees(page, text);
  }
});

test('while the server is away a page says so and claims no figure, and one click mends it all', async ({
  org,
  page,
  visit,
}) => {
  await org.agent.remember({ scope: 'project:shop', text: 'Prices are in cents.' });
  await page.route('**/api/v1/**', (route) => route.abort());
  await visit('/');
  await sees(page.getByRole('alert'), 'Lessonloop does not answer');
  expect(await page.locator('.stats').textContent()).not.toMatch(/\d|No lesson/);
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).first().click();
  await sees(page, 'Prices are in cents.');
  await sees(page, '1 on trial');
  await expect.poll(() => page.getByRole('alert').count()).toBe(0);
});

test('what is failing is named on the overview, and explained under Health', async ({
  org,
  deps,
  page,
  visit,
}) => {
  await recordDiagnosis(deps, org.name, 'model', 'The model refused its key.');
  await visit('/');
  await sees(page, '1 problem needs an operator');
  await page.getByRole('link', { name: 'See what, and why' }).click();
  await sees(page, 'The model refused its key.');
  expect(await barriers(page)).toEqual([]);

  // The checks themselves can fail.
  await page.evaluate(() => {
    document.querySelector('.lead').style.color = '#ddd';
    document.querySelector('.card-head').style.width = '200vw';
  });
  expect(await barriers(page)).toEqual([expect.stringContaining('color-contrast')]);
  expect(await page.evaluate(cutOff)).not.toEqual([]);
});

test('stored markup is shown as text on every page that holds it', async ({ org, page, visit }) => {
  const markup = '<script>window.ran = 1</script><img src=x onerror="window.ran = 1">';
  const id = 'a/b%2F?c#<i>';
  const { memory } = await org.agent.remember({ scope: 'project:shop', text: `Escape ${markup}` });
  await org.reviewer.addRule({ step: 'global', text: `Never write ${markup}` });
  await org.agent.propose({ step: 'replies', text: `Always quote ${markup}` });
  await org.agent.startTask({ id, project: 'shop', agentType: 'coding', title: markup });
  await org.reviewer.putReadme({ id: 'shop', text: markup });

  await visit('/tasks');
  await page.getByRole('link', { name: markup }).click();
  await sees(page, id);
  for (const path of [
    `/tasks/${encodeURIComponent(id)}`,
    '/',
    '/memories',
    `/memories/${memory.id}`,
    '/learnings/global',
    '/review',
    '/projects/shop',
  ]) {
    await visit(path);
    await sees(page.locator('main'), markup);
    expect(await page.locator('main :is(script, img)').count(), path).toBe(0);
    expect(await page.evaluate('window.ran'), path).toBeUndefined();
  }
});

test('Health shows what was set aside with its cause, and retries it', async ({ org, deps, page, visit }) => {
  await setAside(deps, { org: org.name, kind: 'reflection' }, 'task-7', new RangeError('Invalid time value'));
  await setAside(deps, { org: org.name, kind: 'import' }, 'task-8', new RangeError('Invalid array length'));
  await visit('/health');
  await sees(
    page,
    'Could not learn from the task task-7, so it was set aside. RangeError: Invalid time value.',
  );
  await sees(page, 'Import it again.');
  expect(await barriers(page)).toEqual([]);
  await page.getByRole('button', { name: 'Retry' }).click();
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await expect.poll(async () => (await org.agent.getHealth()).health.setAside.count).toBe(0);
});
