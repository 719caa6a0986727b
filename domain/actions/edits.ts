import { diffArrays } from 'diff';
import { z } from 'zod';
import { clip } from '../text/clip.js';
import { leaves } from '../text/json.js';
import type { Json } from '../text/redact.js';
import type { Invocation } from './invocation.js';

/** A change to a file, as a tool was asked for it. With no `before`, `after` is the whole file. */
export interface Edit {
  path: string;
  before?: string;
  after: string;
}

/** Lines that one change removed and added, without their indentation. */
export const Hunk = z.object({
  path: z.string(),
  removed: z.array(z.string()),
  added: z.array(z.string()),
  /** The unchanged line that follows them. */
  next: z.string().optional(),
});
export type Hunk = z.infer<typeof Hunk>;

const HUNK_LINES = 10;
const LINE_LENGTH = 200;
/** Past this many changed lines a file was rewritten, and comparing on would take long and show nothing. */
const MOST_CHANGED_LINES = 300;

const OLD = /(?:^|\.)old_?(?:str(?:ing)?|text|source)$/i;
const NEW = /(?:^|\.)new_?(?:str(?:ing)?|text|source)$/i;
const WHOLE = /^(?:contents?|file_?text|code_?edit)$/i;
const REPLACEMENT = /^<<<<<<<.*\n([\s\S]*?)^=======\n([\s\S]*?)(?:^>>>>>>>|(?![\s\S]))/gm;

/** The edits in the input of an editing tool: old and new text, a whole file, or a patch. */
export function editsIn(input: Json, path = ''): Edit[] {
  const values = leaves(input);
  const patch = values.find(
    ([name, value]) => !WHOLE.test(name) && value.trimStart().startsWith('*** Begin Patch'),
  );
  if (patch) return editsInPatch(patch[1]);
  if (typeof input === 'string') {
    const text = input.slice(input.indexOf('\n') + 1);
    const replaced = [...text.matchAll(REPLACEMENT)].map(([, before = '', after = '']) => ({
      path,
      before,
      after,
    }));
    return replaced.length > 0 ? replaced : [{ path, after: text }];
  }
  const under = (name: RegExp): string[] => values.flatMap(([key, value]) => (name.test(key) ? [value] : []));
  const olds = under(OLD);
  return [
    ...under(NEW).map((after, i) => ({ path, before: olds[i] ?? '', after })),
    ...under(WHOLE).map((after) => ({ path, after })),
  ];
}

function editsInPatch(patch: string): Edit[] {
  return patch.split(/^(?=\*\*\* (?:Add|Update) File: )/m).flatMap((section) => {
    const [heading = '', ...lines] = section.split('\n');
    const [, verb, path] = /^\*\*\* (Add|Update) File: (.+)/.exec(heading) ?? [];
    const side = (mark: string): string =>
      lines.flatMap((line) => (line[0] === mark || line[0] === ' ' ? [line.slice(1)] : [])).join('\n');
    return path ? [{ path, before: verb === 'Add' ? undefined : side('-'), after: side('+') }] : [];
  });
}

/** The edits that commands make with a here-document, `echo` or `sed -i`. */
export function editsBy(invocations: Invocation[]): Edit[] {
  return invocations.flatMap(({ role, tool, args, operands, stdin, writes }): Edit[] => {
    if (tool === 'apply_patch') return editsInPatch(stdin ?? args[0] ?? '');
    if (tool === 'tee' && stdin) return operands.map((path) => ({ path, after: stdin }));
    if (role !== 'edit') return [];
    const after = stdin ?? args.filter((word) => !/^-\w$/.test(word)).join(' ');
    if (tool !== 'sed' && tool !== 'perl')
      return writes.map(({ path, appends }) => ({ path, before: appends ? '' : undefined, after }));
    const path = args.at(-1) ?? '';
    return args.slice(0, -1).flatMap((script) => editBySed(script, path));
  });
}

function editBySed(script: string, path: string): Edit[] {
  const plain = (text: string): string => text.replaceAll('\\n', '\n').replace(/\\(.)/g, '$1');
  const [, , before, after] =
    /^(?:[\d,$]*|\/[^/]*\/ ?)s([/|#@,])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1/s.exec(script) ?? [];
  if (before !== undefined) return [{ path, before: plain(before), after: plain(after ?? '') }];
  const inserted = /^(?:[\d,$]+|\/[^/]*\/) ?[aic][\\ ]\s*(.+)/s.exec(script)?.[1];
  return inserted ? [{ path, before: '', after: plain(inserted) }] : [];
}

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** What differs between two versions. `keyOf` gives the form in which `before` holds its lines. */
export function hunksBetween(
  path: string,
  before: string[],
  after: string[],
  keyOf?: (line: string) => string,
): Hunk[] {
  const parts =
    diffArrays(before, keyOf ? after.map(keyOf) : after, { maxEditLength: MOST_CHANGED_LINES }) ?? [];
  const kept = (lines: string[]): string[] =>
    lines.slice(0, HUNK_LINES).map((line) => clip(line, LINE_LENGTH));
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  let at = 0;
  for (const { added, removed, value, count } of parts) {
    if (!added && !removed) {
      if (open) [open.next] = kept(after.slice(at, at + 1));
      open = undefined;
    } else if (!open) {
      open = { path, removed: [], added: [] };
      hunks.push(open);
    }
    if (open && added) open.added = kept(after.slice(at, at + count));
    if (open && removed && !keyOf) open.removed = kept(value);
    if (!removed) at += count;
  }
  return hunks.filter(({ added, removed }) => added.length + removed.length > 0);
}
