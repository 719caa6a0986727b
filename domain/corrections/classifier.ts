// Logistic regressions, whose scores are log-odds. `npm run train-corrections` fits them to the examples in
// bench/corrections/examples. Hooks load this, so it imports no library.
import { after, type Cue, cuesIn, has } from './cues.js';
import { LASTING_BY_MEANING, LASTING_BY_WORDS, PERSONAL_BY_WORDS } from './weights.js';

/** A word, one character of a script that has no spaces, or a mark that shapes a sentence. */
const TOKEN = /[\u3040-\u9fff\uac00-\ud7af]|[a-z\d\u00c0-\u1fff]+|[?,:]/g;

/** A cue says more than any one word, so training lets it weigh more. */
const CUE_VALUE = 2;

/** "Don't" and "dont" are one word. */
const tokensOf = (sentence: string): string[] =>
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

/** The name under which a model holds its intercept. */
export const BIAS = '#';

/**
 * From these scores a sentence is worth the agent's look, which costs a line of context where a miss costs a correction.
 * One that says "always" or "never" needs less: the examples hold far more complaints in those words than prompts do.
 */
const WORTH_ASKING = { plain: -0.1, emphatic: -1 };
/** Vectors take any talk of tests or commits for a convention. Less this, about as many prompts pass as by words. */
const VECTOR_BIAS = 0.2;
/** A wrong guess would spread one project's convention to all, so even odds are not enough. */
const PERSONAL = 0.3;

/** Gives a feature's weight, if it was ever seen. */
type Model = (name: string) => number | undefined;

/** The weights are read at the first use, which most prompts' hooks never come to. */
function modelOf(weights: string): Model {
  let byName: Map<string, number> | undefined;
  return (name) => {
    byName ??= new Map(
      weights
        .trim()
        .split(/\s+/)
        .map((pair) => pair.split('='))
        .map(([name = '', weight]) => [name, Number(weight)]),
    );
    return byName.get(name);
  };
}

const [lasting, meaning, personal] = [
  modelOf(LASTING_BY_WORDS),
  modelOf(LASTING_BY_MEANING),
  modelOf(PERSONAL_BY_WORDS),
];

function score(model: Model, features: [string, number][]): number {
  return features.reduce((sum, [name, value]) => sum + (model(name) ?? 0) * value, model(BIAS) ?? 0);
}

/** How much a sentence is worded like a lasting instruction. */
export const lastingByWords = (sentence: string): number => score(lasting, featuresOf(sentence));

export const vectorFeatures = (vector: number[]): [string, number][] =>
  vector.map((value, i) => [String(i), value]);

/** The same, helped by the local embedder's vector. Each of the two errs where the other does not. */
const lastingByBoth = (sentence: string, vector: number[]): number =>
  (lastingByWords(sentence) + score(meaning, vectorFeatures(vector))) / 2 - VECTOR_BIAS;

/** Whether an instruction is about the person, and so holds in all their projects. */
export function isAboutPerson(instruction: string): boolean {
  if (has('allProjects', instruction)) return true;
  return !has('here', instruction) && score(personal, featuresOf(instruction)) >= PERSONAL;
}

const CLAUSE_START = /(?<=[,;，；—–]|\s-|\s(?:and|but|also|btw|so))\s*/i;
const OPENERS: Cue[] = ['always', 'never', 'fromNowOn', 'remember'];

const isWorthAsking = (sentence: string, score: number): boolean =>
  score >= WORTH_ASKING[OPENERS.some((cue) => has(cue, sentence)) ? 'emphatic' : 'plain'];

/** "Remember: …" asks for it in so many words, whatever follows. */
export function isDictated(text: string): boolean {
  const rest = after('remember', text) ?? '';
  return /^\s?[:：，]/.test(rest) && tokensOf(rest).length > 2;
}

/** A sentence, and each clause of it that opens like an instruction, which the rest could drown. */
function withClauses(sentence: string): string[] {
  const [, ...clauses] = sentence.split(CLAUSE_START);
  return [sentence, ...clauses.filter((clause) => OPENERS.some((cue) => after(cue, clause)))];
}

/** Of its longer words. Short ones are shared by many languages. */
const LEAST_KNOWN = 0.1;
const FEWEST_TO_TELL = 4;

/** The examples hold almost none of its words, so its score says nothing. */
function isForeign(text: string): boolean {
  const prose = text.split(/\s+/).filter((word) => !/[\w`][._/=(]\w|[\d`]/.test(word));
  const words = tokensOf(prose.join(' ')).filter((word) => word.length > 2 || word >= '\u3040');
  const enough = words.length >= FEWEST_TO_TELL || words.some((word) => word.length > 20);
  return enough && words.filter((word) => lasting(word) !== undefined).length <= words.length * LEAST_KNOWN;
}

/** Only the likeliest sentences by their words are embedded, at a few milliseconds each. */
const MOST_EMBEDDED = 3;

/** Whether a prompt's sentences may hold a lasting instruction. Where there is no vector, the words decide alone. */
export async function mayHoldInstruction(
  sentences: string[],
  vectorOf?: (text: string) => Promise<number[] | undefined>,
): Promise<boolean> {
  if (sentences.some(isDictated)) return true;
  if (isForeign(sentences.filter((sentence) => !/[?？]$/.test(sentence)).join(' '))) return true;
  const likeliest = sentences
    .flatMap(withClauses)
    .map((text) => ({ text, score: lastingByWords(text) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_EMBEDDED);
  const verdicts = await Promise.all(
    likeliest.map(async ({ text, score }) => {
      const vector = await vectorOf?.(text);
      return isWorthAsking(text, vector ? lastingByBoth(text, vector) : score);
    }),
  );
  return verdicts.includes(true);
}
