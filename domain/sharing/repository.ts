import { clip, oneLine } from '../text/clip.js';
import { inertMarkdown } from '../text/inert.js';
import { readDomainFile, withEntry } from './domain-file.js';
import {
  domainFile,
  domainOfFile,
  type Entry,
  HOT_INDEX,
  type Problem,
  Subject,
  subjectName,
} from './entry.js';
import { MalformedFile, visibleLines, withLines } from './sections.js';

/** The text of the shared repository's files, by path. */
export type SharedFiles = Map<string, string>;

export const isSharedFile = (path: string): boolean => path === HOT_INDEX || domainOfFile(path) !== undefined;

export interface Contents {
  entries: { entry: Entry; file: string; line: number }[];
  /** Subjects, and whole domains, that could not be read. What came from them earlier is left as it is. */
  unreadable: Set<string>;
  problems: Problem[];
}

export function readRepository(files: SharedFiles, wanted: (domain: string) => boolean): Contents {
  const contents: Contents = { entries: [], unreadable: new Set(), problems: [] };
  const attempt = <T>(file: string, read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof MalformedFile)) throw error;
      contents.problems.push({ file, line: error.line, reason: error.reason });
      return undefined;
    }
  };

  const index = attempt(HOT_INDEX, () => readHotIndex(files.get(HOT_INDEX) ?? '')) ?? [];
  for (const { line } of index.filter(({ subject }) => !subject))
    contents.problems.push({
      file: HOT_INDEX,
      line,
      reason: 'an item must start with the domain:key of an entry',
    });

  for (const [file, text] of files) {
    const domain = domainOfFile(file);
    if (!domain || !wanted(domain)) continue;
    const readings = attempt(file, () => readDomainFile(domain, text));
    if (!readings) contents.unreadable.add(domain);
    for (const { key, line, ...reading } of readings ?? []) {
      const subject = subjectName({ domain, key });
      if ('problem' in reading) {
        contents.unreadable.add(subject);
        contents.problems.push({ file, line, reason: reading.problem });
      } else {
        const tags = reading.entry.tags.filter((tag) => tag !== HOT_TAG);
        if (index.some((item) => item.subject === subject)) tags.push(HOT_TAG);
        contents.entries.push({ entry: { ...reading.entry, tags }, file, line });
      }
    }
  }
  return contents;
}

/** The files that adding `entry` changes, with their new text. */
export function changesFor(files: SharedFiles, entry: Entry, hot: boolean): SharedFiles {
  const file =
    [...files.keys()].find((path) => domainOfFile(path) === entry.domain) ?? domainFile(entry.domain);
  const edit = (path: string, change: (text?: string) => string): [string, string] => {
    try {
      return [path, change(files.get(path))];
    } catch (error) {
      throw error instanceof MalformedFile
        ? new Error(`Mend ${path} in the shared repository first: ${error.message}.`)
        : error;
    }
  };
  const edited = [
    edit(file, (text) => withEntry(text, entry)),
    edit(HOT_INDEX, (text) => withHotLine(text, entry, hot)),
  ];
  return new Map(edited.filter(([path, text]) => text !== files.get(path)));
}

/** The tag of a memory whose entry the shared hot index lists. */
const HOT_TAG = 'hot';

const ITEM = /^(?:[-*+]|\d+[.)])\s+(.*)/;
const OPENING = '# Hot index\n\nThe entries that matter most, one on each line.\n';

/** The list items of `hot-index.md`, each with the subject that it starts with, if any. Throws `MalformedFile`. */
function readHotIndex(text: string): { line: number; subject?: string }[] {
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
