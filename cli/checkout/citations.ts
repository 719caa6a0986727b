// Hooks load this on every tool call, so it loads no library and starts no process.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { decodeText } from '../../adapters/decode-text.js';
import type { Citation } from '../../domain/memory/memory.js';

/**
 * - `valid`: the text is where the citation says, or the cited file is there.
 * - `moved`: the text is elsewhere in its file, at `ref`.
 * - `vanished`: the text, or the file, is gone.
 * - `unchecked`: the working tree cannot tell, as for an issue, or a line with no hash of ours.
 */
export interface CitationCheck {
  state: 'valid' | 'moved' | 'vanished' | 'unchecked';
  ref: string;
}

interface Place {
  path: string;
  /** From 1. Absent where the whole file is cited. */
  line?: number;
  count: number;
}

export const OUR_HASH = /^sha256:[\da-f]{16}$/;
const LARGEST_FILE = 2 * 1024 * 1024;

/** Reads `path`, `path:12` and `path:12-14`. */
export function placeOf(ref: string): Place {
  const [, path = ref, from, to = from] = /^(.+?):(\d+)(?:-(\d+))?$/s.exec(ref) ?? [];
  return {
    path,
    line: from ? Number(from) : undefined,
    count: Math.max(1, Number(to) - Number(from) + 1 || 1),
  };
}

export function refOf(path: string, line: number, count: number): string {
  return count > 1 ? `${path}:${line}-${line + count - 1}` : `${path}:${line}`;
}

/** Cites `count` of a file's lines, from the one numbered `line`. */
export function citeLines(path: string, lines: string[], line: number, count = 1): Citation {
  return {
    type: 'file',
    ref: refOf(path, line, count),
    hash: hashLines(lines.slice(line - 1, line - 1 + count)),
  };
}

/** Formatting is not a change: spaces, line ends and a closing comma do not count. */
function hashLines(lines: string[]): string {
  const text = lines.map((line) => line.replace(/\s+/g, '').replace(/,$/, '')).join('\n');
  return `sha256:${createHash('sha256').update(text.normalize('NFC')).digest('hex').slice(0, 16)}`;
}

/** Is the cited text still in its file, moved or not? */
export function checkCitation(root: string, citation: Citation): CitationCheck {
  const { type, ref, hash = '' } = citation;
  const { path, line, count } = placeOf(ref);
  if (type !== 'file' || !isInside(root, path)) return { state: 'unchecked', ref };
  const exists = existsSync(resolve(root, path));
  if (line === undefined || !OUR_HASH.test(hash)) {
    if (exists) return { state: line === undefined ? 'valid' : 'unchecked', ref };
    // Free text such as "the team's wiki" is taken for a file's name too, and never was one.
    return { state: line !== undefined || /^\S*[./]\S*$/.test(path) ? 'vanished' : 'unchecked', ref };
  }

  const own = linesAt(root, path);
  if (exists && !own) return { state: 'unchecked', ref };
  if (own && citeLines(path, own, line, count).hash === hash) return { state: 'valid', ref };
  const index = own ? windowHashes(own, count).indexOf(hash) : -1;
  return index < 0 ? { state: 'vanished', ref } : { state: 'moved', ref: refOf(path, index + 1, count) };
}

/** For each line, the hash of the `count` lines that start there. */
export function windowHashes(lines: string[], count: number): string[] {
  return lines.map((_, index) => hashLines(lines.slice(index, index + count)));
}

/** A memory has lost its source when it cites files, and all that it cites there has vanished. */
export function hasLostSource(root: string, citations: Citation[]): boolean {
  const files = citations.filter(({ type }) => type === 'file');
  return files.length > 0 && files.every((citation) => checkCitation(root, citation).state === 'vanished');
}

/** The lines of a file in the working tree, unless it is missing, huge, or a link that leads out of the tree. */
export function linesAt(root: string, path: string): string[] | undefined {
  try {
    const file = realpathSync(resolve(root, path));
    const stats = statSync(file);
    if (!isInside(realpathSync(root), file) || !stats.isFile() || stats.size > LARGEST_FILE) return undefined;
    return decodeText(readFileSync(file)).split(/\r\n|\r|\n/);
  } catch {
    return undefined;
  }
}

function isInside(root: string, path: string): boolean {
  const way = relative(root, resolve(root, path));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
