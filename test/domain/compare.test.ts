import { expect, test } from 'vitest';
import { sha256 } from '../../adapters/crypto.js';
import { writtenPairs } from '../../bench/written-pairs.js';
import { compareReadings, compareStatements, lookupKeys } from '../../domain/language/compare.js';
import { maskReading, readStatement } from '../../domain/language/reading.js';
import { CONTRADICTING, DIFFERENT, SAME } from '../support/statements.js';

const labelled = Object.entries({ same: SAME, contradicts: CONTRADICTING, different: DIFFERENT }).flatMap(
  ([label, pairs]) => pairs.map(([a, b]) => [a, b, label]),
);

test.each(labelled)('“%s” and “%s”: %s', (a, b, label) => {
  expect([compareStatements(a, b), compareStatements(b, a)]).toEqual([label, label]);
});

test('of the written pairs, none that differs is merged, and three of four rewordings are', () => {
  const merged = (pairs) => pairs.filter(({ texts }) => compareStatements(...texts) === 'same');
  expect(merged(writtenPairs('different'))).toEqual([]);
  const rewordings = writtenPairs('rewordings');
  expect(merged(rewordings).length / rewordings.length).toBeGreaterThanOrEqual(0.75);
});

test('statements that are related share a lookup key', () => {
  const apart = [...SAME, ...CONTRADICTING].filter(([a, b]) => {
    return !lookupKeys(readStatement(a)).some((key) => lookupKeys(readStatement(b)).includes(key));
  });
  expect(apart).toEqual([]);
});

test('hashed readings are the same exactly when their texts are', () => {
  const masked = (text) => maskReading(readStatement(text), sha256);
  // Hashes cannot show that two words differ in a final `e`, so a tombstone bars both.
  const comparable = labelled.filter(([, b]) => !b.includes('locale'));
  const disagreeing = comparable.filter(
    ([a, b]) =>
      (compareReadings(masked(a), masked(b)) === 'same') !==
      (compareReadings(readStatement(a), readStatement(b)) === 'same'),
  );
  expect(disagreeing).toEqual([]);
});

test('a long text is the same only word for word', () => {
  const page = (port) => `${'Check the logs and restart the worker. '.repeat(500)}Use port ${port}.`;
  expect(compareStatements(page(80), page(80).replaceAll('the ', ''))).toBe('same');
  expect(compareStatements(page(80), page(81))).toBe('different');
});
