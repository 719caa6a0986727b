import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { embedderFor } from '../../server/embeddings.js';
import { readSettings } from '../../server/settings.js';
import { test as base } from './fixtures.js';

/** To the scripted model, two texts mean the same when they name the same topic. */
const TOPICS = [/basket|trolley/i, /deploy|release/i];

function vectorOf(text, { model, dimensions }) {
  const hash = [...text].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 9_973, 0);
  const topic = TOPICS.findIndex((pattern) => pattern.test(text));
  const axis = topic >= 0 ? topic : TOPICS.length + (hash % (dimensions - TOPICS.length));
  // Another model puts the same meaning elsewhere.
  const turned = (axis + (model === 'first' ? 0 : 1)) % dimensions;
  return Array.from({ length: dimensions }, (_, i) => (i === turned ? 1 : 0));
}

/** A fixture: an OpenAI-compatible server on loopback, which the system uses for the test's length. */
export async function embeddings({ deps }, use) {
  const script = { dimensions: 64, inputs: [], requests: [], statusFor: () => 200, before: async () => {} };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const { model, input } = body;
    script.requests.push(body);
    script.inputs.push(...input);
    await script.before(input);
    const data = input.map((text, index) => ({ index, embedding: vectorOf(text, { ...script, model }) }));
    response.writeHead(script.statusFor(input), { 'content-type': 'application/json' });
    response.end(JSON.stringify({ data }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const useModel = (model) => {
    const OPENAI_BASE_URL = `http://127.0.0.1:${server.address().port}/v1`;
    deps.embedder = embedderFor(readSettings({ LESSONLOOP_EMBEDDINGS: `openai:${model}`, OPENAI_BASE_URL }));
  };
  // What earlier tests wrote with embeddings off would be a backlog for this one.
  await deps.db.queries.embedding.deleteMany();
  useModel('first');
  await use(Object.assign(script, { useModel }));
  deps.embedder = undefined;
  server.closeAllConnections();
  server.close();
}

export const test = base.extend({ embeddings });
