import { z } from 'zod';
import { stemOf } from './inflection.js';
import { is, isContent, splitBefore, type Token, tokensOf } from './tokens.js';
import { clausesOf, inPlainOrder, mainClauseFirst, passiveIn } from './word-order.js';

/** One word of a statement, with what its sentence says of it. Tombstones store these, hashed. */
export const Concept = z.object({
  id: z.string(),
  word: z.string(),
  ending: z.string().optional(),
  literal: z.boolean().optional(),
  spelling: z.string().optional(),
  /** A contradiction must keep what is `strong`, may drop what is `weak`, and may swap one `glue` for another. */
  weight: z.enum(['strong', 'weak', 'glue']),
  /** Its clause is negated. */
  denied: z.boolean(),
  /** It alone is negated: "without tests". */
  excluded: z.boolean(),
  role: z.enum(['subject', 'condition', 'claim']).optional(),
  numeric: z.boolean(),
  /** What its sentence may be: an order, an account of what someone does, or a state of things. */
  moods: z.array(z.enum(['order', 'account', 'state'])),
});
export type Concept = z.infer<typeof Concept>;

export const Reading = z.array(Concept);
export type Reading = Concept[];

/** In tokens. A longer text is the same as another only word for word, inflections and listed synonyms apart. */
const LONGEST_STATEMENT = 120;

/** The only words that a rewording may add or leave out. */
const SILENT = ['article', 'filler', 'must', 'we', 'that'];
const WEAK = ['in', 'on', 'at', 'into', 'within', 'with', 'to', 'for', 'by', 'some', 'all', 'each', 'and'];
const GLUE = ['stop', 'comma', 'of', 'be', 'run', 'which'];
const OPENS_CLAUSE = ['and', 'comma', 'that', 'which', 'if', 'unless', 'because'];
/** A sentence that opens with one of these is about words, so another word for the same thing will not do. */
const NAMING = /^(?:name|rename|prefix|spell|say)d?$/;
/** After these, `if` and `when` may open two different questions: "check if it ran", "check when it ran". */
const REPORTING = /^(?:ask|check|confirm|tell|know|explain|show|record|log|note|see|find)$/;

/** A number after one of these names a thing, and measures nothing. */
const LABEL =
  /^(?:issue|ticket|bug|pr|step|phase|number|no|case|task|item|rule|line|migration|shard|error|code|status|http|rfc|chapter|section)$/;

/** What one thing can be said to do with many values, which therefore do not compete. */
const OPEN_ENDED = /^(?:can|supports?|accepts?|handles?|exposes?|install|validate)$/;

export function readStatement(text: string): Reading {
  const tokens = withContrastsKept(tokensOf(text));
  if (tokens.length > LONGEST_STATEMENT) return readClause([asOneWord(tokens)], ['state']);
  const sentences = splitBefore(tokens, 'stop')
    .map((sentence) => sentence.filter((token) => !is(token, 'stop')))
    .filter((sentence) => sentence.length > 0);
  const stop: Token = { part: 'stop', word: '.', id: 'stop.' };
  return sentences.flatMap((written, i) => {
    const sentence = mainClauseFirst(written);
    const ordered = withWordingKept(inPlainOrder(withRoles(sentence)));
    const clauses = splitBefore(i > 0 ? [stop, ...ordered] : ordered, ...OPENS_CLAUSE);
    const moods = moodsOf(sentence);
    return clauses.flatMap((clause) => readClause(clause, moods));
  });
}

function asOneWord(tokens: Token[]): Token {
  const said = tokens.filter((token) => !is(token, ...SILENT, 'stop'));
  const word = said.map(({ literal, word, id, ending }) => (literal ? word : id + (ending ?? ''))).join(' ');
  return { part: 'word', word, id: word, literal: true };
}

/** A text that has both of two synonyms tells them apart: "Write folder, not directory". */
function withContrastsKept(tokens: Token[]): Token[] {
  const stems = new Map<string, Set<string>>();
  for (const { id, word } of tokens.filter((token) => is(token, 'word')))
    stems.set(id, (stems.get(id) ?? new Set()).add(stemOf(word)));
  return tokens.map((token) => ((stems.get(token.id)?.size ?? 0) > 1 ? { ...token, literal: true } : token));
}

function withWordingKept(sentence: Token[]): Token[] {
  const verb = sentence.find(isContent);
  const [names, reports] = [NAMING.test(verb?.word ?? ''), sentence.some(({ id }) => REPORTING.test(id))];
  const isKept = (token: Token): boolean =>
    is(token, 'if') ? reports : names && is(token, 'word') && token !== verb;
  return sentence.map((token) => (isKept(token) ? { ...token, literal: true } : token));
}

/** "Backups are encrypted" is neither "Encrypt backups" nor "Backups must be encrypted". */
function moodsOf(sentence: Token[]): Concept['moods'] {
  const [main = []] = clausesOf(sentence);
  if (main.some((token) => is(token, 'must'))) return ['order'];
  if (is(main[0], 'we')) return ['order', 'account', 'state'];
  const passive = passiveIn(main);
  if (passive && passive.by < 0) return ['state'];
  return passive || is(main[0], 'article') ? ['account', 'state'] : ['order', 'account'];
}

function readClause(clause: Token[], moods: Concept['moods']): Reading {
  const negations = clause.map((_, i) => negationAt(clause, i));
  // A second denial belongs to something that we did not parse, so it stays a word.
  const denial = negations.indexOf('denies');
  const denied = denial >= 0 !== is(clause[0], 'unless');
  return clause.flatMap((token, i): Concept[] => {
    if (is(token, ...SILENT)) return [];
    const { part, ...said } = token;
    const isGlue = is(token, ...GLUE) || i === denial || negations[i] === 'excludes';
    const weight = isGlue ? 'glue' : is(token, ...WEAK) ? 'weak' : 'strong';
    const excluded = negations.slice(0, i).includes('excludes');
    return [{ ...said, weight, denied, excluded, numeric: part === 'number' || part === 'quantity', moods }];
  });
}

function negationAt(clause: Token[], i: number): 'denies' | 'excludes' | undefined {
  const token = clause[i];
  if (!is(token, 'not', 'no', 'without', 'instead', 'except')) return undefined;
  const [opens, followed] = [!clause.slice(0, i).some(isContent), clause.slice(i + 1).some(isContent)];
  if (opens && !followed) return undefined;
  const ofVerb = token?.word !== 'not' || is(clause[i - 1], 'filler', 'must', 'be', 'can', 'past');
  if (is(token, 'not') ? opens || ofVerb : is(token, 'no') && opens) return 'denies';
  return followed ? 'excludes' : undefined;
}

function withRoles(sentence: Token[]): Token[] {
  return splitBefore(sentence, ...OPENS_CLAUSE).flatMap((clause) =>
    clause.map((token, i) => ({ ...token, role: roleAt(clause, i) })),
  );
}

function roleAt(clause: Token[], i: number): Token['role'] {
  const failsIn = clause.findIndex(({ id }, at) =>
    id === 'retry' ? clause[at + 1]?.word === 'on' : id === 'fail' && is(clause[at + 1], ...WEAK),
  );
  if (is(clause[0], 'if', 'unless') || (failsIn >= 0 && i > failsIn)) return 'condition';
  const part = clause[i]?.part;
  if (part === 'number' && LABEL.test(clause[i - 1]?.word ?? '')) return 'subject';
  const listed = part !== 'quantity' && clause.slice(0, i).some(({ word }) => OPEN_ENDED.test(word));
  if (listed) return 'subject';
  const verb = clause.findIndex(
    (token) => is(token, 'be', 'can', 'past') || /^(?:uses|has|needs|runs)$/.test(token.word),
  );
  if (verb >= 0) return i < verb ? 'subject' : 'claim';
  // With no verb that we know: "Worker 2 drains the queue" and "run slow tests nightly" only pick something out.
  const earlier = clause.slice(0, i).filter((token) => !is(token, ...SILENT));
  if (part === 'quantity' || earlier.some(({ word }) => word === 'use' || word === 'prefer')) return 'claim';
  if (part === 'number')
    return earlier.length < 2 && i < clause.length - 1 && !earlier.some(({ part }) => part !== 'word')
      ? 'subject'
      : 'claim';
  return earlier.length === 0 || clause[i + 1]?.part === 'word' ? 'subject' : 'claim';
}

/** A reading that can still be compared with another one masked the same way, and holds no words. */
export function maskReading(reading: Reading, hash: (text: string) => string): Reading {
  return reading.map((concept) => ({
    ...concept,
    id: hash(concept.id),
    word: hash(concept.word),
    spelling: concept.spelling && hash(concept.spelling),
  }));
}
