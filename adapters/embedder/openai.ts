import OpenAI from 'openai';
import { z } from 'zod';
import { parsed } from '../../domain/text/parsed.js';
import { SECOND } from '../../domain/time.js';
import type { ModelSettings } from '../chat-model.js';
import { dispatcher } from '../proxy-fetch.js';
import { EmbedderFailure, type EmbeddingModel } from './embedder.js';

const Reply = z.object({
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.number()).min(1).max(16_000) })),
});

/** A request waits this long for its vectors at most, and then goes on without them. */
const timeoutFor = (texts: string[]): number => 4 * SECOND + (texts.length * SECOND) / 2;
const MOST_REDIRECTS = 5;

export function openAiModel({ name, apiKey, baseUrl }: ModelSettings): EmbeddingModel {
  // The SDK only says where to ask, and with what headers. Its `fetch` takes three times the work of a bare request.
  const client = new OpenAI({ apiKey: apiKey ?? 'none', baseURL: baseUrl });
  let target: ReturnType<OpenAI['buildRequest']> | undefined;

  async function request(input: string[]): Promise<{ status: number; text: string }> {
    target ??= client.buildRequest({ method: 'post', path: '/embeddings', body: {} });
    const { url, req } = await target;
    const { origin, pathname, search } = new URL(url);
    const signal = AbortSignal.timeout(timeoutFor(input));
    try {
      const { statusCode, body } = await dispatcher.request({
        ...{ origin, path: pathname + search, method: 'POST', headers: req.headers, signal },
        body: JSON.stringify({ model: name, input, encoding_format: 'float' }),
        maxRedirections: MOST_REDIRECTS,
      });
      return { status: statusCode, text: await body.text() };
    } catch {
      throw new EmbedderFailure(
        `The embedding server ${signal.aborted ? 'timed out' : 'cannot be reached'}.`,
      );
    }
  }

  const works = (): Promise<boolean> =>
    request(['test']).then(
      ({ status }) => status < 300,
      () => false,
    );
  return {
    name: `openai:${name}`,
    async embed(texts) {
      const { status, text } = await request(texts);
      if (status >= 300) {
        // llama.cpp answers 500 to a text that is too long, and others 400 to a wrong model. A short text tells which it is.
        const textRefused = [400, 413, 422, 500].includes(status) && (await works());
        throw new EmbedderFailure(`The embedding server answered ${status}.`, textRefused);
      }
      const data = Reply.safeParse(parsed(text)).data?.data ?? [];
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
