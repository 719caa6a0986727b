import { expect } from 'vitest';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { describeScan, scanCheckout } from '../../cli/scan/scan.js';
import { editableText, marked } from '../../domain/projects/readme.js';
import { refusal, test } from '../support/fixtures.js';
import { repository } from '../support/repository.js';

test("a scan follows the repository's README on its default branch, unless a person has edited ours", async ({
  org,
}) => {
  const { root, commit, git } = repository({ 'README.md': 'Sells tea.\n' });
  const checkout = checkoutAt(root, {});
  const id = checkout.project;
  const scanOf = async (text) => {
    if (text) commit({ 'README.md': text });
    const said = describeScan(await scanCheckout(org.reviewer, checkout));
    return { ...(await org.agent.getReadme({ id })), said };
  };
  const first = await scanOf();
  expect(await scanOf()).toMatchObject({ revision: first.revision, byPerson: false });
  // Saving it as it is is no edit.
  await org.reviewer.putReadme({ id, text: 'Sells tea.\n\n', ifText: first.text });
  expect((await scanOf('Sells coffee.\n')).text).toBe('Sells coffee.\n');
  git('switch', '--create', 'idea');
  expect((await scanOf('Sells cars.\n')).text).toBe('Sells coffee.\n');
  git('switch', 'main');
  expect((await org.agent.putReadme({ id, text: 'From 0.1.0', seed: true })).text).toBe('Sells coffee.\n');

  await org.reviewer.putReadme({ id, text: 'Ours.\n' });
  const kept = await scanOf('Sells cocoa.\n');
  expect(kept).toMatchObject({
    text: 'Ours.\n',
    byPerson: true,
    said: expect.stringContaining('does not follow'),
  });
  expect((await refusal(org.agent.putReadme({ id, text: 'Ours.\n', follow: true }))).status).toBe(403);
  await org.reviewer.putReadme({ id, text: 'Ours.\n', follow: true });
  expect(await scanOf()).toMatchObject({ text: 'Sells cocoa.\n', byPerson: false });
});

test("`ifText` passes over the list of tasks, and refuses another's words", async ({ org }) => {
  const put = (text, ifText) => org.reviewer.putReadme({ id: 'shop', text, ifText });
  const readme = (own, tasks) => `${own}\n\n${marked(tasks)}\n`;
  await put(readme('Tea.', 'One task'), '');
  expect((await refusal(put('Also first', ''))).code).toBe('STALE_REVISION');
  await put(readme('Tea.', 'Two tasks'));
  expect((await put('Coffee.\n', readme('Tea.', 'One task'))).text).toBe(readme('Coffee.', 'Two tasks'));
  expect((await refusal(put('Cocoa.\n', readme('Tea.', 'Two tasks')))).code).toBe('STALE_REVISION');

  const inside = (await put(`${readme('Top', 'Two tasks')}\nBottom\n`)).text;
  expect(editableText(inside)).not.toContain('Two tasks');
  expect((await put(`${editableText(inside)}!\n`, inside)).text).toBe(inside.replace('Bottom', 'Bottom!'));
});
