import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeEdits } from '../../domain/text/merge-edits.js';

test.for([
  ['We sell tea online.', 'We sell green tea online.', 'We sell tea abroad.', 'We sell green tea abroad.'],
  ['# Shop\n\nTea.', '# Tea shop\n\nTea.', '# Shop\n\nTea.\n\nCocoa.', '# Tea shop\n\nTea.\n\nCocoa.'],
  ['Keep it very short', 'Keep it short', 'Always keep it very short', 'Always keep it short'],
  ['We sell tea', 'We sell cocoa', 'We sell cocoa', 'We sell cocoa'],
  ['', '', 'src/**', 'src/**'],
])('edits of different words are joined: %j', ([base, mine, theirs, text]) => {
  expect(mergeEdits(base, mine, theirs)).toEqual({ text, overlaps: false });
});

test.for([
  ['We sell tea here', 'We sell coffee here', 'We sell cocoa here', 'We sell ⟪coffee ⁞ cocoa⟫ here'],
  ['', 'A shop.', 'Our store.', '⟪A shop. ⁞ Our store.⟫'],
])('edits of the same words are both kept, and marked: %j', ([base, mine, theirs, text]) => {
  expect(mergeEdits(base, mine, theirs)).toEqual({ text, overlaps: true });
});

test('a merge loses no word that either side added, and is the one edit where there is only one', () => {
  const text = (...own) =>
    fc.array(fc.constantFrom('a ', 'b ', 'c\n', ' ', ...own)).map((words) => words.join(''));
  const count = (within, word) => within.split(word).length - 1;
  fc.assert(
    fc.property(text(), text('mine '), text('theirs '), (base, mine, theirs) => {
      const merged = mergeEdits(base, mine, theirs).text;
      expect([count(merged, 'mine'), count(merged, 'theirs')]).toEqual([
        count(mine, 'mine'),
        count(theirs, 'theirs'),
      ]);
      expect([mergeEdits(base, mine, base).text, mergeEdits(base, base, theirs).text]).toEqual([
        mine,
        theirs,
      ]);
    }),
    { seed: 15, numRuns: 300 },
  );
});
