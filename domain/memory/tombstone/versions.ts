// A tombstone holds a reader's output and not the text, so only that same reader can ever match it.
//
// When test/memory/readers.test.ts says that the live reader's output has changed:
// 1. If a release has shipped LIVE_VERSION, copy that release's reader to `reader-N/`, with no import from outside
//    that folder, and add it to `releasedReaders`. A version that was never released needs no copy.
// 2. Raise LIVE_VERSION, and add its fingerprint to the test. The next start then derives the keys of stored memories
//    and proposals again, in services/memory/reread.ts.
//
// A tombstone whose reader is gone still bars its exact wordings, its key and its failure.
import { z } from 'zod';
import { lookupKeys, saysTheSame } from '../../language/compare.js';
import { maskReading, Reading, readStatement } from '../../language/reading.js';
import type { Reader, Sense } from './reader.js';
import { reader1 } from './reader-1/index.js';

export const LIVE_VERSION = 3;

/** The write gate's own reader. New tombstones are made with it. */
export const liveReader: Reader = {
  trace(text, hash) {
    const plain = readStatement(text);
    const reading = maskReading(plain, hash);
    const isSame = (other: Reading): boolean => saysTheSame(reading, other);
    return {
      lookup: lookupKeys(plain).slice(0, 1).map(hash),
      reading,
      isAmong: (readings) => z.array(Reading).parse(readings).some(isSame),
    };
  },
};

/** The readers of earlier releases, by version. */
export function releasedReaders(sensesOf: (lemma: string) => Sense[]): Map<number, Reader> {
  return new Map([[1, reader1(sensesOf)]]);
}
