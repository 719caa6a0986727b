import { entryKey } from '../context/echo.js';
import { messageOf } from '../errors.js';
import { type Citation, NewMemory } from '../memory/memory.js';
import { parseInput } from '../parse.js';
import { oneLine } from '../text/clip.js';
import { inertMarkdown, unescapeMarkdown, withoutControls } from '../text/inert.js';
import { type Entry, SharedKind } from './entry.js';
import { type Line, linesOf, type Section, sectionsOf, withLines } from './sections.js';

const FIELD =
  /^(?:[-*+]\s+)?[*_]{0,2}(title|kind|status|tags|paths|operations|stages|citations?)[*_]{0,2}\s*:[*_]{0,2}\s(.*)$/i;
const RETIRED = /^(?:deprecated|superseded|retired|archived)$/i;

/** An entry, or why the section at `line` is none. */
export type Reading = { key: string; line: number } & ({ entry: Entry } | { problem: string });

/** Reads `memories/<domain>.md`. A deprecated entry counts as removed. Throws `MalformedFile`. */
export function readDomainFile(domain: string, text: string): Reading[] {
  const seen = new Set<string>();
  return sectionsOf(text).flatMap((section): Reading[] => {
    const at = { key: keyOf(domain, section), line: section.from };
    try {
      const entry = entryOf(domain, at.key, section.lines);
      if (!entry) return [];
      if (seen.has(at.key)) return [{ ...at, problem: 'an earlier entry has the same key' }];
      seen.add(at.key);
      return [{ ...at, entry }];
    } catch (error) {
      return [{ ...at, problem: messageOf(error) }];
    }
  });
}

/** A heading may spell out the whole subject. */
function keyOf(domain: string, { heading }: Section): string {
  const [prefix = '', ...rest] = heading.split(':');
  return entryKey(rest.length > 0 && entryKey(prefix) === entryKey(domain) ? rest.join(':') : heading);
}

function entryOf(domain: string, key: string, lines: Line[]): Entry | undefined {
  const fieldOf = ({ text, literal }: Line): RegExpExecArray | null =>
    literal ? null : FIELD.exec(text.trim());
  const values = (name: string): string[] =>
    lines
      .map(fieldOf)
      .flatMap((field) => (field?.[1]?.toLowerCase().startsWith(name) ? [field[2]?.trim() ?? ''] : []));
  const list = (name: string): string[] => values(name).flatMap(itemsOf);
  if (list('status').some((status) => RETIRED.test(status))) return undefined;

  const kind = SharedKind.safeParse(list('kind')[0]?.toLowerCase() ?? 'insight').data;
  if (!key) throw new Error('the heading has no key');
  if (!kind) throw new Error('the kind must be insight, fact or procedure');
  const {
    text,
    title,
    tags = [],
    paths = [],
    operations = [],
    stages = [],
    citations = [],
  } = parseInput(NewMemory, {
    scope: 'org',
    key,
    text: bodyOf(lines.filter((line) => !fieldOf(line)).map(({ text }) => text)),
    title: unescapeMarkdown(values('title')[0] ?? '') || undefined,
    tags: list('tags'),
    paths: list('paths'),
    operations: list('operations'),
    stages: list('stages'),
    citations: list('citation').map((ref) =>
      /^task:./.test(ref) ? { type: 'task', ref: ref.slice('task:'.length) } : ref,
    ),
  });
  return { domain, key, kind, text, title, tags, paths, operations, stages, citations };
}

/** Items stand between commas, each in backticks, as a link, or bare. */
function itemsOf(value: string): string[] {
  const items = [...value.matchAll(/`([^`]+)`|\[[^\]]*\]\(([^)\s]+)\)|([^,\s][^,]*)/g)];
  return items.map(([, code, link, bare]) => (code ?? link ?? bare ?? '').trim());
}

function bodyOf(lines: string[]): string {
  // A rule between two entries belongs to neither.
  const written = lines.slice(0, lines.findLastIndex((line) => !/^\s*(?:-{3,}|\*{3,})?\s*$/.test(line)) + 1);
  const quoted = written.every((line) => /^\s*(?:>|$)/.test(line));
  return (quoted ? written.map((line) => unescapeMarkdown(line.replace(/^\s*> ?/, ''))) : written)
    .join('\n')
    .trim();
}

/** The file with `entry` added, or in the place of the one that has its key. All else stays as it is. */
export function withEntry(file: string | undefined, entry: Entry): string {
  const text = file?.trim() ? file : `# ${entry.domain}\n`;
  const earlier = sectionsOf(text).find((section) => keyOf(entry.domain, section) === entry.key);
  return withLines(text, earlier ? entryLines(entry) : ['', ...entryLines(entry)], earlier);
}

/** The text is quoted, so that nothing in it can read as a heading, a field or another entry. */
function entryLines({ key, kind, text, title, tags, paths, operations, stages, citations }: Entry): string[] {
  const refOf = ({ type, ref }: Citation): string => (type === 'task' ? `task:${ref}` : ref);
  const lists = {
    Tags: tags,
    Paths: paths,
    Operations: operations,
    Stages: stages,
    Citations: citations.map(refOf),
  };
  const code = (item: string): string => `\`${withoutControls(oneLine(item)).replaceAll('`', "'")}\``;
  return [
    `## ${key}`,
    '',
    ...linesOf(inertMarkdown(linesOf(text).join('\n'))).map((line) => (line ? `> ${line}` : '>')),
    '',
    ...(title ? [`- Title: ${inertMarkdown(oneLine(title))}`] : []),
    `- Kind: ${kind}`,
    ...Object.entries(lists).flatMap(([name, items]) =>
      items.length > 0 ? [`- ${name}: ${items.map(code).join(', ')}`] : [],
    ),
  ];
}
