// Whether one directive is another in other words. Beyond word for word, it reads English.

import { terms } from '../language/terms.js';
import { compareReadings, isSameText, isStrong } from '../memory/compare.js';
import { stemOf } from '../memory/statement/inflection.js';
import { type Concept, type Dictionary, type Reading, readStatement } from '../memory/statement/reading.js';
import { areOpposites } from '../memory/statement/vocabulary.js';
import { unique } from '../tally.js';
import { disagree, NEAR_DUPLICATE_SIMILARITY, trigramSimilarity } from './similarity.js';

/** Words that ask the same of an agent. As statements they may differ, so the write gate keeps them apart. */
const COMMON_WORD = new Map(
  `skip omit ignore bypass leave_out | avoid refrain_from | offer give issue grant provide hand_out
  promise guarantee pledge | request ask ask_for | mention talk_about discuss bring_up refer_to
  share disclose reveal expose leak | add write create | fix resolve solve | check validate double-check
  customer client buyer | refund reimbursement | reply response | apologize apologise say_sorry
  polite courteous | rude impolite | escalate hand_over hand_off | guess assume | invent fabricate make_up`
    .split(/\s*[|\n]\s*/)
    .map((group) => group.split(' '))
    .flatMap(([common = '', ...others]) =>
      others.map((other) => [other.split('_').map(stemOf).join(' '), common] as const),
    ),
);

/** The share of the longer text's words that the shorter must have. */
const SHARED_WORDS = 2 / 3;
/** Around these, the same words in another order ask for something else. */
const ORDERING = new Set(['before', 'after', 'than', 'over', 'to', 'from']);
const EMPHASIS = new Set(['ever', 'remember'].map(stemOf));

function inCommonWords(text: string): string {
  // Odd pieces are words or spans of code, and even ones are what lies between.
  const pieces = text.split(/(`[^`]*`|[\w./-]*\w)/);
  const stemAt = (i: number): string => stemOf(pieces[i]?.toLowerCase() ?? '');
  for (let i = 1; i < pieces.length; i += 2) {
    const phrase = pieces[i + 1] === ' ' && COMMON_WORD.get(`${stemAt(i)} ${stemAt(i + 2)}`);
    if (phrase) pieces.splice(i, 3, phrase);
    else pieces[i] = COMMON_WORD.get(stemAt(i)) ?? pieces[i] ?? '';
  }
  return pieces.join('');
}

/** Terms that listed synonyms have in common. Directives that ask the same share half of the shorter one's. */
export function topicsOf(text: string): string[] {
  const ids = readStatement(inCommonWords(text)).map(({ id }) => id);
  return unique(terms(ids.join(' ')));
}

/**
 * Whether two proposals ask for the same. It is readier to say so than the write gate, which must not lose a
 * fact: here the cost of a miss is a reviewer who is asked twice.
 */
export function asksTheSame(a: string, b: string, dictionary?: Dictionary): boolean {
  if (isSameText(a, b)) return true;
  const read = (text: string): Reading => readStatement(inCommonWords(text), dictionary);
  const [left, right] = [read(a), read(b)];
  const comparison = compareReadings(left, right);
  if (comparison !== 'different') return comparison === 'same';
  if (specificsOf(a) !== specificsOf(b) || disagree(left, right) || isReordered(left, right)) return false;
  if (FORBIDS.test(a) === FORBIDS.test(b) && trigramSimilarity(a, b) >= NEAR_DUPLICATE_SIMILARITY)
    return true;
  return onlyAddsDetail(left, right) || onlyAddsDetail(right, left);
}

/** For a negation that a reading leaves as a word, as it does in a long text. */
const FORBIDS = /\b(?:never|not|no|avoid|cannot)\b|n['’]t\b/i;

/** Code and numbers: rules that differ in these are different rules, however alike they read. */
function specificsOf(text: string): string {
  const specifics = text.match(/`[^`]+`|\d+/g) ?? [];
  return [...new Set(terms(specifics.join(' ')))].sort().join(' ');
}

function isReordered(a: Reading, b: Reading): boolean {
  const idsOf = (reading: Reading): string[] => unique(reading.filter(isStrong).map(({ id }) => id));
  const shared = (own: Reading, other: Reading): string =>
    idsOf(own)
      .filter((id) => other.some((concept) => concept.id === id))
      .join();
  const ordered = a.some((x) => ORDERING.has(x.word) && b.some((y) => y.word === x.word));
  return ordered && shared(a, b) !== shared(b, a);
}

/** Whether `longer` has each word of `shorter` or its synonym, and a few more that set no condition. */
function onlyAddsDetail(shorter: Reading, longer: Reading): boolean {
  const [few, many] = [wordsOf(shorter), wordsOf(longer)];
  const added = many.filter((y) => !few.some((x) => standsFor(x, y)));
  return (
    few.length > 1 &&
    few.length >= SHARED_WORDS * many.length &&
    many.length - added.length >= few.length &&
    few.every((x) => many.some((y) => standsFor(x, y))) &&
    2 * few.filter((x) => many.some((y) => x.id === y.id)).length >= few.length &&
    added.every(({ excluded, role, word }) => !excluded && role !== 'condition' && !ORDERING.has(word))
  );
}

const wordsOf = (reading: Reading): Concept[] => reading.filter((x) => isStrong(x) && !EMPHASIS.has(x.id));

function standsFor(x: Concept, y: Concept): boolean {
  const synonyms = x.senses.some((sense) => y.senses.includes(sense)) && !areOpposites(x.id, y.id);
  return (x.id === y.id || synonyms) && x.denied === y.denied && x.excluded === y.excluded;
}
