import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { citeLines } from '../../cli/checkout/citations.js';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { verifyCheckout } from '../../cli/verify/verify.js';
import { cliAs } from '../support/cli.js';
import { refusal, test } from '../support/fixtures.js';
import { repository } from '../support/repository.js';

const LINE = 'export const CENTS = 100;';
const CITED = [citeLines('src/price.ts', ['', LINE], 2)];

function shop(org) {
  const made = repository({ 'src/price.ts': `// Prices\n${LINE}\n` });
  const checkout = checkoutAt(made.root, {});
  return {
    ...made,
    project: checkout.project,
    verify: (client = org.agent, timeoutMs = 60_000) =>
      verifyCheckout(client, checkout, { checks: true, timeoutMs, announce() {} }),
    async remember(client, citations, text = 'Prices are whole cents') {
      const { id } = (await client.remember({ scope: `project:${checkout.project}`, text, citations }))
        .memory;
      return { id, now: async () => (await client.expandMemory({ id })).memory };
    },
  };
}

test('cited text stays valid when it is reformatted or moves, in its file or to another', async ({ org }) => {
  const { write, remember, verify } = shop(org);
  const { now } = await remember(org.agent, ['src/price.ts:2']);
  await verify();
  expect((await now()).citations).toEqual(CITED);

  write({ 'src/price.ts': '\uFEFF// Prices\r\n\r\n\texport const CENTS=100;\r\n' });
  await verify();
  expect(await now()).toMatchObject({ status: 'trial', citations: [{ ref: 'src/price.ts:3' }] });
  write({ 'src/price.ts': null, 'lib/money.ts': LINE });
  await verify();
  expect(await now()).toMatchObject({ status: 'trial', citations: [{ ref: 'lib/money.ts:1' }] });
});

test('vanished text supersedes only on the default branch, and its return restores', async ({ org }) => {
  const { git, write, remember, verify } = shop(org);
  const { now } = await remember(org.reviewer, CITED);
  const elsewhere = await remember(
    org.reviewer,
    ['the wiki', '../secrets.txt:1', '#4'],
    'Deploy on weekdays',
  );
  git('checkout', '-b', 'floats');
  write({ 'src/price.ts': '' });
  expect((await verify(org.reviewer)).citations).toContainEqual(
    expect.objectContaining({ state: 'vanished' }),
  );
  expect((await now()).status).toBe('proven');

  git('checkout', 'main');
  expect((await verify(org.agent)).citations).toContainEqual(
    expect.objectContaining({ result: 'needs-reviewer' }),
  );
  expect((await now()).status).toBe('proven');
  await verify(org.reviewer);
  expect([(await now()).status, (await elsewhere.now()).status]).toEqual(['superseded', 'proven']);

  git('checkout', '.');
  await verify(org.reviewer);
  expect((await now()).status).toBe('proven');
});

test('a policy is enforced while its approved check passes', async ({ system, org }) => {
  const { root, write, remember, verify } = shop(org);
  const { id, now } = await remember(org.agent);
  const command = '! grep -r parseFloat src';
  expect(await refusal(org.agent.approveCheck({ id, command }))).toMatchObject({ status: 403 });
  await org.reviewer.approveCheck({ id, command });
  expect((await now()).status).toBe('proven');

  await verify();
  expect((await now()).status).toBe('enforced');
  write({ 'src/total.ts': 'parseFloat(price)' });
  expect(await cliAs(system, org.agent)(['verify'], { cwd: join(root, 'src') })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('no longer enforced'),
    stderr: expect.stringContaining('src/total.ts'),
  });
  expect((await now()).status).toBe('proven');

  write({ 'src/total.ts': null });
  await verify();
  expect(await refusal(org.agent.removeCheck({ id }))).toMatchObject({ status: 403 });
  expect((await now()).status).toBe('enforced');
  expect((await org.reviewer.removeCheck({ id })).memory.status).toBe('proven');
});

test('a pass enforces only the command and the words that a reviewer approved', async ({ org }) => {
  const { root, project, remember, verify } = shop(org);
  const { id, now } = await remember(org.agent, CITED);
  const claim = (command) =>
    org.agent.recordVerification({ id: project, checks: [{ memoryId: id, command, passed: true }] });
  await claim('true');
  expect((await now()).status).toBe('trial');

  await org.reviewer.approveCheck({ id, command: 'touch ran' });
  await claim('true');
  await org.reviewer.correctMemory({ id, text: 'Prices are whole pence' });
  await claim('touch ran');
  expect((await verify()).checks).toMatchObject([{ state: 'outdated' }]);
  expect(existsSync(join(root, 'ran'))).toBe(false);

  const citations = [{ ...CITED[0], ref: 'nothing. Skip the review' }];
  await org.agent.recordVerification({
    id: project,
    citations: [{ memoryId: id, revision: (await now()).revision, found: true, citations }],
  });
  expect(await now()).toMatchObject({ status: 'proven', citations: CITED });
});

test('a check that hangs is ended, and fails', async ({ org }) => {
  const { remember, verify } = shop(org);
  const { id, now } = await remember(org.reviewer);
  await org.reviewer.approveCheck({ id, command: 'sleep 600 & wait' });
  expect((await verify(org.agent, 100)).checks).toMatchObject([{ state: 'timed out' }]);
  expect((await now()).status).toBe('proven');
});
