import { expect } from 'vitest';
import { createClient } from '../../clients/typescript/index.js';
import { DAY, MINUTE } from '../../domain/time.js';
import { refusal, test } from '../support/fixtures.js';
import { pnpmTask, SHOP } from '../support/records.js';

const toSession = ({ url }, method, body) =>
  fetch(`${url}/dashboard/session`, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });

async function signIn(system, person) {
  const { secret } = await (await toSession(system, 'POST', await person.createSignIn())).json();
  return { ...createClient({ url: system.url, token: secret, retries: 0 }), secret };
}

const statusOf = async (call) => (await refusal(call)).status;

test('the dashboard is served at each of its addresses, under a strict policy', async ({ system }) => {
  for (const path of ['/', '/dashboard', '/dashboard/learnings/support.v2']) {
    const response = await fetch(system.url + path);
    const policy = response.headers.get('content-security-policy');
    expect(policy).toMatch(/default-src 'none'.*script-src 'self'.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|\*|http|data:/);
    const [, script] = /<script [^>]*src="(.+?)"/.exec(await response.text());
    const { headers } = await fetch(system.url + script, { method: 'HEAD' });
    expect(headers.get('content-type')).toContain('javascript');
  }
  expect((await fetch(`${system.url}/dashboard/assets/gone.js`)).status).toBe(404);
});

test('a sign-in code needs a person, is no token, and works once and briefly', async ({
  system,
  org,
  skipTime,
}) => {
  expect(await statusOf(org.agent.createSignIn())).toBe(403);
  const [first, second] = [await org.reviewer.createSignIn(), await org.reviewer.createSignIn()];
  expect(await statusOf(createClient({ url: system.url, token: first.code }).getIdentity())).toBe(401);
  const both = await Promise.all([toSession(system, 'POST', first), toSession(system, 'POST', first)]);
  expect(both.map(({ status }) => status).sort()).toEqual([201, 401]);
  expect((await toSession(system, 'POST', {})).status).toBe(400);
  skipTime(5 * MINUTE);
  expect((await toSession(system, 'POST', second)).status).toBe(401);
});

test("a session is a reviewer's at most, and cannot renew itself", async ({ system, org }) => {
  const session = await signIn(system, await org.as('admin', 'grace'));
  expect((await session.getIdentity()).identity).toEqual({ org: org.name, user: 'grace', role: 'reviewer' });
  expect(await statusOf(session.createToken({ role: 'agent' }))).toBe(403);
  expect(await statusOf(session.createSignIn())).toBe(403);
  expect((await toSession(system, 'POST', { code: session.secret })).status).toBe(401);
});

test('a session ends with signing out, with its token, or after a week', async ({
  system,
  deps,
  org,
  skipTime,
}) => {
  const [left, old] = [await signIn(system, org.reviewer), await signIn(system, org.reviewer)];
  const revoked = await signIn(system, await org.as('reviewer', 'grace'));
  await toSession(system, 'DELETE', { secret: left.secret });
  await deps.db.queries.token.updateMany({
    where: { org: org.name, user: 'grace' },
    data: { revokedAt: new Date() },
  });
  expect([await statusOf(left.getIdentity()), await statusOf(revoked.getIdentity())]).toEqual([401, 401]);
  await old.getIdentity();
  skipTime(7 * DAY);
  expect(await statusOf(old.getIdentity())).toBe(401);
});

test("a task's deliveries and the scopes show no one else's memory, and nothing forgotten", async ({
  org,
}) => {
  const { memory: own } = await org.agent.remember({
    scope: 'user:ada',
    kind: 'preference',
    text: 'Use tabs.',
  });
  const { rule } = await org.reviewer.addRule({ step: 'global', text: 'Run the tests first.' });
  const { task, context } = await org.agent.startTask(SHOP);
  await org.agent.getContext({ ...SHOP, taskId: task.id });
  const given = async (reader) =>
    (await reader.listDeliveries({ id: task.id })).deliveries.map(({ memory, why }) => [
      memory.id,
      memory.text,
      why,
    ]);

  expect(await given(org.agent)).toEqual(
    context.items.map(({ id, text, whyApplied }) => [id, text, whyApplied]),
  );
  const grace = await org.as('reviewer', 'grace');
  expect((await given(grace)).map(([id]) => id)).toEqual([rule.id]);
  expect((await grace.listScopes()).scopes.map(({ scope }) => scope)).not.toContain('user:ada');
  expect((await org.agent.listScopes()).scopes).toContainEqual({ scope: 'user:ada', memories: 1 });
  await org.reviewer.forgetMemory({ id: own.id });
  expect(await given(org.agent)).toContainEqual([own.id, '', '']);
});

test('what waits, and which first steps are done, follow what happens', async ({ org }) => {
  const done = async () =>
    Object.entries((await org.agent.getFirstSteps()).firstSteps).flatMap(([step, isDone]) =>
      isDone ? step : [],
    );
  expect(await done()).toEqual([]);
  await org.agent.importTasks({ tasks: [pnpmTask()] });
  expect(await done()).toEqual(['imported']);

  const { task } = await org.agent.startTask(SHOP);
  await org.agent.reportStuck({ id: task.id, reason: 'No idea' });
  const { proposal } = await org.agent.propose({ step: 'global', text: 'Ask first.' });
  for (const text of ['Use port 3000.', 'Use port 8080.'])
    await org.agent.remember({ scope: 'user:ada', text });
  expect((await org.reviewer.getWaiting()).waiting).toEqual({ proposals: 1, contradictions: 1, tasks: 1 });
  await org.reviewer.review({ id: proposal.id, decision: 'approve' });
  const grace = await org.as('reviewer', 'grace');
  expect((await grace.getWaiting()).waiting).toEqual({ proposals: 0, contradictions: 0, tasks: 1 });
  await expect.poll(done).toEqual(['connected', 'imported', 'approved']);
});

test('memories are listed by words of their text, title or project, in any order and case, with or without a scope', async ({
  org,
}) => {
  const scope = 'project:shop';
  const [vat, cafe] = ['VAT is 19% of net_total', 'The CAFÉ menu is cached'];
  await org.agent.remember({ scope, text: vat, title: 'Taxes' });
  await org.agent.remember({ scope, text: cafe });
  await (await org.as('agent', 'grace')).remember({ scope: 'user:grace', text: 'She pays no VAT' });
  for (const [text, expected] of Object.entries({
    vat: [vat],
    TAXE: [vat],
    café: [cafe],
    '%': [vat],
    e_u: [],
    'shop net_total vat': [vat],
    'café SHOP': [cafe],
    'vat café': [],
    '"is 19%" taxes': [vat],
    '"19% is"': [],
    project: [],
  }))
    for (const filter of [{ text }, { text, scope }])
      expect(
        (await org.agent.listMemories(filter)).memories.map(({ text }) => text),
        text,
      ).toEqual(expected);
});
