import OpenAI from 'openai';
import { zodResponseFormat } from 'openai/helpers/zod';
import { z } from 'zod';
import {
  DEFAULT_CONTEXT,
  type Effort,
  estimateTokens,
  promptCharacters,
  replyTokens,
  type TokenRange,
} from '../domain/model/size.js';
import { orWritten } from '../domain/parse.js';
import { MINUTE, SECOND } from '../domain/time.js';
import { NeverSent, patientFetch } from './patient-fetch.js';

export interface ModelSettings {
  name: string;
  apiKey?: string;
  baseUrl?: string;
}

export interface ChatSettings extends ModelSettings {
  /** The tokens that a prompt and its reply may hold together. */
  context?: number;
  effort?: Effort;
}

export interface Question<T> {
  instructions: string;
  prompt: string;
  schema: z.ZodType<T>;
  signal?: AbortSignal;
}

export interface ChatModel {
  name: string;
  /** The most that instructions and prompt together should hold. */
  promptCharacters: number;
  /** The tokens to allow for a question, with its thinking and its answer. */
  cost(question: Question<unknown>): TokenRange;
  /**
   * Asks once, spending at most `allowed` tokens, or else the most of `cost`.
   * Rejects with a `ModelFailure` unless the answer fits the schema.
   */
  ask<T>(question: Question<T>, allowed?: number): Promise<{ answer: T; tokens?: number }>;
  /** Present where calls must take turns. A call is booked and made within its turn. */
  inTurn?<T>(call: () => Promise<T>): Promise<T>;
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

/** Enough for 8,000 tokens at five a second. `withModel` in workflows/proxies.ts must allow more. */
const TIMEOUT = 30 * MINUTE;
/** A run holds its playbook's turn while it waits. */
const LONGEST_RETRY_DELAY = 10 * MINUTE;
/** With less of the context left than this, not even a short answer fits. */
const SHORTEST_REPLY = 300;

/** What servers differ in. Host names do not tell, so it is learned from their refusals. */
interface Dialect {
  capField: 'max_tokens' | 'max_completion_tokens';
  format: 'json_schema' | 'json_object' | 'none';
}

export function openChatModel(settings: ChatSettings): ChatModel {
  const { name, apiKey, baseUrl, context = DEFAULT_CONTEXT, effort } = settings;
  // Temporal retries, and the SDK's retries would multiply them. Local servers want no key, but the SDK does.
  const client = new OpenAI({
    apiKey: apiKey ?? 'none',
    baseURL: baseUrl,
    maxRetries: 0,
    timeout: TIMEOUT,
    fetch: patientFetch,
  });
  // `max_tokens` goes first: a server that lacks it says so, while some ignore the other and run with no cap.
  let known: Dialect = { capField: 'max_tokens', format: 'json_schema' };

  async function complete(question: Question<unknown>, cap: number): Promise<unknown> {
    // The SDK's timeout ends with the headers, which some servers send at once.
    const deadline = AbortSignal.timeout(TIMEOUT);
    const signal = AbortSignal.any(question.signal ? [deadline, question.signal] : [deadline]);
    for (let dialect = known; ; ) {
      if (signal.aborted) throw new ModelFailure('The call was cancelled.', { retryable: true, tokens: 0 });
      const request = { model: name, reasoning_effort: effort, ...requestIn(dialect, question, cap) };
      try {
        const completion = await client.chat.completions.create(request, { signal });
        known = dialect;
        return completion;
      } catch (error) {
        if (deadline.aborted) throw new ModelFailure('The model timed out.', { retryable: true });
        const next = nextDialect(dialect, error);
        if (!next) throw requestFailure(error);
        dialect = next;
      }
    }
  }

  return {
    name,
    promptCharacters: promptCharacters(context, effort),
    cost(question) {
      const asked = promptTokens(question);
      const { least, most } = replyTokens(context - asked, effort);
      return { least: asked + least, most: asked + most };
    },
    async ask(question, allowed = context) {
      const asked = promptTokens(question);
      // Ollama would drop a part of the prompt and say nothing.
      if (context - asked < SHORTEST_REPLY) {
        const message = `A prompt does not fit the ${context} tokens of LESSONLOOP_MODEL_CONTEXT.`;
        throw new ModelFailure(message, { retryable: false, tokens: 0 });
      }
      const { least, most } = replyTokens(Math.min(allowed, context) - asked, effort);
      const completion = Completion.parse(await complete(question, most));
      // Where a server counts nothing, thinking that it does not show is allowed for.
      const replied = Math.max(estimateTokens(JSON.stringify(completion.choices ?? [])), least);
      const tokens = completion.usage?.total_tokens || asked + Math.min(replied, most);
      return { answer: readAnswer(completion, question, tokens), tokens };
    },
  };
}

export const jsonSchemaOf = ({ schema }: Question<unknown>): string =>
  JSON.stringify(zodResponseFormat(schema, 'answer').json_schema.schema);

function withSchema(question: Question<unknown>): string {
  const shape = jsonSchemaOf(question);
  return `${question.instructions}\n\nReply with one JSON object that fits this JSON Schema, and nothing else:\n${shape}`;
}

/** The schema costs tokens in every dialect. */
export const promptTokens = (question: Question<unknown>): number =>
  estimateTokens(withSchema(question) + question.prompt);

function requestIn(
  { capField, format }: Dialect,
  question: Question<unknown>,
  cap: number,
): Omit<OpenAI.ChatCompletionCreateParamsNonStreaming, 'model'> {
  const formats = {
    json_schema: zodResponseFormat(question.schema, 'answer'),
    json_object: { type: 'json_object' },
    none: undefined,
  } as const;
  return {
    messages: [
      { role: 'system', content: format === 'json_schema' ? question.instructions : withSchema(question) },
      { role: 'user', content: question.prompt },
    ],
    response_format: formats[format],
    [capField]: cap,
  };
}

type Objection = 'capField' | 'effort' | 'size' | 'format';

/** The part of a request that a server refused. Gateways rewrite `code` and `param`, so the whole error is read. */
function objectionIn(error: unknown): Objection | undefined {
  if (!(error instanceof OpenAI.APIError) || ![400, 413, 422].includes(error.status)) return undefined;
  const said = JSON.stringify(error.error ?? '');
  if (/max_tokens/.test(said) && /unsupported.parameter/i.test(said)) return 'capField';
  if (/reasoning.?effort|support thinking/i.test(said)) return 'effort';
  if (error.status === 413 || /max_(?:completion_)?tokens|context.(?:length|size|window)/i.test(said))
    return 'size';
  // The SDK drops an error that is not in OpenAI's form. The format is then the likeliest cause.
  if (!error.error || /response.format|schema|json.(?:object|mode)|structured/i.test(said)) return 'format';
  return undefined;
}

function nextDialect(dialect: Dialect, error: unknown): Dialect | undefined {
  const objection = objectionIn(error);
  if (objection === 'capField' && dialect.capField === 'max_tokens')
    return { ...dialect, capField: 'max_completion_tokens' };
  if (objection === 'format' && dialect.format !== 'none')
    return { ...dialect, format: dialect.format === 'json_schema' ? 'json_object' : 'none' };
  return undefined;
}

/** A refused effort is not dropped: its user would pay for thinking that they had turned down, and not know. */
const ADVICE: Partial<Record<Objection, string>> = {
  effort: 'It does not take this reasoning effort: change or unset LESSONLOOP_MODEL_EFFORT.',
  size: 'It does not take this many tokens: lower LESSONLOOP_MODEL_CONTEXT or LESSONLOOP_MODEL_EFFORT.',
};

function requestFailure(error: unknown): ModelFailure {
  if (error instanceof OpenAI.APIConnectionError && error.cause instanceof NeverSent)
    return new ModelFailure("The model's server cannot be reached.", { retryable: true, tokens: 0 });
  if (!(error instanceof OpenAI.APIError) || error.status === undefined)
    return new ModelFailure("The model's reply could not be read.", { retryable: true });
  const { status } = error;
  const quotaSpent = error.type === 'insufficient_quota' || error.code === 'insufficient_quota';
  const code = /^\w{1,60}$/.exec(String(error.code ?? error.type ?? ''))?.[0];
  const objection = objectionIn(error);
  const advice = objection && ADVICE[objection];
  const verb = status >= 500 ? 'failed' : 'refused the request';
  const message = `The model's server ${verb} with error ${status}${code ? ` (${code})` : ''}.${advice ? ` ${advice}` : ''}`;
  return new ModelFailure(message, {
    retryable: !quotaSpent && (status >= 500 || [408, 409, 429].includes(status)),
    retryAfterMs: retryDelay(error.headers?.get('retry-after') ?? ''),
    // A gateway's 5xx may hide a call that ran.
    tokens: status < 500 ? 0 : undefined,
  });
}

/** `Retry-After` is a number of seconds, or a date. */
function retryDelay(header: string): number | undefined {
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * SECOND;
  return ms > 0 ? Math.min(Math.ceil(ms), LONGEST_RETRY_DELAY) : undefined;
}

/** A compatible server may leave out or garble any part of a reply. */
const lenient = <T extends z.ZodType>(part: T) => part.optional().catch(undefined);

const Part = z.looseObject({ type: z.string(), text: lenient(z.string()) });
const Message = z.looseObject({
  content: lenient(z.union([z.string(), z.array(Part)])),
  refusal: lenient(z.string()),
});
const Count = lenient(orWritten(z.int().min(0)));
const Completion = z
  .object({
    choices: lenient(z.array(z.object({ finish_reason: lenient(z.string()), message: lenient(Message) }))),
    usage: lenient(z.object({ prompt_tokens: Count, total_tokens: Count })),
  })
  .catch({});

function readAnswer<T>(
  { choices, usage }: z.infer<typeof Completion>,
  question: Question<T>,
  tokens: number,
): T {
  const failure = (why: string, retryable = true): ModelFailure =>
    new ModelFailure(`The model ${why}.`, { retryable, tokens });
  const { message, finish_reason: finish } = choices?.[0] ?? {};
  if (message?.refusal || finish === 'content_filter') throw failure('refused to answer', false);
  if (wasTruncated(question, usage?.prompt_tokens))
    throw failure(
      "read only a part of its prompt. Set LESSONLOOP_MODEL_CONTEXT to its server's context",
      false,
    );
  if (finish === 'length')
    throw failure(
      'was cut off before the end of its answer. If it thinks at length, set LESSONLOOP_MODEL_EFFORT',
    );
  const content = withoutThinking(message?.content ?? '');
  if (!content) throw failure('gave an empty answer');
  const parsed = question.schema.safeParse(jsonIn(content));
  if (!parsed.success) throw failure('did not answer with the JSON that it was asked for');
  return parsed.data;
}

/**
 * No tokeniser packs eight characters of our prompts into a token. A count below any server's context is no sign,
 * since some leave out what they had cached.
 */
function wasTruncated({ instructions, prompt }: Question<unknown>, tokensRead = 0): boolean {
  return tokensRead >= 2_000 && instructions.length + prompt.length > tokensRead * 8;
}

/** Thinking comes in parts of its own, or before a closing tag. An answer may quote that tag. */
function withoutThinking(content: string | z.infer<typeof Part>[]): string {
  const text =
    typeof content === 'string'
      ? content
      : content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  return (/^\s*\{/.test(text) ? text : text.replace(/^[\s\S]*?<\/think>/, '')).trim();
}

/** Local models wrap their JSON in fences and remarks. */
export function jsonIn(content: string): unknown {
  try {
    return JSON.parse(content.slice(content.indexOf('{'), content.lastIndexOf('}') + 1));
  } catch {
    return undefined;
  }
}
