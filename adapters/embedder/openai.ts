import OpenAI from 'openai';
import { z } from 'zod';
import { SECOND } from '../../domain/time.js';
import type { ModelSettings } from '../chat-model.js';
import { EmbedderFailure, type EmbeddingModel } from './embedder.js';

const Reply = z.object({
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.number()).min(1).max(16_000) })),
});

/** A request waits this long for its vectors at most, and then goes on without them. */
const timeoutFor = (texts: string[]): number => 4 * SECOND + (texts.length * SECOND) / 2;

export function openAiModel({ name, apiKey, baseUrl }: ModelSettings): EmbeddingModel {
  const client = new OpenAI({ apiKey: apiKey ?? 'none', baseURL: baseUrl, maxRetries: 0 });
  // Left to itself the SDK asks for base64, and corrupts the reply of a server that sends floats anyway.
  const request = (input: string[]): Promise<unknown> =>
    client.embeddings.create(
      { model: name, input, encoding_format: 'float' },
      { timeout: timeoutFor(input) },
    );
  const works = (): Promise<boolean> =>
    request(['test']).then(
      () => true,
      () => false,
    );
  return {
    name: `openai:${name}`,
    async embed(texts) {
      const reply = await request(texts).catch(async (error: unknown) => {
        throw await requestFailure(error, works);
      });
      const data = Reply.safeParse(reply).data?.data ?? [];
      const vectors = data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
      if (vectors.length !== texts.length || vectors.some(({ length }) => length !== vectors[0]?.length))
        throw new EmbedderFailure('The embedding server did not answer with one vector for each text.');
      return vectors;
    },
    // An empty input is refused.
    reads: (text) => text.trim() !== '',
    close() {},
  };
}

async function requestFailure(error: unknown, works: () => Promise<boolean>): Promise<EmbedderFailure> {
  if (error instanceof OpenAI.APIConnectionTimeoutError)
    return new EmbedderFailure('The embedding server timed out.');
  if (!(error instanceof OpenAI.APIError) || error.status === undefined)
    return new EmbedderFailure('The embedding server cannot be reached.');
  // llama.cpp answers 500 to a text that is too long, and others 400 to a wrong model. A short text tells which it is.
  const textRefused = [400, 413, 422, 500].includes(error.status) && (await works());
  return new EmbedderFailure(`The embedding server answered ${error.status}.`, textRefused);
}
