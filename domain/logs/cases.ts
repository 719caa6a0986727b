// A template is a case of another if putting values in the other's wildcards gives it.
import { WILDCARD } from './shape.js';
import {
  areOutliers,
  type Counts,
  isConstant,
  isVerb,
  LEAST_WORDS,
  type Merges,
  tellsFailure,
  tellsOutcome,
  wordsOf,
} from './words.js';

const LONGEST_VALUE = 120;
/** Of the templates under one word, only the largest are tried. This bounds the time that a search takes. */
const MOST_TRIED = 50;

/** One character, so that no match ends inside it. A shape never holds it. */
const VALUE = '¤';

interface Template {
  template: string;
  text: string;
  /** What stands between its wildcards. */
  pieces: string[];
  words: string[];
  count: number;
  joined?: Template;
}

function read(template: string): Template {
  const text = template.replaceAll(WILDCARD, VALUE);
  return { template, text, pieces: text.split(VALUE), words: wordsOf(text), count: 0, joined: undefined };
}

const rootOf = (template: Template): Template => (template.joined ? rootOf(template.joined) : template);

export class CaseFinder {
  readonly #known = new Map<string, Template>();
  /** In how many templates each word has been seen. */
  readonly #uses = new Map<string, number>();
  /** A template's cases hold all of its words, so it is filed under the one that fewest others have. */
  readonly #byWord = new Map<string, Template[]>();

  /** Joins each template to the closest one that covers it. */
  mergesAmong(counts: Counts): Merges {
    const templates = this.#take(counts);
    const merges: Merges = new Map();
    for (const one of templates) {
      let closest: Template | undefined;
      for (const word of one.words) {
        for (const other of this.#byWord.get(word) ?? []) {
          if (other === one || (closest && closest.words.length >= other.words.length)) continue;
          if (counts.has(other.template) && rootOf(other) !== one && covers(other, one)) closest = other;
        }
      }
      one.joined = closest;
      if (closest) rootOf(closest).count += one.count;
    }
    for (const one of templates) if (one.joined) merges.set(one.template, rootOf(one).template);
    return merges;
  }

  /** Largest first, so that a group has its size by the time that odd lines are held against it. */
  #take(counts: Counts): Template[] {
    const templates = [...counts].map(([template, count]) => {
      const one = this.#known.get(template) ?? read(template);
      one.count = count;
      one.joined = undefined;
      return one;
    });
    templates.sort((a, b) => b.count - a.count);
    const unseen = templates.filter(({ template }) => !this.#known.has(template));
    const usesOf = (word: string): number => this.#uses.get(word) ?? 0;
    for (const { words } of unseen) for (const word of words) this.#uses.set(word, usesOf(word) + 1);
    for (const one of unseen) {
      this.#known.set(one.template, one);
      if (one.pieces.length === 1 || one.words.length === 0) continue;
      const rarest = one.words.reduce((a, b) => (usesOf(b) < usesOf(a) ? b : a));
      const others = (this.#byWord.get(rarest) ?? []).filter(({ template }) => counts.has(template));
      if (others.length < MOST_TRIED) this.#byWord.set(rarest, [...others, one]);
    }
    return templates;
  }
}

function covers(general: Template, one: Template): boolean {
  const fillers = fillersOf(general.pieces, one.text);
  if (!fillers) return false;
  const odd = areOutliers(one.count, general.count);
  const loose = fillers.flatMap(({ text }) =>
    text.split(' ').filter((part) => /^[^¤]*\p{L}[^¤]*$/u.test(part)),
  );
  if (loose.length > 0 && general.words.length < Math.max(loose.length, odd ? 1 : LEAST_WORDS)) return false;
  const hasVerb = general.words.some(isVerb);
  return fillers.every((filler) => isValue(filler, odd) && !changesMeaning(filler, odd && hasVerb));
}

interface Filler {
  before: string;
  text: string;
  after: string;
}

/** What `text` has between the pieces, each as short as it can be. Undefined if it lacks one of them. */
function fillersOf(all: string[], text: string): Filler[] | undefined {
  const [first, last] = [all[0] ?? '', all.at(-1) ?? ''];
  if (!text.startsWith(first) || !text.endsWith(last)) return undefined;
  const [pieces, end] = [all.slice(1), text.length - last.length];
  const fillers: Filler[] = [];
  let from = first.length;
  for (const [i, piece] of pieces.entries()) {
    const to = i === pieces.length - 1 ? end : text.indexOf(piece, from);
    if (to < from) return undefined;
    fillers.push({ before: text.slice(0, from), text: text.slice(from, to), after: text.slice(to) });
    from = to + piece.length;
  }
  return fillers;
}

/** One word, which may have values or another name in brackets after it. */
const NAME = /^[^\s=([]+(?: ?[([][^\p{L}]*[)\]]| \([^\s=()]+\))?$/u;
/** Values in a row, some of which have letters attached. */
const VALUES = /^(?:[^\s=([¤]*¤[^\s=([]*(?: |$))+$/u;
const LABELLED = /(?:^| )(?:\p{Ll}+[,:]? .*¤|[\w.]+=)/u;
const CONTINUED = /¤.* \p{Ll}+(?:\W|$)/u;
const BRACKETED = /\([^()]*\)|\[[^[\]]*\]/g;

/** Any lines may have a name where others have a value. A few odd ones may have anything that is not a statement. */
function isValue({ before, text, after }: Filler, odd: boolean): boolean {
  if (!/\p{L}/u.test(text)) return true;
  if (text.length > LONGEST_VALUE || /\p{L}$/u.test(before.slice(-1)) || /^\p{L}/u.test(after)) return false;
  if ((NAME.test(text) || VALUES.test(text)) && !isConstant(text)) return true;
  if (/["']$/.test(before) && /^["']/.test(after) && !isConstant(text)) return true;
  if (!odd) return false;
  if (!text.includes(' ') || (/[([<]$/.test(before) && /^[)\]>]/.test(after))) return true;
  const outside = text.replace(BRACKETED, '');
  // A word before a value is its label, and words after the last one go on with the sentence.
  return !(LABELLED.test(outside) || (after === '' && CONTINUED.test(outside)));
}

/** A sentence has one verb. Where the template holds it, `staging` and `Living Room` are names. */
function changesMeaning({ before, text }: Filler, verbIsTaken: boolean): boolean {
  const tells = (word: string): boolean => tellsOutcome(word, before) && !(verbIsTaken && isVerb(word));
  return wordsOf(text).some(tells) || tellsFailure(text);
}

/** The first of `shapes` that `general` gives with any text at all in its wildcards. */
export function firstMatch(general: string, shapes: string[]): string | undefined {
  const { pieces, words } = read(general);
  if (pieces.length === 1 || words.length < LEAST_WORDS) return undefined;
  return shapes.find((shape) => fillersOf(pieces, shape.replaceAll(WILDCARD, VALUE)));
}
