import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readHomeFile } from '../../adapters/home.js';
import { targetOf } from '../../cli/hook/send.js';
import { createClient } from '../../clients/typescript/index.js';
import { rateLimit } from '../../domain/rate-limit.js';
import { lessonloop } from '../support/cli.js';
import { newOrganisation, refusal, test } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

test("an admin lists and revokes the organisation's tokens, and others see only their own", async ({
  org,
  system,
}) => {
  const [admin, grace] = [await org.as('admin'), await org.as('reviewer', 'grace')];
  const made = await grace.createAgentToken();
  const { tokens } = await grace.listTokens();
  expect(tokens.map(({ user, role }) => `${user} ${role}`).sort()).toEqual(['grace agent', 'grace reviewer']);
  const all = JSON.stringify(await admin.listTokens());
  expect(all.match(/"user"/g)).toHaveLength(5);
  expect(all).not.toMatch(/llt_|hash/);

  const { id } = tokens.find(({ role }) => role === 'reviewer');
  const hook = createClient({ url: system.url, token: made.token });
  const stranger = await (await newOrganisation(system)).as('admin');
  expect((await stranger.listTokens({ org: org.name })).tokens).toEqual([]);
  expect(await refusal(stranger.revokeToken({ id }))).toMatchObject({ status: 404 });
  expect(await refusal(hook.revokeToken({ id }))).toMatchObject({ status: 403 });

  await admin.revokeToken({ id });
  for (const revoked of [grace, hook])
    expect(await refusal(revoked.getIdentity())).toMatchObject({ status: 401 });
});

test('a token over the rate limit is told how long to wait, and slows no other', async ({
  org,
  deps,
  system,
}) => {
  deps.rateLimit = rateLimit(2);
  await Promise.all([org.agent.getIdentity(), org.agent.getIdentity()]);
  const reply = await fetch(`${system.url}/api/v1/me`, {
    headers: { authorization: `Bearer ${org.agent.token}` },
  });
  expect([reply.status, (await reply.json()).error.code]).toEqual([429, 'RATE_LIMITED']);
  expect(Number(reply.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await org.reviewer.getIdentity()).identity.role).toBe('reviewer');
});

test("after a login the CLI speaks as the person, and hooks as that person's agent", async ({
  org,
  system,
}) => {
  const home = scratchFolder();
  const env = { LESSONLOOP_HOME: home };
  const grace = await org.as('reviewer', 'grace');
  const login = await lessonloop(['login', `${system.url}/dashboard/`], { env, input: `${grace.token}\r\n` });
  expect(login.stdout, login.stderr).toContain(`Logged in to ${system.url} as grace (reviewer)`);
  expect(readHomeFile(home, 'admin.json').token).toBe(grace.token);
  const hook = createClient(targetOf(home, {}));
  expect((await hook.getIdentity()).identity).toEqual({ org: org.name, user: 'grace', role: 'agent' });
  expect((await lessonloop(['token', 'list'], { env })).stdout).toMatch(/grace +agent .* made from tok_/);

  await lessonloop(['logout'], { env });
  expect(existsSync(join(home, 'admin.json'))).toBe(false);
  expect(await refusal(hook.getIdentity())).toMatchObject({ status: 401 });
  expect((await grace.getIdentity()).identity.user).toBe('grace');
});
