/** How a model's context is shared between a prompt and its reply. A reply is the thinking and the answer. */

export const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];

export const DEFAULT_CONTEXT = 128_000;
/** What local servers allow by default. Less leaves no room for both evidence and thinking. */
export const LEAST_CONTEXT = 4_096;

export interface TokenRange {
  /** With fewer, the model would probably be cut off. */
  least: number;
  most: number;
}

/** A usual 1,400 tokens of thinking come before the answer, and many servers refuse a cap above 8,192. */
const USUAL_REPLY: TokenRange = { least: 2_000, most: 8_000 };
const REPLY: Record<Effort, TokenRange> = {
  none: { least: 1_000, most: 4_000 },
  minimal: USUAL_REPLY,
  low: USUAL_REPLY,
  medium: USUAL_REPLY,
  high: { least: 4_000, most: 16_000 },
  xhigh: { least: 8_000, most: 32_000 },
  max: { least: 8_000, most: 32_000 },
};

/** Fewer than any tokeniser needs for prose or code, so the estimate errs towards spending less. */
const BYTES_PER_TOKEN = 2.5;
/** Kept free for the chat template and the answer's schema. */
const OVERHEAD_TOKENS = 400;
/** A tenth of the default daily budget. A prompt that filled a large context would spend most of it. */
const MOST_PROMPT_TOKENS = 20_000;

const bytesIn = (text: string): number => new TextEncoder().encode(text).length;

export const estimateTokens = (text: string): number => Math.ceil(bytesIn(text) / BYTES_PER_TOKEN);

/** What a reply can take of the context that a prompt leaves. */
export function replyTokens(left: number, effort?: Effort): TokenRange {
  const { least, most } = effort ? REPLY[effort] : USUAL_REPLY;
  return { least: Math.min(least, left), most: Math.min(most, left) };
}

/** The reply keeps a quarter of the context, or up to half where its effort needs more. */
export function promptCharacters(context: number, effort?: Effort): number {
  const { least, most } = replyTokens(context / 2, effort);
  const kept = Math.min(Math.max(context / 4, least), most);
  return Math.floor(Math.min(context - kept - OVERHEAD_TOKENS, MOST_PROMPT_TOKENS) * BYTES_PER_TOKEN);
}

/**
 * Builds a prompt of at most `limit`, giving `build` less room for its texts until that holds. It counts bytes,
 * since a character of Chinese costs about as many tokens as three of English.
 */
export function fitPrompt(limit: number, build: (room: number) => string): string {
  for (let room = limit; ; room = Math.floor(room * 0.9)) {
    const prompt = build(room);
    if (bytesIn(prompt) <= limit || room <= 100) return prompt;
  }
}
