import { createServer } from 'node:http';
import { expect, inject, onTestFinished, test } from 'vitest';
import { proxyFor, warnOfUnusableProxies } from '../../adapters/proxy.js';
import { conversationOf, newCheckout } from '../support/agents.js';
import { lessonloop, up } from '../support/cli.js';
import { certificateFor, serveOnLoopback, startProxy, withTls } from '../support/network.js';
import { pnpmTask, SHOP, times } from '../support/records.js';
import { preparedHome, scratchFolder } from '../support/scratch.js';
import { startScriptedModel } from '../support/scripted-model.js';

const portOf = (url) => new URL(url).port;

test.each([
  ['https://models.test', '', true],
  ['http://localhost:11434', '', false],
  ['http://api.localhost', '', false],
  ['http://127.8.0.1', '', false],
  ['http://[::1]:7420', '', false],
  ['http://[::ffff:127.0.0.1]', '', false],
  ['https://models.test', '*', false],
  ['https://a.corp.test', 'other.test, Corp.test', false],
  ['https://corp.test', '.corp.test', false],
  ['https://a.corp.test.', '*.corp.test', false],
  ['https://notcorp.test', 'corp.test,', true],
  ['https://corp.test', 'corp.test:443', false],
  ['https://corp.test:8443', 'corp.test:443', true],
  ['http://192.0.2.7', '192.0.2.0/24', false],
  ['http://192.0.2.7', '192.0.2.0/30,2.7,192.0.2.1/x,192.0.2.1/99', true],
  ['http://[2001:db8::1]', '2001:db8::/32', false],
  ['http://[2001:db8::1]:81', '[2001:db8::1]:81', false],
])('%s, with no_proxy=%s, goes through the proxy: %s', (url, NO_PROXY, proxied) => {
  const proxy = proxyFor(url, { ALL_PROXY: 'proxy.test:3128', NO_PROXY });
  expect(proxy?.href).toBe(proxied ? 'http://proxy.test:3128/' : undefined);
});

test('each scheme has its own proxy, and one that cannot be used is named', () => {
  const env = { https_proxy: '', HTTPS_PROXY: 'http://proxy.test', all_proxy: 'socks5://proxy.test' };
  expect([proxyFor('https://a.test', env)?.host, proxyFor('http://a.test', env)]).toEqual([
    'proxy.test',
    undefined,
  ]);
  const said = [];
  warnOfUnusableProxies((message) => said.push(message), env);
  expect(said).toEqual([expect.stringContaining('all_proxy is ignored')]);
});

test('behind a proxy, loopback is reached directly, and downloads, models, webhooks and a remote server through it', async () => {
  const certificate = certificateFor('hub.test', 'models.test', 'lessons.test');
  const model = await startScriptedModel();
  onTestFinished(model.stop);
  const paths = [];
  const receiver = await serveOnLoopback(
    createServer((request, response) => {
      paths.push(request.url);
      request.resume().on('end', () => response.end('no model'));
    }),
  );
  const ports = {
    'hub.test:443': await withTls(receiver, certificate),
    'models.test:443': await withTls(portOf(model.url), certificate),
    'chat.test': receiver,
  };
  const proxy = await startProxy(ports);
  const behind = { ...proxy.env, NODE_EXTRA_CA_CERTS: certificate.cert };
  const home = preparedHome();
  const { admin, url, output, agentToken } = await up(home, {
    ...behind,
    LESSONLOOP_EMBEDDINGS: 'local',
    LESSONLOOP_MODELS_DIR: scratchFolder(),
    HF_ENDPOINT: 'https://hub.test',
    LESSONLOOP_MODEL: 'scripted',
    OPENAI_BASE_URL: 'https://models.test/v1',
    LESSONLOOP_WEBHOOK_URL: 'http://chat.test/hook',
    LESSONLOOP_WEBHOOK_SECRET: 'for tests',
    LESSONLOOP_PUBLIC_URL: 'https://lessons.test',
  });
  expect(output).toMatch(
    `from hub.test through the proxy at ${proxy.host}: onnx/model_quantized.onnx has the wrong`,
  );

  await admin.importTasks({ tasks: times(3, () => pnpmTask()) });
  await admin.runPlaybook({ name: 'reflection', wait: true });
  expect(model.requests.length).toBeGreaterThan(0);
  await admin.reportStuck({ id: (await admin.startTask(SHOP)).task.id, reason: 'No idea left' });
  await expect.poll(() => paths).toContain('/hook');
  expect((await lessonloop(['status'], { env: { ...behind, LESSONLOOP_HOME: home } })).stdout).toMatch(
    /Temporal +up/,
  );
  expect(new Set(proxy.asked)).toEqual(new Set(Object.keys(ports)));

  const remote = { ...behind, LESSONLOOP_URL: 'https://lessons.test', LESSONLOOP_TOKEN: agentToken };
  const { stderr } = await lessonloop(['status'], { env: remote });
  expect(stderr).toContain(`It was tried through the proxy at ${proxy.host}.`);
  ports['lessons.test:443'] = await withTls(portOf(url), certificate);
  expect((await lessonloop(['status'], { env: remote })).stdout).toMatch(/Temporal +up/);

  const env = { ...remote, LESSONLOOP_HOOK_WAIT_MS: '60000' };
  const hook = async (input) => (await lessonloop(['hook', 'codex'], { env, input })).stdout;
  await conversationOf('codex', newCheckout(), {}, { hook }).say('Fix the total');
  expect((await admin.listTasks()).tasks.map(({ title }) => title)).toContain('Fix the total');
});

test('a Temporal cluster with TLS is reached through the proxy, by the client and the worker', async () => {
  const certificate = certificateFor('temporal.test');
  const port = await withTls(inject('shared').temporalAddress.split(':')[1], certificate, 'h2');
  const proxy = await startProxy({ 'temporal.test:7233': port });
  const { admin } = await up(preparedHome(), {
    ...proxy.env,
    TEMPORAL_ADDRESS: 'temporal.test:7233',
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: certificate.cert,
  });
  expect((await admin.runPlaybook({ name: 'audit', wait: true })).run.status).toBe('succeeded');
});
