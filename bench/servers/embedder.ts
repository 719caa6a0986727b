import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import getPort from 'get-port';
import { z } from 'zod';

const Request = z.object({ input: z.array(z.string()) });

export interface HashEmbedder {
  /** The settings that make a server use it. */
  env: NodeJS.ProcessEnv;
  stop(): void;
}

/** An OpenAI-compatible server on loopback whose vectors are hashes: they cost nothing, and mean nothing. */
export async function startHashEmbedder(): Promise<HashEmbedder> {
  const server = createServer((request, response) => {
    json(request).then(
      (body) => {
        const data = Request.parse(body).input.map((text, index) => ({ index, embedding: vectorOf(text) }));
        response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
      },
      () => response.destroy(), // Its sender was killed.
    );
  });
  const port = await getPort({ host: '127.0.0.1' });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    env: { LESSONLOOP_EMBEDDINGS: 'openai:hash', OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1` },
    stop: () => server.close().closeAllConnections(),
  };
}

function vectorOf(text: string): number[] {
  return [...createHash('sha512').update(text).digest()].map((byte) => (byte - 127.5) / 128);
}
