// A place holds a value if many templates differ in nothing else. A program has few ways to word one sentence, and
// many names to put in it.
import { tally } from '../tally.js';
import { WILDCARD } from './shape.js';
import {
  areOutliers,
  type Counts,
  introducesName,
  isConstant,
  LEAST_WORDS,
  type Merges,
  tellsFailure,
  tellsOutcome,
  WORD,
  wordsOf,
} from './words.js';

/** How many different fillers it takes. Where something else suggests a name, fewer are enough. */
const FILLERS = { evident: 2, suggested: 3, elsewhere: 6, phrases: 4 };
/** Templates that share this many words are seldom different sentences. */
const LONG = 3;

const ENCLOSED =
  /(?<=\()[^()]+(?=\))|(?<=\[)[^[\]]+(?=\])|(?<=\{)[^{}]+(?=\})|(?<=\B["'])\b[^"']+(?=["']\B)/g;
/** The words between a label or preposition and the next one, or the end of the clause. */
const PHRASE =
  /(?<=\b(?:for|from|to|by|of|on|in|at|as) |=)[^,;:=()[\]]+?(?= (?:for|from|to|by|of|on|in|at|as|with) | \w+=|[,;]|$)/g;
const LONE_VALUE = /^<\*>:? | <\*>(?= |$)/g;

/** A stretch of one template that may be a value. */
interface Place {
  template: string;
  before: string;
  filler: string;
  after: string;
}

export class VarietyFinder {
  /** Places, under the template that opening them would give. */
  readonly #candidates = new Map<string, Place[]>();
  /** Those of the candidates that have more than one place. */
  readonly #shared = new Map<string, Place[]>();
  readonly #searched = new Set<string>();
  /** Words that have turned out to be values somewhere in this log. */
  readonly #names = new Set<string>();

  /** The widest evidence goes first, and a template moves once in a round. */
  mergesAmong(templates: Counts): Merges {
    for (const template of neighboursIn(templates))
      if (!this.#searched.has(template)) this.#addPlaces(template);
    const merges: Merges = new Map();
    const targets = new Set<string>();
    const isFree = ({ template }: Place): boolean =>
      templates.has(template) && !merges.has(template) && !targets.has(template);
    for (const [opened, places] of [...this.#shared].sort(([, a], [, b]) => b.length - a.length)) {
      const free = places.filter((place) => isFree(place) && !tellsOutcome(place.filler, place.before));
      if (free.length < 2 || merges.has(opened)) continue;
      for (const { template, filler } of this.#valuesAmong(free, wordsOf(opened).length, templates)) {
        merges.set(template, opened);
        targets.add(opened);
        this.#names.add(filler);
      }
    }
    return merges.size > 0 ? merges : emptyValuesAmong(templates);
  }

  #addPlaces(template: string): void {
    this.#searched.add(template);
    for (const stretch of [WORD, ENCLOSED, PHRASE]) {
      for (const { 0: filler, index } of template.matchAll(stretch)) {
        if (filler === WILDCARD || filler.includes('=')) continue;
        const before = template.slice(0, index);
        const after = template.slice(index + filler.length);
        const opened = before + WILDCARD + after;
        const places = this.#candidates.get(opened);
        if (!places) this.#candidates.set(opened, [{ template, before, filler, after }]);
        else if (places.at(-1)?.template !== template) {
          places.push({ template, before, filler, after });
          this.#shared.set(opened, places);
        }
      }
    }
  }

  #valuesAmong(places: Place[], wordsKept: number, templates: Counts): Place[] {
    if (wordsKept < LEAST_WORDS) return [];
    const phrases = places
      .map(({ filler }) => filler)
      .filter((filler) => isPhrase(filler) && !isConstant(filler));
    if (variety(phrases) >= FILLERS.phrases) return places;
    const words = places.filter(({ filler }) => !isPhrase(filler) && !tellsFailure(filler));
    const names = words.filter(({ filler }) => !isConstant(filler));
    const [first, second] = names;
    if (!first || !second) return [];

    const counts = names.map(({ template }) => templates.get(template) ?? 0).sort((a, b) => a - b);
    const [fewest = 0, most = 0] = [counts[0], counts.at(-1)];
    const [introduced, long] = [introducesName(first.before), wordsKept >= LONG];
    const evident =
      names.filter(({ filler }) => this.#names.has(filler)).length > 1 ||
      isPartOfValue(first) ||
      (introduced && long && areOutliers(fewest, most));
    const needed = evident ? FILLERS.evident : introduced || long ? FILLERS.suggested : FILLERS.elsewhere;
    return names.length >= needed ? words : [];
  }
}

const isPartOfValue = ({ before, after }: Place): boolean =>
  /<\*>[-_./@:]$/.test(before) || /^[-_./@]<\*>/.test(after);
const isPhrase = (filler: string): boolean => filler.includes(' ');

/** Phrases that all begin or end alike hold a value beside a word of the sentence. */
function variety(phrases: string[]): number {
  const kinds = (end: number): number => new Set(phrases.map((phrase) => phrase.split(' ').at(end))).size;
  return kinds(0) > 1 && kinds(-1) > 1 ? phrases.length : 0;
}

/** A value may be empty, and then its template is another one with a place left out. */
function emptyValuesAmong(templates: Counts): Merges {
  const merges: Merges = new Map();
  const targets = new Set<string>();
  for (const template of templates.keys()) {
    for (const { 0: value, index } of template.matchAll(LONE_VALUE)) {
      const without = template.slice(0, index) + template.slice(index + value.length);
      if (
        templates.has(without) &&
        !merges.has(template) &&
        !targets.has(without) &&
        wordsOf(without).length >= LEAST_WORDS
      ) {
        merges.set(without, template);
        targets.add(template);
      }
    }
  }
  return merges;
}

/** Templates that differ in one place begin alike or end alike, which spares most of them the search. */
function neighboursIn(templates: Counts): string[] {
  const all = [...templates.keys()];
  const alike = (end: (template: string) => string): string[] =>
    tally(all, end)
      .filter(({ length }) => length > 1)
      .flat();
  return [...alike((text) => text.slice(0, 4)), ...alike((text) => text.slice(-4))];
}
