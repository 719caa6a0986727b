// The changes of order that keep a sentence's meaning. Each puts two ways of saying a thing into one. Whatever order
// is left after them counts as meaning.
import { endingOf, isParticiple } from './inflection.js';
import { is, isContent, splitBefore, type Token } from './tokens.js';

const CONJUNCTIONS = ['if', 'unless', 'because', 'before', 'after', 'while', 'until'];
const PREPOSITIONS = ['in', 'on', 'at', 'into', 'within', 'during', 'from', 'to', 'for', 'without'];
/** What may stand between a subject and its verb. */
const AUXILIARIES = ['filler', 'must', 'not', 'can'];
const TIME = /(?:day|night|week|month|year|hour|morning|evening)s?$/;

const mark = (part: string): Token => ({ part, word: part, id: part });
const plain = (token: Token): Token => ({ ...token, ending: undefined });
/** `weekly` and its like are as often adjectives. */
const ADVERB = /^(?!(?:hour|night|week|month|quarter|year)ly)\w{3,}[^pb]ly$/;
const isAdverb = (token?: Token): boolean => ADVERB.test(token?.word ?? '');
const isLink = (token: Token): boolean =>
  is(token, ...CONJUNCTIONS, ...PREPOSITIONS, 'by') || token.word === 'with';

/** Where the phrase after `start` ends. */
function endOf(tokens: Token[], start: number, ends: (token: Token) => boolean): number {
  const end = tokens.findIndex((token, i) => i > start && ends(token));
  return end < 0 ? tokens.length : end;
}

/** Where a sentence's verb is, if it has no subject. */
const openingOf = (tokens: Token[]): number => tokens.findIndex((token) => !is(token, ...AUXILIARIES, 'we'));

/** "Before tests, migrate" becomes "migrate before tests". With no comma, an article or a pronoun ends the phrase. */
export function mainClauseFirst(sentence: Token[]): Token[] {
  const [first, second] = sentence;
  const recurs = is(first, 'each') && (is(second, 'quantity') || TIME.test(second?.word ?? ''));
  if (!first || !(isLink(first) || recurs)) return sentence;
  const comma = sentence.findIndex((token) => is(token, 'comma', 'then'));
  const subject = sentence.findIndex(
    (token, i) => isContent(sentence[i - 1]) && (is(token, 'article', 'we') || token.word === 'you'),
  );
  const end = comma < 0 ? subject : comma;
  if (end < 0) return sentence;
  const start = sentence.findIndex((token, i) => i >= end && !is(token, 'comma', 'then'));
  return [...sentence.slice(start), ...sentence.slice(0, end)];
}

export const clausesOf = (sentence: Token[]): Token[][] => splitBefore(sentence, ...CONJUNCTIONS, 'then');

export function inPlainOrder(sentence: Token[]): Token[] {
  const clauses = clausesOf(withoutIdleCommas(sentence)).flatMap((clause) => {
    const body = is(clause[0], ...CONJUNCTIONS, 'then') ? 1 : 0;
    return [...clause.slice(0, body), ...adverbLast(toolLast(inActiveVoice(ownerFirst(clause.slice(body)))))];
  });
  return withPlainVerbs(inTimeOrder(withPlainNegation(clauses)));
}

/** A comma counts only where no word does its work. ", not" is "instead of". */
function withoutIdleCommas(sentence: Token[]): Token[] {
  return sentence.flatMap((token, i) => {
    const [previous, next] = [sentence[i - 1], sentence[i + 1]];
    if (token.word === 'not' && is(previous, 'comma')) return mark('instead');
    const joins = is(next, ...CONJUNCTIONS, 'and', 'or', 'then', 'instead', 'except') || next?.word === 'not';
    return is(token, 'comma') && (joins || !isContent(previous)) ? [] : token;
  });
}

/** "The owner of the queue" becomes "the queue owner", as "the queue's owner" does. */
function ownerFirst(clause: Token[]): Token[] {
  const of = clause.findIndex((token, i) => is(token, 'of') && is(clause[i + 1], 'article'));
  const start = clause.findLastIndex((token, i) => i < of && !isContent(token));
  if (!is(clause[start], 'article')) return clause.filter((token) => !is(token, 'owns'));
  const end = endOf(clause, of + 1, (token) => !isContent(token) && !is(token, 'owns'));
  const [owned, owner] = [clause.slice(start + 1, of), clause.slice(of + 1, end)];
  return ownerFirst([...clause.slice(0, start), ...owner, ...owned, ...clause.slice(end)]);
}

/** Where `is` or `gets` stands, the participle after it, and the `by` that names who acts, or -1. */
export function passiveIn(clause: Token[]): { be: number; verb: number; by: number } | undefined {
  const be = clause.findIndex((token) => is(token, 'be') || /^gets?$/.test(token.word));
  const verb = clause.findIndex((token, i) => i > be && !is(token, ...AUXILIARIES) && !isAdverb(token));
  const [word = ''] = clause[verb]?.word.split(' ') ?? [];
  const hasSubject = clause.slice(0, be).some(isContent) && !is(clause[be - 1], 'that', 'and');
  if (be < 0 || !hasSubject || !isParticiple(word)) return undefined;
  const next = clause.findIndex((token, i) => i > verb && !is(token, 'quantity') && !isAdverb(token));
  return { be, verb, by: is(clause[next], 'by') ? next : -1 };
}

/** "Jobs are retried by the worker" becomes "the worker retry jobs", and "jobs must be retried" "must retry jobs". */
function inActiveVoice(clause: Token[]): Token[] {
  const passive = passiveIn(clause);
  if (!passive) return clause;
  const { be, verb, by } = passive;
  const start = clause.findLastIndex((token, i) => i < be && !is(token, ...AUXILIARIES)) + 1;
  const end = endOf(clause, by, isLink);
  const actor = by < 0 ? [] : clause.slice(by + 1, end);
  const rest = clause.filter((_, i) => i > verb && (by < 0 || i < by || i >= end));
  const verbs = [...clause.slice(start, be), ...clause.slice(be + 1, verb + 1)].map(plain);
  return [...actor, ...verbs, ...clause.slice(0, start), ...rest];
}

/** "Use pnpm to install" becomes "install with pnpm". */
function toolLast(clause: Token[]): Token[] {
  const [use, to] = [openingOf(clause), clause.findIndex((token) => is(token, 'to'))];
  if (!is(clause[use], 'with') || to < use) return clause;
  return [...clause.slice(0, use), ...clause.slice(to + 1), ...clause.slice(use, to)];
}

/** "Silently drop it" becomes "drop it silently". Elsewhere it may belong to another word: "drop newly made files". */
function adverbLast(clause: Token[]): Token[] {
  const at = isAdverb(clause.at(-2)) ? clause.length - 2 : openingOf(clause);
  return isAdverb(clause[at]) && !clause[at + 1]?.ending
    ? [...clause.toSpliced(at, 1), ...clause.slice(at, at + 1)]
    : clause;
}

/** "Avoid globals" becomes "not use globals", "skip tests" "not run tests", and "never skip tests" "run tests". */
function withPlainNegation(sentence: Token[]): Token[] {
  const at = openingOf(sentence);
  const [before, [verb, ...rest]] = [sentence.slice(0, at), sentence.slice(at)];
  const avoids = is(verb, 'avoid') || verb?.id === 'avoid';
  if (!(avoids || verb?.id === 'skip') || verb?.literal || verb?.ending || rest.length === 0) return sentence;
  const hasVerb = verb?.word !== 'stop using' && endingOf(rest[0]?.word ?? '') === 'ing';
  const deed = hasVerb ? rest : [mark(avoids ? 'with' : 'run'), ...rest];
  const not = before.findIndex((token) => is(token, 'not'));
  return [...(not < 0 ? [...before, mark('not')] : before.toSpliced(not, 1)), ...deed];
}

/** "Lint first, then test" becomes "lint before test", and "run tests after lint" "run lint before tests". */
function inTimeOrder(sentence: Token[]): Token[] {
  const placeOf = (part: string): number => sentence.findIndex((token) => is(token, part));
  const [then, after] = [placeOf('then'), placeOf('after')];
  const verb = openingOf(sentence);
  if (then > 0 && placeOf('not') < 0) {
    const isIdle = (token: Token, i: number): boolean =>
      token.word === 'first' && (i === 0 || i === then - 1);
    return sentence.with(then, mark('before')).filter((token, i) => !isIdle(token, i));
  }
  if (after < 0 || !is(sentence[verb], 'run')) return sentence;
  const [later, earlier] = [sentence.slice(verb + 1, after), withPlainVerbs(sentence.slice(after)).slice(1)];
  return [...sentence.slice(0, verb + 1), ...earlier, mark('before'), ...later];
}

/** "Before merging" becomes "before merge", and "is failing" "fail". */
function withPlainVerbs(sentence: Token[]): Token[] {
  return sentence.flatMap((token, i) => {
    if (is(token, 'be') && sentence[i + 1]?.ending === 'ing') return [];
    const asked = is(sentence[i - 1], ...CONJUNCTIONS, 'be', 'not', 'without', 'instead');
    return asked && token.ending === 'ing' ? plain(token) : token;
  });
}
