import { request } from 'node:http';
import { expect } from 'vitest';
import { endpoints } from '../../domain/contract/index.js';
import { newOrganisation, refusal, test } from '../support/fixtures.js';
import { SHOP } from '../support/records.js';

// `fetch` does not let its caller choose the Host.
const statusWith = ({ url }, path, headers = {}, method = 'GET') =>
  new Promise((resolve, reject) => {
    request(url + path, { method, headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });

test('every route of the contract is served, and needs a token', async ({ system, org }) => {
  for (const { method, path } of Object.values(endpoints)) {
    const route = `/api/v1${path.replace(/:\w+/g, 'x')}`;
    expect(await statusWith(system, route, {}, method), route).toBe(401);
    const response = await fetch(system.url + route, {
      method,
      headers: { authorization: `Bearer ${org.agent.token}` },
    });
    expect(response.status, route).toBeLessThan(500);
    expect(await response.text()).not.toContain('There is no route');
  }
  expect(await statusWith(system, '/api/v1/tasks', { authorization: 'Bearer wrong' })).toBe(401);
  expect(await statusWith(system, '/healthz')).toBe(200);
});

test('a foreign Origin or Host gets 403, even with a token', async ({ system, org }) => {
  const status = (headers) =>
    statusWith(system, '/api/v1/tasks', { authorization: `Bearer ${org.agent.token}`, ...headers });
  for (const origin of ['https://evil.example', 'http://127.0.0.1:1', 'null'])
    expect(await status({ origin })).toBe(403);
  for (const host of ['evil.example', 'localhost.evil.example:7420'])
    expect(await status({ host })).toBe(403);
  expect(await status({ origin: system.url })).toBe(200);
  expect(await status({ host: 'localhost:7420' })).toBe(200);
});

test("organisations share nothing, and users do not open each other's scopes", async ({ system, org }) => {
  const [other, grace] = [await newOrganisation(system), await org.as('admin', 'grace')];
  const { id } = (await org.agent.remember({ scope: 'user:ada', text: 'Likes short answers' })).memory;
  await org.agent.startTask({ ...SHOP, id: 'same' });
  for (const stranger of [other.reviewer, grace]) {
    expect((await refusal(stranger.expandMemory({ id }))).status).toBe(404);
    expect((await stranger.search({ query: 'short answers' })).results).toEqual([]);
  }
  expect((await refusal(grace.listMemories({ scope: 'user:ada' }))).status).toBe(403);
  expect((await other.agent.startTask({ ...SHOP, id: 'same', title: 'Another' })).task.title).toBe('Another');
});

test('only an admin makes tokens, and only the first one for another organisation', async ({ org }) => {
  const admin = await org.as('admin');
  expect((await refusal(org.reviewer.createToken({ role: 'agent' }))).status).toBe(403);
  expect((await refusal(admin.createToken({ role: 'agent', org: 'elsewhere' }))).status).toBe(403);
  expect(await admin.createToken({ role: 'reviewer', user: 'Grace' })).toMatchObject({
    org: org.name,
    user: 'grace',
    role: 'reviewer',
  });
});
