import { byFrequency, tally, unique } from '../tally.js';
import { oneLine } from '../text/clip.js';

const GAP = '…';
const MOST_COMPARED = 20;
const WORD = /[\p{L}\p{N}_]+/gu;

/** The words of a line of code or a command, as they are spelled. */
export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

/**
 * What texts agree on: the most typical of them, with a gap for each word that at most half of them have. So nothing that
 * belongs to one task stays. A text alone stays whole.
 */
export function commonForm(texts: string[]): string {
  const lines = texts.map((text) => oneLine(text).replace(/<(?:n|id|name|path|url|date|address)>/g, GAP));
  const counts = new Map<string, number>();
  for (const word of lines.flatMap((line) => unique(wordsIn(line))))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const isCommon = (word: string): boolean => (counts.get(word) ?? 0) * 2 > lines.length;
  const forms = lines.map((line) =>
    line.replace(WORD, (word) => (isCommon(word) ? word : GAP)).replace(/…(?:[ ./,:*'&-]*…)+/g, GAP),
  );
  const telling = (form: string): number => unique(wordsIn(form)).length;
  const most = Math.max(...forms.map(telling));
  return (
    byFrequency(forms.filter((form) => telling(form) === most).sort((a, b) => a.length - b.length))[0] ?? ''
  );
}

/** The same for commands. A gap among the subcommands would leave nothing to run, so the most usual of them count. */
export function commandForm(commands: string[]): string {
  const [usual = []] = tally(
    commands,
    (command) => /^\S+(?: [\w+][\w:+-]*(?= |$)){0,2}/.exec(command)?.[0] ?? '',
  );
  // What is left of a flag or a setting that the tasks did not share says nothing.
  return commonForm(usual.length > 1 ? usual : commands)
    .replace(/(?:^| )(?:-+…|…=)\S*/g, '')
    .trim();
}

/** The texts that are like the most typical of them. */
export function typicalOf(texts: string[]): string[] {
  const near = texts
    .slice(-MOST_COMPARED)
    .map((text) => texts.filter((other) => likeness(text, other) >= 1 / 2));
  const largest = near.reduce((best, group) => (group.length > best.length ? group : best), []);
  return largest.length > 1 ? largest : texts;
}

/** A form without the gap at its end, which says nothing. */
export const withoutTail = (form: string): string => form.replace(/ ["'./-]*…["'./…]*$/, '');

/** Whether `text` holds all that a form spells out, in its order. */
export function holdsForm(text: string, form: string): boolean {
  let from = 0;
  return form.split(GAP).every((part) => {
    const at = text.indexOf(part.trim(), from);
    from = at + part.trim().length;
    return at >= 0;
  });
}

/** The share of two texts' words that both have. */
export function likeness(a: string, b: string): number {
  const [ours, theirs] = [new Set(wordsIn(a)), new Set(wordsIn(b))];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return shared / (ours.size + theirs.size - shared || 1);
}
