import { expect, test } from 'vitest';
import { sha256 } from '../../adapters/crypto.js';
import { dictionary } from '../../adapters/dictionary.js';
import { compareReadings, compareStatements, lookupKeys } from '../../domain/memory/compare.js';
import { maskReading, readStatement } from '../../domain/memory/statement/reading.js';
import { CONTRADICTING, DIFFERENT, SAME } from '../support/statements.js';

const read = (text) => readStatement(text, dictionary);
const labelled = Object.entries({ same: SAME, contradicts: CONTRADICTING, different: DIFFERENT }).flatMap(
  ([label, pairs]) => pairs.map(([a, b]) => [a, b, label]),
);

test.each(labelled)('“%s” and “%s”: %s', (a, b, label) => {
  expect([compareStatements(a, b, dictionary), compareStatements(b, a, dictionary)]).toEqual([label, label]);
});

test('statements that are related share a lookup key', () => {
  const apart = [...SAME, ...CONTRADICTING].filter(([a, b]) => {
    return !lookupKeys(read(a)).some((key) => lookupKeys(read(b)).includes(key));
  });
  expect(apart).toEqual([]);
});

test('hashed readings are the same exactly when their texts are', () => {
  const masked = (text) => maskReading(read(text), sha256);
  const disagreeing = labelled.filter(
    ([a, b]) =>
      (compareReadings(masked(a), masked(b)) === 'same') !== (compareReadings(read(a), read(b)) === 'same'),
  );
  expect(disagreeing).toEqual([]);
});

test('a long text is the same only word for word', () => {
  const page = (port) => `${'Check the logs and restart the worker. '.repeat(500)}Use port ${port}.`;
  expect(compareStatements(page(80), page(80).replaceAll('the ', ''))).toBe('same');
  expect(compareStatements(page(80), page(81))).toBe('different');
});
