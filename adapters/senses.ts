// 0.1.0's tombstones also bar a statement with one word swapped for a synonym in Princeton's WordNet. Nothing else
// needs that dictionary, so the build keeps only what their reader asks of it, and it is read only for them.
import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import type { Sense } from '../domain/memory/tombstone/reader.js';
import { packagePath } from './package-path.js';

let index: string | undefined;

/** The index has a line for each word, with the id, rank and uses of each sense: `kid 1:09937051,1,53 …`. */
export function sensesOf(lemma: string): Sense[] {
  index ??= brotliDecompressSync(readFileSync(packagePath('dist/wordnet/senses.br'))).toString('latin1');
  const start = index.indexOf(`\n${lemma} `) + 1;
  if (start === 0) return [];
  const [, ...senses] = index.slice(start, index.indexOf('\n', start)).split(' ');
  return senses.map((sense) => {
    const [id = '', rank, uses] = sense.split(',');
    return { id, rank: Number(rank), uses: Number(uses) };
  });
}
