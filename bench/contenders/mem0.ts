import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Undo } from '../../server/lifetime.js';
import { cachePath } from '../data.js';
import type { Contender } from './contender.js';
import type { Embeddings } from './embeddings.js';

export const MEM0 = 'mem0ai@3.3.1';
/** Its two stores, and what its keyword and entity matching use where they are installed. */
const PACKAGES = [MEM0, 'better-sqlite3@12', 'pg@8', 'natural@8', 'compromise@14'];

interface Store {
  close?(): Promise<void>;
}

interface Mem0 {
  vectorStore: Store;
  _entityStore?: Store;
  add(text: string, options: object): Promise<unknown>;
  search(query: string, options: object): Promise<{ results: { metadata: { document: string } }[] }>;
}

/** mem0 as a library with no chat model, on its built-in store or, given a database, on pgvector with HNSW. */
export async function startMem0(
  embeddings: Embeddings,
  undo: Undo,
  databaseUrl?: string,
): Promise<Contender> {
  const scratch = await mkdtemp(join(tmpdir(), 'lessonloop-mem0-'));
  undo.push(() => rm(scratch, { recursive: true, force: true }));
  Object.assign(process.env, { MEM0_TELEMETRY: 'false', MEM0_DIR: scratch }); // Read as it loads.
  const { Memory } = createRequire(await install())('mem0ai/oss');
  const { url: baseURL, model, dimensions: dimension } = embeddings;
  const openai = { provider: 'openai', config: { apiKey: 'none', baseURL, model } };
  const shared = { dimension, collectionName: 'bench' };
  const vectorStore = databaseUrl
    ? {
        provider: 'pgvector',
        config: { ...shared, connectionString: databaseUrl, embeddingModelDims: dimension, hnsw: true },
      }
    : { provider: 'memory', config: { ...shared, dbPath: ':memory:' } };
  const opened = new Map<string, Mem0>();
  return {
    async store(set, documents) {
      const mem0: Mem0 = new Memory({ embedder: openai, llm: openai, vectorStore, disableHistory: true });
      opened.set(set, mem0);
      undo.push(() => Promise.all([mem0.vectorStore.close?.(), mem0._entityStore?.close?.()]));
      for (const { id, text } of documents)
        await mem0.add(text, { userId: set, infer: false, metadata: { document: id } });
    },
    async search(set, query, topK) {
      const found = await opened.get(set)?.search(query, { topK, filters: { user_id: set } });
      return found?.results.map(({ metadata }) => [metadata.document]) ?? [];
    },
  };
}

/** Installs mem0 in the user's cache, apart from the product, and gives the path to require it from. */
async function install(): Promise<string> {
  const folder = cachePath('peers', MEM0);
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
