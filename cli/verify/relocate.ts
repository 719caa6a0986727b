import { basename, extname } from 'node:path';
import type { Citation } from '../../domain/memory/memory.js';
import { tally } from '../../domain/tally.js';
import { linesAt, OUR_HASH, placeOf, refOf, windowHashes } from '../checkout/citations.js';

/**
 * Where citations that vanished from their files stand now. Text is looked for in files of the same type, and a whole
 * file by its name. Only a single match counts, since a line that stands in many files has not moved to any of them.
 */
export function relocate(root: string, files: string[], vanished: Citation[]): Map<Citation, string> {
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
