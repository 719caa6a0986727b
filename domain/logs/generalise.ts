import { isOutcome, WILDCARD } from './shape.js';

/**
 * How many different fillers show that a place in a template holds a value. A program has few ways to word
 * one sentence, and many names to put in it. Where grammar already suggests a name, fewer are enough.
 */
const FILLERS = { suggested: 3, elsewhere: 6, phrases: 4 };
/** A template must keep this many words, or it would say nothing. */
const LEAST_WORDS = 2;
/** Each round opens one more place in a template. */
const MOST_ROUNDS = 6;

const WORD = /<\*>|[\p{L}_](?:[\p{L}\d_./-]*[\p{L}\d_])?/gu;
const ENCLOSED =
  /(?<=\()[^()]+(?=\))|(?<=\[)[^[\]]+(?=\])|(?<=\{)[^{}]+(?=\})|(?<=\B["'])\b[^"']+(?=["']\B)/g;
/** The words between a label or preposition and the next one, or the end of the clause. */
const PHRASE =
  /(?<=\b(?:for|from|to|by|of|on|in|at|as) |=)[^,;:=()[\]]+?(?= (?:for|from|to|by|of|on|in|at|as|with) | \w+=|[,;]|$)/g;
const LONE_VALUE = /^<\*>:? | <\*>(?= |$)/g;
const INTRODUCED = /(?:\b(?:for|from|to|by|of|on|in|at|as|named?) |[=:] ?|["'([@])$/;

/** A stretch of one template that may be a value. */
interface Place {
  template: string;
  before: string;
  filler: string;
}

/** Places, under the template that opening them would give. */
type Candidates = Map<string, Place[]>;

/** Gives each template that is a case of a more general one, with that one. */
export function generalise(templates: Iterable<string>): Map<string, string> {
  const general = new Map<string, string>();
  const remaining = new Set(templates);
  const candidates: Candidates = new Map();
  const searched = new Set<string>();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (const template of neighboursIn(remaining)) {
      if (!searched.has(template)) addPlaces(candidates, template);
      searched.add(template);
    }
    const merges = mergesAmong(remaining, candidates);
    if (merges.size === 0) break;
    for (const [from, to] of general) general.set(from, merges.get(to) ?? to);
    for (const [from, to] of merges) {
      general.set(from, to);
      remaining.delete(from);
    }
    for (const to of merges.values()) remaining.add(to);
  }
  return general;
}

/** The widest evidence goes first, and a template moves once in a round. */
function mergesAmong(templates: Set<string>, candidates: Candidates): Map<string, string> {
  const shared: [string, Place[]][] = [];
  candidates.forEach((places, opened) => {
    if (places.length > 1 || templates.has(opened)) shared.push([opened, places]);
  });
  const merges = new Map<string, string>();
  const targets = new Set<string>();
  const isFree = ({ template }: Place): boolean =>
    templates.has(template) && !merges.has(template) && !targets.has(template);
  for (const [opened, places] of shared.sort(([, a], [, b]) => b.length - a.length)) {
    const values = valuesAmong(places.filter(isFree), templates.has(opened));
    if (values.length === 0 || merges.has(opened) || wordsIn(opened) < LEAST_WORDS) continue;
    for (const { template } of values) merges.set(template, opened);
    targets.add(opened);
  }
  return merges.size > 0 ? merges : emptyValuesAmong(templates);
}

/** A value may be empty, and then its template is another one with a place left out. */
function emptyValuesAmong(templates: Set<string>): Map<string, string> {
  const merges = new Map<string, string>();
  const targets = new Set<string>();
  for (const template of templates) {
    for (const { 0: value, index } of template.matchAll(LONE_VALUE)) {
      const without = template.slice(0, index) + template.slice(index + value.length);
      if (
        templates.has(without) &&
        !merges.has(template) &&
        !targets.has(without) &&
        wordsIn(without) >= LEAST_WORDS
      ) {
        merges.set(without, template);
        targets.add(template);
      }
    }
  }
  return merges;
}

/** Templates that differ in one place begin alike or end alike, which spares most of them the search. */
function neighboursIn(templates: Set<string>): string[] {
  const ends = (template: string): string[] => [`^${template.slice(0, 4)}`, `${template.slice(-4)}$`];
  const counts = new Map<string, number>();
  for (const end of [...templates].flatMap(ends)) counts.set(end, (counts.get(end) ?? 0) + 1);
  return [...templates].filter((template) => ends(template).some((end) => counts.get(end) !== 1));
}

function addPlaces(candidates: Candidates, template: string): void {
  for (const stretch of [WORD, ENCLOSED, PHRASE]) {
    for (const { 0: filler, index } of template.matchAll(stretch)) {
      const before = template.slice(0, index);
      if (filler === WILDCARD || filler.includes('=')) continue;
      if (isOutcome(filler) && !before.endsWith(' user ')) continue;
      const opened = openedBetween(before, template.slice(index + filler.length));
      const places = candidates.get(opened);
      if (!places) candidates.set(opened, [{ template, before, filler }]);
      else if (places.at(-1)?.template !== template) places.push({ template, before, filler });
    }
  }
}

/** As in a shape, a host and its port are one value, and so are an address and its name in brackets. */
function openedBetween(before: string, after: string): string {
  if (after.startsWith(`:${WILDCARD}`)) return before + after.slice(1);
  if (before.endsWith(`${WILDCARD} (`) && after.startsWith(')')) return before.slice(0, -2) + after.slice(1);
  return before + WILDCARD + after;
}

const wordsIn = (template: string): number =>
  template.match(WORD)?.filter((word) => word !== WILDCARD).length ?? 0;
const isPhrase = (filler: string): boolean => filler.includes(' ');
/** `GET`, `RUNNING`, `ECONNRESET` and `TypeError` come from a closed list, and say what happened. */
const isConstant = (filler: string): boolean =>
  /^[A-Z_]{2,}(?: |$)|\.[A-Z]+_[A-Z_]+$|(?:Error|Exception)$/.test(filler);

/** `seenWithValue`: another line has a number or an address in this very place. */
function valuesAmong(places: Place[], seenWithValue: boolean): Place[] {
  const phrases = places.filter(({ filler }) => isPhrase(filler));
  const words = places.filter(({ filler }) => !isPhrase(filler));
  if (phrases.filter(({ filler }) => !isConstant(filler)).length >= FILLERS.phrases) return places;
  const names = words.filter(({ filler }) => !isConstant(filler));
  const needed = INTRODUCED.test(names[0]?.before.slice(-8) ?? '') ? FILLERS.suggested : FILLERS.elsewhere;
  return names.length >= (seenWithValue ? 1 : needed) ? words : [];
}
