import fc from 'fast-check';
import { test } from 'vitest';
import { clip, clipMiddle } from '../../domain/text/clip.js';

const SEEDED = { seed: 7420, numRuns: 300 };

test('clipping keeps within its limit and never splits a character', () => {
  const property = fc.property(
    fc.string({ unit: 'grapheme', size: 'large' }),
    fc.integer({ min: 20, max: 120 }),
    (text, limit) =>
      [clip(text, limit), clipMiddle(text, limit)].every(
        (clipped) => clipped.length <= limit && clipped.isWellFormed(),
      ),
  );
  fc.assert(property, SEEDED);
});
