import fc from 'fast-check';
import { expect, test } from 'vitest';
import { differingWords } from '../../domain/language/differing-words.js';

const marked = (stretches) => stretches.map(({ text, differs }) => (differs ? `[${text}]` : text)).join('');

test.each([
  ['Deploy to the [staging] cluster.', 'Deploy to the [production] cluster.'],
  ['Never log passwords in code.', 'Never log passwords [or tokens] in code.'],
  ['Never  push to main.', 'Never [force] push\nto main.'],
  ['Use `git branch -[d]`.', 'Use `git branch -[D]`.'],
  ['Lint first.', 'Lint first.'],
])('marks the words that differ: %s', (...pair) => {
  const [a, b] = pair.map((text) => text.replace(/[[\]]/g, ''));
  expect(differingWords(a, b).map(marked)).toEqual(pair);
});

test('the stretches give each sentence back exactly', () => {
  const sentence = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '中', ' ', '\n', '.', '😀') });
  const property = fc.property(sentence, sentence, (a, b) => {
    const joined = differingWords(a, b).map((stretches) => stretches.map(({ text }) => text).join(''));
    expect(joined).toEqual([a, b]);
  });
  fc.assert(property, { seed: 1 });
});
