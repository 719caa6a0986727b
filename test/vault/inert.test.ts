import { expect } from 'vitest';
import { test } from '../support/vault.js';

test("an agent's HTML is words in its note, and a person's edits keep it as it was", async ({ vault }) => {
  const { id, path } = await vault.remember('Load <script src=a.js> last\u001b]0;x\u0007', {
    title: 'Order \u009b2J',
  });
  expect(vault.read(path)).not.toMatch(/<script|(?!\n)\p{Cc}/u);
  expect(await vault.memory(id)).toMatchObject({ revision: 1, status: 'trial' });

  for (const [from, to] of [
    ['last]0;x', 'first'],
    ['first', 'early'],
  ]) {
    vault.edit(path, from, to);
    await vault.synced();
    expect((await vault.memory(id)).text).toBe(`Load <script src=a.js> ${to}`);
  }
});

test("an agent's terminal escapes stay out of a README's file, and are no conflict with an edit", async ({
  org,
  vault,
}) => {
  const path = 'projects/shop/README.md';
  await org.agent.putReadme({ id: 'shop', text: '# Shop\n\nIt sells \u001b[8mtea\u0007.\n' });
  await vault.synced();
  expect(vault.read(path)).toBe('# Shop\n\nIt sells tea.\n');

  vault.edit(path, 'tea', 'coffee');
  await vault.synced();
  expect((await org.agent.getReadme({ id: 'shop' })).text).toBe('# Shop\n\nIt sells coffee.\n');
});
