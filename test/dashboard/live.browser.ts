import { expect } from 'vitest';
import { diskErrors, steady } from '../support/logs.js';
import { pnpmTask, times } from '../support/records.js';
import { press, sees, test } from './browser.js';

/** The paths of the API that a page asks for from now on. */
function requestsOf(page) {
  const asked = [];
  page.on('request', (request) => asked.push(new URL(request.url()).pathname.replace('/api/v1', '')));
  return asked;
}

/** Moves the page's clock on to its next check, and waits for the answer. */
async function nextCheck(page) {
  const answered = page.waitForResponse('**/changes');
  await page.clock.fastForward(2_000);
  await answered;
}

const setVisibility = (page, value) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'visibilityState', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  }, value);

test('Overview follows an import, and a summary its README', async ({ org, page, visit }) => {
  await visit('/');
  await org.agent.importTasks({ tasks: times(3, () => pnpmTask()) });
  await sees(page.locator('.stat', { hasText: /^Tasks/ }).locator('strong'), /^3$/);

  await visit('/projects/shop');
  await press(page, 'Edit');
  await page.getByLabel('README', { exact: true }).fill('# Shop\n\nA web shop that sells green tea.');
  await press(page, 'Save');
  await sees(page.locator('.card', { hasText: 'What the orchestrator knows' }), 'sells green tea');
});

test('Findings shows what a run has raised', async ({ org, page, visit }) => {
  await visit('/playbooks');
  await sees(page, 'Log analysis has not run yet');
  await org.run('log-analysis');
  await sees(page, 'Nothing out of the ordinary');
  await org.agent.sendLogs({ source: 'checkout', records: [...steady(300), ...diskErrors(30, 300)] });
  await org.run('log-analysis');
  await sees(page, 'checkout');
  expect(await page.getByText('Nothing out of the ordinary').count()).toBe(0);
});

test('Health follows Temporal, and says when the server itself is away', async ({ deps, page, visit }) => {
  const { temporal } = deps;
  const state = page.locator('.facts div', { hasText: /^Temporal/ });
  await visit('/health');
  deps.temporal = { ...temporal, reachable: async () => false };
  await sees(state, 'Unreachable');
  deps.temporal = temporal;
  await sees(state, /^Reachable/);

  await page.route('**/api/**', (route) => route.abort());
  await sees(page, 'may be out of date');
  await page.unrouteAll();
  await page.getByText('may be out of date').waitFor({ state: 'detached' });
});

test('a quiet tab asks only for the stamp, and a hidden or forgotten one for nothing', async ({
  org,
  page,
  visit,
}) => {
  await page.clock.install();
  await visit('/learnings/replies');
  await page.waitForLoadState('networkidle');
  const asked = requestsOf(page);
  for (const _ of times(3, String)) await nextCheck(page);
  expect(new Set(asked)).toEqual(new Set(['/changes']));

  const staysSilent = async (text) => {
    await org.reviewer.addRule({ step: 'replies', text });
    asked.length = 0;
    await page.clock.runFor(10_000);
    expect([asked, await page.getByText(text).count()]).toEqual([[], 0]);
  };
  await setVisibility(page, 'hidden');
  await staysSilent('Keep replies short.');
  await setVisibility(page, 'visible');
  await sees(page, 'Keep replies short.');

  await page.clock.fastForward('16:00');
  await sees(page, 'Updates are paused');
  await sees(page, /1\dm ago/);
  await staysSilent('Sign with a first name.');
  await page.mouse.move(5, 5);
  await sees(page, 'Sign with a first name.');
});

test('a costly figure is not computed again at each write', async ({ org, page, visit }) => {
  await page.clock.install();
  await page.route('**/health/memory*', async (route) => {
    await page.clock.fastForward(3_000);
    await route.continue();
  });
  const asked = requestsOf(page);
  const reads = () => asked.filter((path) => path.endsWith('/health/memory')).length;
  await visit('/health');
  for (const _ of times(6, String)) {
    await org.agent.importTasks({ tasks: [pnpmTask()] });
    await nextCheck(page);
  }
  expect(reads()).toBe(2);
  await page.clock.fastForward('01:00');
  await expect.poll(reads).toBeGreaterThan(2);
});

test('nothing moves under a moving pointer, and a click is not taken by what slid under a still one', async ({
  org,
  page,
  visit,
}) => {
  const add = async (text) => (await org.reviewer.addRule({ step: 'replies', text })).rule;
  const [first] = [await add('Keep replies short.'), await add('Sign with a first name.')];
  await page.clock.install();
  await visit('/learnings/replies');
  await page.getByRole('button', { name: 'Delete' }).first().hover();
  // With the time of day stopped, the pointer has always just moved.
  const now = await page.evaluate('Date.now()');
  await page.clock.setFixedTime(now + 120_000);
  await page
    .getByRole('button', { name: 'Delete' })
    .first()
    .hover({ position: { x: 9, y: 9 } });
  const read = page.waitForResponse(/replies\/rules$/);
  await org.reviewer.removeRule({ id: first.id });
  await read;
  await nextCheck(page);
  expect(await page.getByRole('button', { name: 'Delete' }).count()).toBe(2);

  await page.clock.setFixedTime(now + 122_000);
  await expect.poll(() => page.getByRole('button', { name: 'Delete' }).count()).toBe(1);
  await page.mouse.down();
  await page.mouse.up();
  await nextCheck(page);
  expect((await org.agent.listRules({ step: 'replies' })).rules).toHaveLength(1);
  await press(page, 'Delete');
  await sees(page, 'Rule deleted.');
});

test('no schedule can be changed until Temporal is back', async ({ deps, page, visit }) => {
  const { temporal } = deps;
  deps.temporal = { ...temporal, reachable: async () => false };
  await visit('/playbooks');
  await sees(page, 'no schedule can be changed');
  const resume = page.getByRole('button', { name: 'Resume' }).first();
  expect(await resume.isDisabled()).toBe(true);
  deps.temporal = temporal;
  await expect.poll(() => resume.isDisabled()).toBe(false);
});
