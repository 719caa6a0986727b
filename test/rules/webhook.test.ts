import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { openWebhook } from '../../adapters/webhook.js';
import { readSettings } from '../../server/settings.js';
import { test } from '../support/fixtures.js';
import { SHOP } from '../support/records.js';
import { decide, RULE } from './support.js';

const KEY = Buffer.from('a key for tests');

/** A receiver on loopback, which keeps what concerns one organisation. */
async function listenFor(deps, org) {
  const receiver = { status: 200, requests: [], events: [] };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (JSON.parse(body).org === org.name) {
      receiver.requests.push({ body, headers: request.headers });
      if (receiver.status === 200) receiver.events.push(...JSON.parse(body).events);
    }
    response.writeHead(receiver.status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  deps.webhook = openWebhook(
    `http://127.0.0.1:${server.address().port}/T0/secret`,
    `whsec_${KEY.toString('base64')}`,
  );
  return receiver;
}

test('the webhook is told, under a signature, of proposals, stuck tasks and overgrown steps, and reminded', async ({
  deps,
  org,
}) => {
  const receiver = await listenFor(deps, org);
  deps.policy.patience.remindEveryMs = 3_000;
  const { proposal } = await org.agent.propose(RULE);
  const { id } = (await org.agent.startTask(SHOP)).task;
  await org.agent.reportStuck({ id, reason: 'No idea left' });
  for (const word of ['alpha', 'bravo', 'delta', 'hotel', 'india', 'oscar'])
    await org.reviewer.addRule({ step: 'long', text: `${word} `.repeat(166) });

  const event = (fields) => expect.objectContaining(fields);
  await expect
    .poll(() => receiver.events)
    .toEqual(
      expect.arrayContaining([
        event({
          type: 'proposal.waiting',
          subject: proposal.id,
          summary: expect.stringContaining(RULE.text),
        }),
        event({ type: 'proposal.waiting', reminder: true }),
        event({ type: 'task.needs-human', subject: id }),
        event({ type: 'step.over-budget', subject: 'long' }),
      ]),
    );
  const [{ body, headers }] = receiver.requests;
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  expect(headers['webhook-signature']).toBe(
    `v1,${createHmac('sha256', KEY).update(signed).digest('base64')}`,
  );
  expect(JSON.parse(body).text).toContain('needs a person');
  await org.agent.cancelTask({ id });
  await decide(org.reviewer, proposal.id);
});

test('a webhook that fails shows in health, holds up no decision, and catches up', async ({ deps, org }) => {
  const receiver = await listenFor(deps, org);
  receiver.status = 500;
  const decided = (await org.agent.propose(RULE)).proposal;
  const waiting = (await org.agent.propose({ step: 'global', text: 'Sign each reply.' })).proposal;
  const diagnoses = async () => (await org.reviewer.getHealth()).health.diagnoses;
  await expect.poll(diagnoses).toMatchObject([{ part: 'webhook', message: 'The webhook answered 500.' }]);
  expect((await decide(org.reviewer, decided.id)).status).toBe('approved');

  receiver.status = 200;
  await expect.poll(() => receiver.events).toMatchObject([{ subject: waiting.id }]);
  await expect.poll(diagnoses).toEqual([]);
});

test('a webhook needs its secret', () => {
  expect(() => readSettings({ LESSONLOOP_WEBHOOK_URL: 'http://127.0.0.1:9' })).toThrow(
    'LESSONLOOP_WEBHOOK_SECRET: is required',
  );
});
