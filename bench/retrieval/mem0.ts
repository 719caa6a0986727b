import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';
import express from 'express';
import { z } from 'zod';
import type { Embedder } from '../../adapters/embedder/embedder.js';
import { listen } from '../../cli/server/listen.js';
import type { Contender } from './contender.js';

export const MEM0 = 'mem0ai@3.3.1';
/** Its built-in store, and what its keyword and entity matching use where they are installed. */
const PACKAGES = [MEM0, 'better-sqlite3@12', 'natural@8', 'compromise@14'];

interface Mem0 {
  add(text: string, options: object): Promise<unknown>;
  search(query: string, options: object): Promise<{ results: { metadata: { document: string } }[] }>;
}

/** Runs `work` against mem0's own store, with our embedder and no chat model. */
export async function withMem0<T>(embedder: Embedder, work: (mem0: Contender) => Promise<T>): Promise<T> {
  const scratch = await mkdtemp(join(tmpdir(), 'lessonloop-mem0-'));
  const server = await listen('127.0.0.1', 0);
  try {
    server.serve(embeddingsApi(embedder));
    Object.assign(process.env, { MEM0_TELEMETRY: 'false', MEM0_DIR: scratch }); // Read as it loads.
    const { Memory } = createRequire(await install())('mem0ai/oss');
    const openai = {
      provider: 'openai',
      config: { apiKey: 'none', baseURL: server.url, model: embedder.name },
    };
    const store = { dimension: (await embedder.space()).dimensions, dbPath: ':memory:' };
    const opened = new Map<string, Mem0>();
    return await work({
      async store(set, documents) {
        const vectorStore = { provider: 'memory', config: { ...store, collectionName: 'bench' } };
        const mem0: Mem0 = new Memory({ embedder: openai, llm: openai, vectorStore, disableHistory: true });
        opened.set(set, mem0);
        for (const { id, text } of documents)
          await mem0.add(text, { userId: set, infer: false, metadata: { document: id } });
      },
      async search(set, query, topK) {
        const found = await opened.get(set)?.search(query, { topK, filters: { user_id: set } });
        return found?.results.map(({ metadata }) => [metadata.document]) ?? [];
      },
    });
  } finally {
    await server.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Installs mem0 in the user's cache, apart from the product, and gives the path to require it from. */
async function install(): Promise<string> {
  const folder = join(envPaths('lessonloop', { suffix: '' }).cache, 'peers', MEM0);
  const manifest = join(folder, 'package.json');
  if (existsSync(join(folder, 'package-lock.json'))) return manifest;
  await mkdir(folder, { recursive: true });
  await writeFile(manifest, '{"private": true}');
  execSync(`npm install --prefix . --legacy-peer-deps --no-audit --no-fund ${PACKAGES.join(' ')}`, {
    cwd: folder,
    stdio: ['ignore', 2, 2],
  });
  return manifest;
}

function embeddingsApi(embedder: Embedder): express.Express {
  const Request = z.object({ input: z.union([z.string(), z.array(z.string())]) });
  return express().post('/embeddings', express.json({ limit: '10mb' }), async (request, response) => {
    const vectors = await embedder.embed([Request.parse(request.body).input].flat());
    response.json({ data: vectors.map((embedding, index) => ({ index, embedding })) });
  });
}
