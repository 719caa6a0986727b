import OpenAI from 'openai';
import { zodResponseFormat } from 'openai/helpers/zod';
import type { z } from 'zod';
import { MINUTE, SECOND } from '../domain/time.js';

export interface ModelSettings {
  name: string;
  apiKey?: string;
  baseUrl?: string;
}

export interface Question<T> {
  instructions: string;
  prompt: string;
  schema: z.ZodType<T>;
  maxTokens: number;
  signal?: AbortSignal;
}

export interface ChatModel {
  name: string;
  /** Asks once. Rejects with a `ModelFailure` unless the answer fits the schema. */
  ask<T>(question: Question<T>): Promise<{ answer: T; tokens?: number }>;
}

/** Its message is ours, never the server's, which may quote the prompt. */
export class ModelFailure extends Error {
  override readonly name = 'ModelFailure';

  constructor(
    message: string,
    /** `tokens` is what the call cost, where that is known. */
    readonly facts: { retryable: boolean; retryAfterMs?: number; tokens?: number },
  ) {
    super(message);
  }
}

export function openChatModel({ name, apiKey, baseUrl }: ModelSettings): ChatModel {
  // Temporal retries, and the SDK's retries would multiply them. Local servers want no key, but the SDK does.
  const client = new OpenAI({
    apiKey: apiKey ?? 'none',
    baseURL: baseUrl,
    maxRetries: 0,
    timeout: 4 * MINUTE,
  });
  // Other servers read only `max_tokens`, which OpenAI's newer models refuse.
  const limitField = /(?:\.openai|\.openai\.azure)\.com$/.test(new URL(client.baseURL).hostname)
    ? 'max_completion_tokens'
    : 'max_tokens';
  return {
    name,
    async ask({ instructions, prompt, schema, maxTokens, signal }) {
      const completion = await client.chat.completions
        .create(
          {
            model: name,
            messages: [
              { role: 'system', content: instructions },
              { role: 'user', content: prompt },
            ],
            response_format: zodResponseFormat(schema, 'answer'),
            [limitField]: maxTokens,
          },
          { signal },
        )
        .catch((error: unknown) => Promise.reject(requestFailure(error)));
      return readAnswer(completion, schema);
    },
  };
}

/** A compatible server may leave out any part of a reply. */
function readAnswer<T>(
  completion: Partial<OpenAI.ChatCompletion> | null,
  schema: z.ZodType<T>,
): { answer: T; tokens?: number } {
  const tokens = completion?.usage?.total_tokens || undefined;
  const failure = (why: string, retryable = true): ModelFailure =>
    new ModelFailure(`The model ${why}.`, { retryable, tokens });
  const choice = completion?.choices?.[0];
  if (choice?.message?.refusal) throw failure('refused to answer', false);
  if (choice?.finish_reason === 'length') throw failure('was cut off before the end of its answer');
  const content = choice?.message?.content?.replace(/^[\s\S]*<\/think>/, '').trim();
  if (!content) throw failure('gave an empty answer');
  const parsed = schema.safeParse(jsonIn(content));
  if (!parsed.success) throw failure('did not answer with the JSON that it was asked for');
  return { answer: parsed.data, tokens };
}

/** Local models wrap their JSON in fences and remarks. */
function jsonIn(content: string): unknown {
  try {
    return JSON.parse(content.slice(content.indexOf('{'), content.lastIndexOf('}') + 1));
  } catch {
    return undefined;
  }
}

function requestFailure(error: unknown): ModelFailure {
  if (error instanceof OpenAI.APIConnectionTimeoutError)
    return new ModelFailure('The model timed out.', { retryable: true });
  if (error instanceof OpenAI.APIConnectionError) {
    const neverSent = /ECONNREFUSED|ENOTFOUND/.test(
      JSON.stringify(error.cause instanceof Error ? error.cause.cause : '') ?? '',
    );
    return new ModelFailure("The model's server cannot be reached.", {
      retryable: true,
      tokens: neverSent ? 0 : undefined,
    });
  }
  if (!(error instanceof OpenAI.APIError) || error.status === undefined) {
    return new ModelFailure("The model's reply could not be read.", { retryable: true });
  }
  const quotaSpent = error.type === 'insufficient_quota' || error.code === 'insufficient_quota';
  const retryable = !quotaSpent && (error.status >= 500 || [408, 409, 429].includes(error.status));
  const code = /^\w{1,60}$/.exec(String(error.code ?? error.type ?? ''))?.[0];
  const retryAfterMs = Math.min(Number(error.headers?.get('retry-after')) * SECOND, MINUTE) || undefined;
  return new ModelFailure(`The model answered ${error.status}${code ? ` (${code})` : ''}.`, {
    retryable,
    retryAfterMs,
  });
}
