import { expect } from 'vitest';
import { barriers, press, sees, test } from './browser.js';

const rulesOf = async (org, step = 'global') => (await org.reviewer.listRules({ step })).rules;

test('a proposal stands beside its neighbours, and two clashes are settled at once', async ({
  org,
  page,
  visit,
}) => {
  for (const text of ['Use npm.', 'Use pnpm.'])
    await org.reviewer.addRule({ step: 'global', text, keepBoth: true });
  await org.agent.propose({ step: 'global', text: 'Use yarn.' });
  await visit('/review');
  expect((await page.locator('mark').allTextContents()).sort()).toEqual(['npm', 'pnpm', 'yarn', 'yarn']);

  await press(page, 'Approve');
  const dialog = page.getByRole('dialog', { name: 'This clashes with 2 rules' });
  const beside = (text) => dialog.locator('.neighbours', { hasText: text });
  await press(beside('Use npm.'), 'Replace it with this');
  await sees(dialog, '1 left to choose');
  await press(beside('Use pnpm.'), 'Keep both');
  expect(await barriers(page)).toEqual([]);
  await press(dialog, 'Settle all');
  await expect.poll(() => rulesOf(org)).toMatchObject([{ text: 'Use pnpm.' }, { text: 'Use yarn.' }]);

  await visit('/learnings/global');
  await sees(page, 'Kept on purpose beside Use yarn.');
});

test('replacing a wider rule warns, and offers to take its place everywhere', async ({
  org,
  page,
  visit,
}) => {
  await org.reviewer.addRule({ step: 'global', text: 'Use tabs for indentation.' });
  const text = 'Indent with four spaces, never tabs.';
  await org.agent.propose({ step: 'coding', project: 'shop', text });
  await page.setViewportSize({ width: 375, height: 740 });
  await visit('/review');
  await press(page, 'Approve');
  const dialog = page.getByRole('dialog', { name: 'This may contradict a rule' });
  await sees(dialog, 'For every step, all projects');
  await sees(dialog, 'For the step coding, the project shop');
  await sees(dialog, 'takes it from places that the new rule does not reach');
  expect(await dialog.evaluate((shown) => shown.scrollWidth <= shown.clientWidth)).toBe(true);

  await dialog.getByRole('checkbox').check();
  await press(dialog, 'Replace it with this');
  await expect.poll(() => rulesOf(org)).toMatchObject([{ text, project: null }]);
});

test('two values of a key cannot both hold, and a correction names its reviewer', async ({
  org,
  page,
  visit,
}) => {
  const fact = { scope: 'project:shop', key: 'dev.port' };
  const { id } = (await org.reviewer.remember({ ...fact, text: '3000' })).memory;
  await org.agent.remember({ ...fact, text: '8080' });
  await visit('/contradictions');
  await sees(page, 'Neither holds');
  expect(await page.getByRole('button', { name: 'Both hold' }).count()).toBe(0);

  await (await org.as('reviewer', 'grace')).correctMemory({ id, text: '5000' });
  await visit(`/memories/${id}`);
  await sees(page, 'It rests on the word of grace');
});

test('a binding that brings clashing rules together says so, and can be undone', async ({
  org,
  page,
  visit,
}) => {
  for (const [step, type, text] of [
    ['merging', 'coding', 'Always squash commits.'],
    ['releasing', 'release', 'Never squash commits.'],
  ]) {
    await org.reviewer.bindStep({ step, agentTypes: [type] });
    await org.reviewer.addRule({ step, text });
  }
  await visit('/learnings/releasing');
  await press(page, 'Change the agent types');
  await page.getByRole('textbox', { name: 'Agent types' }).fill('release, coding');
  await press(page, 'Save');
  const dialog = page.getByRole('dialog', { name: 'A task can now get rules that clash' });
  await sees(dialog, 'For the step merging');
  expect(await barriers(page)).toEqual([]);
  await press(dialog, 'Undo');
  await sees(page, 'Undone.');
  expect((await org.agent.listSteps({ agentType: 'coding' })).steps).toHaveLength(2);
});
