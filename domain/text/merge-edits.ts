import { diffArrays } from 'diff';

/** The marks around two wordings of one passage. */
export const OVERLAP = { open: '⟪', between: ' ⁞ ', close: '⟫' };

/** A comparison that needs more steps than this is of a text that was rewritten whole. */
const MOST_EDITS = 2_000;

const wordsAndSpaces = (text: string): string[] => text.match(/\s+|\S+/g) ?? [];

interface Part {
  value: string[];
  added: boolean;
  removed: boolean;
}

/** What was kept, removed and added, word by word. */
export function compareWords(before: string, after: string): Part[] {
  const [old, fresh] = [wordsAndSpaces(before), wordsAndSpaces(after)];
  return (
    diffArrays(old, fresh, { maxEditLength: MOST_EDITS }) ?? [
      { value: old, added: false, removed: true },
      { value: fresh, added: true, removed: false },
    ]
  );
}

/** For each word of `base` that `edited` keeps, its place there. */
function keptPlaces(base: string, edited: string): Map<number, number> {
  const places = new Map<number, number>();
  let [from, to] = [0, 0];
  for (const { value, added, removed } of compareWords(base, edited)) {
    if (!added && !removed) for (const i of value.keys()) places.set(from + i, to + i);
    if (!added) from += value.length;
    if (!removed) to += value.length;
  }
  return places;
}

/** The spaces around my wording stay outside the marks. */
function sideBySide(my: string, their: string): string {
  const { open, between, close } = OVERLAP;
  return my.replace(/^(\s*)(.*?)(\s*)$/s, (_, before, words, after) =>
    [before, open, words, between, their.trim(), close, after].join(''),
  );
}

/** Two edits of one text as one. Between the words that both kept, the side that changed something wins. */
export function mergeEdits(base: string, mine: string, theirs: string): { text: string; overlaps: boolean } {
  const sides = [base, mine, theirs].map(wordsAndSpaces);
  const [inMine, inTheirs] = [keptPlaces(base, mine), keptPlaces(base, theirs)];
  // Spaces are alike everywhere, so only a word or a line's end shows that two places are the same.
  const anchors = wordsAndSpaces(base).flatMap((word, at) =>
    inMine.has(at) && inTheirs.has(at) && /[\S\n]/.test(word)
      ? [{ word, places: [at, inMine.get(at), inTheirs.get(at)] }]
      : [],
  );

  let [text, overlaps, starts] = ['', false, [0, 0, 0]];
  for (const { word, places } of [...anchors, { word: '', places: [] }]) {
    const [was = '', my = '', their = ''] = sides.map((words, side) =>
      words.slice(starts[side], places[side]).join(''),
    );
    const both = my !== was && their !== was && my !== their;
    text += both ? sideBySide(my, their) : my === was ? their : my;
    text += word;
    overlaps ||= both;
    starts = places.map((place = 0) => place + 1);
  }
  return { text, overlaps };
}
