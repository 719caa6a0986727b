import { expect, test } from 'vitest';
import { decide, RULE } from '../rules/support.js';
import { up } from '../support/cli.js';
import { preparedHome } from '../support/scratch.js';

test('a proposal outwaits a worker that is killed', async () => {
  const home = preparedHome();
  const first = await up(home);
  const { id } = (await first.admin.propose(RULE)).proposal;
  // Once the outbox is empty, its workflow has started.
  await expect.poll(async () => (await first.admin.getHealth()).health.outbox.backlog).toBe(0);
  await first.end('SIGKILL');

  const { admin } = await up(home);
  expect((await admin.getQueue()).proposals).toMatchObject([{ id }]);
  expect((await decide(admin, id)).status).toBe('approved');
  expect((await admin.listRules({ step: 'global' })).rules).toMatchObject([{ text: RULE.text }]);
});
