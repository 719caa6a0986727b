import { z } from 'zod';
import { MemoryKind, MemoryStatus } from '../memory/memory.js';
import { Name } from '../scopes.js';
import { unique } from '../tally.js';
import { type MarkdownFile, readFrontmatter } from '../text/frontmatter.js';
import { MARKS, readBody } from './body.js';
import { givenName } from './layout.js';

export const LISTS = ['tags', 'paths', 'operations', 'stages'] as const;

/** What a note says besides its text. Empty lists are left out, since this is stored for every file. */
export const Properties = z.object({
  status: MemoryStatus.optional(),
  title: z.string().optional(),
  domain: z.string().optional(),
  tags: z.array(z.string()).optional(),
  paths: z.array(z.string()).optional(),
  operations: z.array(z.string()).optional(),
  stages: z.array(z.string()).optional(),
  marks: z.array(z.string()).optional(),
  /** The revision whose text we last put in the file. */
  textRevision: z.int().optional(),
});
export type Properties = z.infer<typeof Properties>;

export interface Note {
  id?: string;
  text: string;
  properties: Properties;
  /** These count only in a new note. */
  kind?: MemoryKind;
  key?: string;
  project?: string;
  file: MarkdownFile;
}

/** Where a note has an `id` of its author's own, ours stands under this key. */
export const SPARE_ID_KEY = 'lessonloop_id';

const STATUS_NAMES = new Map([
  ['verified', 'proven'],
  ['established', 'proven'],
  ['provisional', 'trial'],
  ['deprecated', 'superseded'],
  ['stale', 'archived'],
]);

/** A key as this file spells it. Obsidian ignores case, and reads `tag` as `tags`. */
export function spellingOf(fields: Record<string, unknown>, key: string): string {
  const spellings = key === 'tags' ? [key, 'tag'] : [key];
  return key in fields
    ? key
    : (Object.keys(fields).find((own) => spellings.includes(own.toLowerCase())) ?? key);
}

function textOf(value: unknown): string | undefined {
  return (typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '') || undefined;
}

function listOf(value: unknown, separator: RegExp): string[] {
  const items: unknown[] = Array.isArray(value) ? value : (textOf(value)?.split(separator) ?? []);
  return unique(items.flatMap((item) => textOf(item) ?? []));
}

/** The `tags` property, marks included. */
export function tagsIn(fields: Record<string, unknown>): string[] {
  return listOf(fields[spellingOf(fields, 'tags')], /[,\s]+/).flatMap((tag) => tag.replace(/^#/, '') || []);
}

export const isMark = (tag: string): boolean => MARKS.includes(tag.toLowerCase());

const unlessEmpty = (list: string[]): string[] | undefined => (list.length > 0 ? list : undefined);

/** A value that means nothing to us, such as `status: draft`, is its author's own: it is neither read nor refused. */
export function readNote(path: string, content: string): Note {
  const file = readFrontmatter(content);
  const field = (key: string): unknown => file.fields[spellingOf(file.fields, key)];
  const word = (key: string): string | undefined => textOf(field(key))?.toLowerCase().replace(/^#/, '');
  const list = (key: string): string[] | undefined => unlessEmpty(listOf(field(key), /,(?![^{]*\})/));
  const { text, marks } = readBody(file.body);
  const tags = tagsIn(file.fields);
  return {
    file,
    text,
    id: [SPARE_ID_KEY, 'id'].map(word).find((id) => /^mem_\w+$/.test(id ?? '')),
    kind: MemoryKind.safeParse(word('kind')).data,
    key: textOf(field('key')),
    project: Name.safeParse(word('project')).data,
    properties: {
      status: MemoryStatus.safeParse(STATUS_NAMES.get(word('status') ?? '') ?? word('status')).data,
      title: textOf(field('title')) ?? (/^#+ /.test(text) ? undefined : givenName(path)),
      domain: Name.safeParse(word('domain')).data,
      tags: unlessEmpty(tags.filter((tag) => !isMark(tag))),
      paths: list('paths'),
      operations: list('operations'),
      stages: list('stages'),
      marks: unlessEmpty(unique([...tags.filter(isMark).map((tag) => tag.toLowerCase()), ...marks])),
      textRevision: z.int32().safeParse(Number(word('text_revision'))).data,
    },
  };
}

/** The id in a file that cannot be read as a note, so that a broken note is not taken for a deleted one. */
export function idIn(content: string): string | undefined {
  return /^(?:lessonloop_)?id: *["']?(mem_\w+)/im.exec(content)?.[1];
}
