// Frozen: see index.ts.
import { z } from 'zod';
import { inPlainOrder, type Token, tokensOf } from './tokens.js';
import { isParticiple, isTermOfArt } from './words.js';

/** One word of a statement, with what its sentence says of it. Tombstones store these, hashed. */
const Concept = z.object({
  id: z.string(),
  word: z.string(),
  code: z.boolean(),
  spelling: z.string().optional(),
  /** A paraphrase must keep what is `strong`, may drop what is `weak`, and may swap one `glue` for another. */
  weight: z.enum(['strong', 'weak', 'glue']),
  /** Equal for words with no grammar between them. */
  phrase: z.int(),
  /** Its phrase follows `to`. */
  target: z.boolean(),
  /** Its clause is negated. */
  denied: z.boolean(),
  /** It alone is negated: "without tests". */
  excluded: z.boolean(),
  /** Its usual senses in a dictionary. */
  senses: z.array(z.string()),
});
export type Concept = z.infer<typeof Concept>;

export const Reading = z.array(Concept);
export type Reading = Concept[];

/** Gives ids for a word's senses. Words that share one are synonyms. */
type Dictionary = (word: string) => string[];

/** In tokens. A longer text is the same as another only word for word, inflections and listed synonyms apart. */
const LONGEST_STATEMENT = 120;

const WEAK = new Set(['in', 'with', 'to', 'for', 'by', 'some', 'all', 'each']);
const GLUE = new Set(['stop', 'of', 'be', 'run']);
const OPENS_CLAUSE = new Set(['and', 'stop', 'that', 'if', 'unless', 'because']);
const CONTENT = new Set(['word', 'number', 'quantity']);

export function readStatement(text: string, dictionary: Dictionary): Reading {
  const tokens = tokensOf(text);
  if (tokens.length > LONGEST_STATEMENT) return readClause([asOneWord(tokens)], 0);
  const clauses: Token[][] = [[]];
  for (const token of inPlainOrder(tokens)) {
    if (OPENS_CLAUSE.has(token.part)) clauses.push([]);
    clauses.at(-1)?.push(token);
  }
  let offset = 0;
  return clauses.flatMap((clause) => {
    offset += clause.length + 1;
    return readClause(clause, offset - clause.length, dictionary);
  });
}

function asOneWord(tokens: Token[]): Token {
  const said = tokens.filter(({ part }) => part !== 'filler' && part !== 'stop');
  const word = said.map(({ form, word, id }) => (form === 'code' ? word : id)).join(' ');
  return { part: 'word', word, id: word, form: 'code' };
}

function readClause(clause: Token[], offset: number, dictionary?: Dictionary): Reading {
  const negations = clause.map((_, i) => negationAt(clause, i));
  // "Never skip" affirms. Any other second negation belongs to something that we did not parse, so it stays a word.
  const denial = negations.indexOf('denies');
  const reversals = [denial >= 0, negations.includes('reverses'), clause[0]?.part === 'unless'];
  const denied = reversals.filter(Boolean).length % 2 === 1;

  return clause.flatMap((token, i): Concept[] => {
    if ((negations[i] === 'denies' ? i === denial : negations[i]) || saysNothing(clause, i)) return [];
    const start = clause.findLastIndex(({ part }, at) => at <= i && !CONTENT.has(part));
    const ordinary = token.part === 'word' && token.form === 'plain' && !isTermOfArt(token.id);
    return [
      {
        id: token.part === 'unless' ? 'if' : token.id,
        word: token.word,
        code: token.form === 'code',
        spelling: token.spelling,
        weight: weightOf(token),
        phrase: CONTENT.has(token.part) ? offset + start : -(offset + i),
        target: clause[start]?.part === 'to',
        denied,
        excluded: negations.slice(0, i).includes('excludes'),
        senses: (ordinary && dictionary?.(token.word)) || [],
      },
    ];
  });
}

function weightOf({ part, word }: Token): Concept['weight'] {
  if (GLUE.has(part) || word === ',' || word === ';') return 'glue';
  return WEAK.has(part) || part === 'and' || word === 'one' ? 'weak' : 'strong';
}

/** A negation with nothing to negate stays a word, so that it is never lost. */
function negationAt(clause: Token[], i: number): 'denies' | 'reverses' | 'excludes' | undefined {
  const { part, word, form } = clause[i] ?? {};
  const isContent = (token: Token): boolean => CONTENT.has(token.part);
  const opens = !clause.slice(0, i).some(isContent);
  const [followed, previous] = [clause.slice(i + 1).some(isContent), clause[i - 1]?.part ?? ''];
  if (opens && !followed) return undefined;
  if (part === 'never' || (part === 'not' && /^(?:filler|be|can|past)$/.test(previous))) return 'denies';
  if (!followed) return undefined;
  if (part === 'without' || (part === 'not' && previous !== '')) return 'excludes';
  if (part === 'no' || part === 'not') return opens ? 'denies' : 'excludes';
  return opens && form !== 'code' && (word === 'avoid' || word === 'skip') ? 'reverses' : undefined;
}

/** Fillers, and `is` where it only helps another verb. */
function saysNothing(clause: Token[], i: number): boolean {
  const { part } = clause[i] ?? {};
  if (part !== 'be') return part === 'filler' || part === 'that';
  const next = clause[i + 1]?.word ?? '';
  return clause[i - 1]?.part === 'that' || next.endsWith('ing') || isParticiple(next);
}
