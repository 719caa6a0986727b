import express from 'express';
import { z } from 'zod';
import { warn } from '../../cli/output.js';
import { embedderFor, fetchLocalModel } from '../../server/embeddings.js';
import type { Undo } from '../../server/lifetime.js';
import { listen } from '../../server/listen.js';
import { readSettings } from '../../server/settings.js';

/** Our local model behind OpenAI's API, which is the one way of embedding that all contenders share. */
export interface Embeddings {
  url: string;
  model: string;
  dimensions: number;
  embed(texts: string[]): Promise<number[][]>;
  /** These texts are answered without the model, so that storing them again and again takes no hours. */
  known: Map<string, Float32Array>;
}

const Request = z.object({
  input: z.union([z.string(), z.array(z.string())]),
  encoding_format: z.string().optional(),
});

export async function startEmbeddings(undo: Undo): Promise<Embeddings> {
  const settings = readSettings({});
  await fetchLocalModel(settings, warn);
  const embedder = embedderFor(settings);
  if (!embedder) throw new Error('There is no local model.');
  const server = await listen('127.0.0.1', 0);
  undo.push(embedder.close, server.close);
  const known = new Map<string, Float32Array>();
  const vectorOf = async (text: string): Promise<number[]> =>
    Array.from(known.get(text) ?? (await embedder.embed([text])).flat());
  server.serve(
    express().post('/embeddings', express.json({ limit: '10mb' }), async (request, response) => {
      const { input, encoding_format: format } = Request.parse(request.body);
      const vectors = await Promise.all([input].flat().map(vectorOf));
      const written = (vector: number[]): string | number[] =>
        format === 'base64' ? Buffer.from(Float32Array.from(vector).buffer).toString('base64') : vector;
      response.json({ data: vectors.map((vector, index) => ({ index, embedding: written(vector) })) });
    }),
  );
  const { dimensions } = await embedder.space();
  return { url: server.url, model: embedder.name, dimensions, embed: embedder.embed, known };
}
