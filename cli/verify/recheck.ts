import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Citation, Memory } from '../../domain/memory/memory.js';
import { type CitationCheck, checkCitation, citeLines, linesAt, placeOf } from '../checkout/citations.js';
import { relocate } from './relocate.js';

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
