import { clip, oneLine } from '../text/clip.js';
import { inertMarkdown } from '../text/inert.js';
import { domainFile, type Entry, Subject, subjectName } from './entry.js';
import { visibleLines, withLines } from './sections.js';

/** The tag of a memory whose entry the shared hot index lists. */
export const HOT_TAG = 'hot';

const ITEM = /^(?:[-*+]|\d+[.)])\s+(.*)/;
const OPENING = '# Hot index\n\nThe entries that matter most, one on each line.\n';

/** The list items of `hot-index.md`, each with the subject that it starts with, if any. Throws `MalformedFile`. */
export function readHotIndex(text: string): { line: number; subject?: string }[] {
  return visibleLines(text).flatMap(({ number, text: line, literal }) => {
    const item = literal ? undefined : ITEM.exec(line.trimStart())?.[1];
    if (item === undefined) return [];
    const subject = Subject.safeParse(/^[[`*]*([^\s:]+:[^\s:\]`*]+)/.exec(item)?.[1]).data;
    return [{ line: number, subject: subject && subjectName(subject) }];
  });
}

/** The index with the entry's line brought up to date. One that has no line gets one only if it is `hot`. */
export function withHotLine(index: string | undefined, entry: Entry, hot: boolean): string {
  const text = index ?? OPENING;
  const items = readHotIndex(text);
  const earlier = items.find(({ subject }) => subject === subjectName(entry));
  if (!earlier && !hot) return text;
  const link = `[${subjectName(entry)}](${domainFile(entry.domain)}#${entry.key.replace(/[.+]/g, '')})`;
  const line = `- ${link}: ${inertMarkdown(clip(oneLine(entry.title ?? entry.text), 120))}`;
  if (earlier) return withLines(text, [line], { from: earlier.line, to: earlier.line });
  return withLines(text, items.length > 0 ? [line] : ['', line]);
}
