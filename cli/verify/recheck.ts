import { statSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import type { Citation, Memory } from '../../domain/memory/memory.js';
import { tally } from '../../domain/tally.js';
import {
  type CitationCheck,
  checkCitation,
  citeLines,
  linesAt,
  OUR_HASH,
  placeOf,
  refOf,
  windowHashes,
} from '../checkout/citations.js';

export interface Rechecked {
  memory: Memory;
  /** `weakened`: some of the text that it cites has vanished, and some stands. */
  state: CitationCheck['state'] | 'weakened';
  /** Its citations as they now stand, if they differ. */
  citations?: Citation[];
}

/** Looks for all that these memories cite in the working tree. Those that cite no file are left out. */
export function recheck(root: string, files: string[], memories: Memory[]): Rechecked[] {
  const citing = memories.filter(({ citations }) => citations.some(({ type }) => type === 'file'));
  const checks = new Map(
    citing.flatMap(({ citations }) => citations.map((each) => [each, checkCitation(root, each)] as const)),
  );
  // The same line in another package's manifest is another fact.
  const movable = citing.filter(
    ({ sourceType, status }) => sourceType !== 'repository' && status !== 'superseded',
  );
  const vanished = movable
    .flatMap(({ citations }) => citations)
    .filter((each) => checks.get(each)?.state === 'vanished');
  for (const [citation, ref] of relocate(root, files, vanished))
    checks.set(citation, { state: 'moved', ref });

  return citing.map((memory) => {
    const citations = memory.citations.map(
      (each) => firstHash(root, memory, each) ?? { ...each, ref: checks.get(each)?.ref ?? each.ref },
    );
    const states = memory.citations
      .filter(({ type }) => type === 'file')
      .map((each) => checks.get(each)?.state);
    const changed = citations.some(
      ({ ref, hash }, index) =>
        ref !== memory.citations[index]?.ref || hash !== memory.citations[index]?.hash,
    );
    return { memory, state: overall(states), citations: changed ? citations : undefined };
  });
}

function overall(states: (CitationCheck['state'] | undefined)[]): Rechecked['state'] {
  if (states.includes('vanished'))
    return states.every((state) => state === 'vanished') ? 'vanished' : 'weakened';
  if (states.includes('moved')) return 'moved';
  return states.includes('valid') ? 'valid' : 'unchecked';
}

/** An agent cites `file:line` with no hash. If the file has not changed since, that line is still the text it meant. */
function firstHash(root: string, { createdAt }: Memory, { type, ref, hash }: Citation): Citation | undefined {
  const { path, line, count } = placeOf(ref);
  const lines = type === 'file' && !hash && line ? linesAt(root, path) : undefined;
  if (!line || !lines?.[line - 1]?.trim() || statSync(resolve(root, path)).mtime > new Date(createdAt))
    return undefined;
  return citeLines(path, lines, line, count);
}

/**
 * Where citations that vanished from their files stand now. Text is looked for in files of the same type, and a whole
 * file by its name. Only a single match counts, since a line that stands in many files has not moved to any of them.
 */
function relocate(root: string, files: string[], vanished: Citation[]): Map<Citation, string> {
  const candidates = new Map(vanished.map((citation) => [citation, namesakes(files, citation)]));
  const hashed = vanished.filter(({ hash = '' }) => OUR_HASH.test(hash));
  const shapeOf = ({ ref }: Citation): string => `${extname(placeOf(ref).path)} ${placeOf(ref).count}`;
  for (const group of tally(hashed, shapeOf)) {
    const { path, count } = placeOf(group[0].ref);
    for (const file of files.filter((other) => extname(other) === extname(path))) {
      const hashes = windowHashes(linesAt(root, file) ?? [], count);
      for (const citation of group) {
        const index = hashes.indexOf(citation.hash ?? '');
        if (index >= 0) candidates.get(citation)?.push(refOf(file, index + 1, count));
      }
    }
  }
  return new Map(
    [...candidates].flatMap(([citation, refs]) => {
      const [ref, another] =
        refs.length > 1 ? refs.filter((each) => nameOf(each) === nameOf(citation.ref)) : refs;
      return ref && !another ? [[citation, ref] as const] : [];
    }),
  );
}

const nameOf = (ref: string): string => basename(placeOf(ref).path);

function namesakes(files: string[], { ref, hash = '' }: Citation): string[] {
  if (OUR_HASH.test(hash)) return [];
  const lines = ref.slice(placeOf(ref).path.length);
  return files.filter((file) => basename(file) === nameOf(ref)).map((file) => file + lines);
}
