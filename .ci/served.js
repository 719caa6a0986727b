// Checks that the home folder's server has the parts that ship as files: the dashboard and the local embedder.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const { url, agentToken } = JSON.parse(
  readFileSync(join(process.env.LESSONLOOP_HOME, 'server.json'), 'utf8'),
);

async function get(path, headers) {
  const reply = await fetch(new URL(path, `${url}/dashboard/`), { headers });
  assert.equal(reply.status, 200, path);
  return reply;
}

const page = await (await get('/dashboard')).text();
const [, script] = /<script[^>]* src="([^"]+)"/.exec(page) ?? assert.fail(`The dashboard is ${page}`);
assert.match((await get(script)).headers.get('content-type'), /javascript/);

const { health } = await (await get('/api/v1/health', { authorization: `Bearer ${agentToken}` })).json();
assert.equal(health.search.failure, null);
assert.ok(health.search.embeddings);
console.log('The dashboard is served, and the embedder is loaded.');
