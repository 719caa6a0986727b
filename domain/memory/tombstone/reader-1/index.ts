// The statement reader of Lessonloop 0.1.0, less what it needed only to find contradictions. Users' tombstones hold its
// output, so never change this folder, and share no code with it: a change lets forgotten memories return.
import { z } from 'zod';
import type { Reader, Sense } from '../reader.js';
import { isStrong, saysTheSame } from './compare.js';
import { Reading, readStatement } from './reading.js';
import { baseForms } from './words.js';

export function reader1(sensesOf: (lemma: string) => Sense[]): Reader {
  const usualSenses = (word: string): string[] => {
    const senses = /^[a-z]{3,}$/.test(word) ? baseForms(word).flatMap(sensesOf) : [];
    const most = Math.max(...senses.map(({ uses }) => uses));
    return senses
      .filter(({ rank, uses }) => (most === 0 ? rank === 1 : uses >= most * 0.1))
      .map(({ id }) => id);
  };
  return {
    trace(text, hash) {
      const plain = readStatement(text, usualSenses);
      const ids = [...new Set(plain.filter(isStrong).map(({ id }) => id))].sort();
      const lessOne = ids.length > 1 ? ids.map((left) => ids.filter((id) => id !== left)) : [];
      const reading = plain.map((concept) => ({
        ...concept,
        id: hash(concept.id),
        word: hash(concept.word),
        spelling: concept.spelling && hash(concept.spelling),
        senses: concept.senses.map(hash),
      }));
      const isSame = (other: Reading): boolean => saysTheSame(reading, other);
      return {
        lookup: [ids, ...lessOne].map((key) => hash(key.join(' '))),
        reading,
        isAmong: (readings) => z.array(Reading).parse(readings).some(isSame),
      };
    },
  };
}

/** Equal for texts that differ only in case, spacing and marks. Tombstones of every version hold its hash. */
export function exactForm(text: string): string {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[`"'“”‘’]|\*\*/g, '')
    .replace(/[.,;:!。]+(?=\s|$)/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return JSON.stringify([null, plain]);
}
