// Hooks load this, so it imports no library.
import { cuesIn } from './cues.js';

/** A word, one character of a script that has no spaces, or a mark that shapes a sentence. */
const TOKEN = /[\u3040-\u9fff\uac00-\ud7af]|[a-z\d\u00c0-\u1fff]+|[?,:]/g;

/** A cue says more than any one word, so training lets it weigh more. */
const CUE_VALUE = 2;

/** "Don't" and "dont" are one word. */
export const tokensOf = (sentence: string): string[] =>
  sentence.normalize('NFKC').toLowerCase().replace(/['’]/g, '').match(TOKEN) ?? [];

/**
 * What the classifier sees of a sentence's wording: its words, their pairs, how it opens, and its cues. The values are
 * scaled so that a long sentence weighs no more than a short one.
 */
export function featuresOf(sentence: string): [name: string, value: number][] {
  const tokens = tokensOf(sentence);
  const pairs = tokens.map((token, i) => `${tokens[i - 1] ?? '^'}+${token}`);
  const cues = cuesIn(sentence);
  const parts = cues.flatMap(({ cue, index }, i) => [
    `#${cue}`,
    ...(index === 0 ? [`#^+${cue}`] : []),
    ...cues.slice(0, i).map((other) => `#${other.cue}+${cue}`),
  ]);
  const names = [...new Set([...tokens, ...pairs, ...parts])];
  return names.map((name) => [name, (name.startsWith('#') ? CUE_VALUE : 1) / Math.sqrt(names.length)]);
}
