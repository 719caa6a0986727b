import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import getPort from 'get-port';
import { z } from 'zod';
import { batches } from '../../domain/tally.js';
import type { Undo } from '../../server/lifetime.js';
import { waitFor } from '../patience.js';
import type { Contender } from './contender.js';
import type { Embeddings } from './embeddings.js';
import { pythonWith } from './python.js';

const HINDSIGHT = 'hindsight-api-slim==1.2.0';
const BATCH = 100;

const Recalled = z.object({ results: z.array(z.object({ document_id: z.string() })) });

/** Hindsight's server at its quickest: no chat model, no reranker, and the lowest budget for a recall. */
export async function startHindsight(
  embeddings: Embeddings,
  undo: Undo,
  databaseUrl: string,
): Promise<Contender> {
  const port = await getPort({ host: '127.0.0.1' });
  const settings = {
    HOST: '127.0.0.1',
    PORT: port,
    DATABASE_URL: databaseUrl,
    LOG_LEVEL: 'error',
    LLM_PROVIDER: 'none',
    RERANKER_PROVIDER: 'rrf',
    OTEL_TRACES_ENABLED: false,
    EMBEDDINGS_PROVIDER: 'openai',
    EMBEDDINGS_OPENAI_BASE_URL: embeddings.url,
    EMBEDDINGS_OPENAI_MODEL: embeddings.model,
    EMBEDDINGS_OPENAI_API_KEY: 'none',
  };
  const env = Object.entries(settings).map(([name, value]) => [`HINDSIGHT_API_${name}`, String(value)]);
  const server = spawn(join(dirname(pythonWith(HINDSIGHT)), 'hindsight-api'), {
    env: { ...Object.fromEntries(env), LITELLM_LOCAL_MODEL_COST_MAP: 'true' },
    stdio: ['ignore', 'ignore', 2],
  });
  const exited = once(server, 'exit');
  undo.push(() => server.kill('SIGKILL') && exited);

  const url = `http://127.0.0.1:${port}`;
  await waitFor('Hindsight', async () => {
    if (server.exitCode !== null) throw new Error('Hindsight ended as it started.');
    return (await fetch(`${url}/health`).catch(() => undefined))?.ok ?? false;
  });
  const post = async (path: string, body: object): Promise<unknown> => {
    const reply = await fetch(`${url}/v1/default/banks/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(`Hindsight answered ${reply.status}: ${await reply.text()}`);
    return reply.json();
  };
  return {
    async store(set, documents) {
      for (const batch of batches(documents, BATCH)) {
        await post(`${set}/memories`, {
          items: batch.map(({ id, text }) => ({ content: text, document_id: id })),
        });
      }
    },
    async search(set, query, limit) {
      // It takes no count of results. This many tokens hold about ten.
      const found = await post(`${set}/memories/recall`, { query, budget: 'low', max_tokens: 25 * limit });
      return Recalled.parse(found).results.map(({ document_id: id }) => [id]);
    },
  };
}
