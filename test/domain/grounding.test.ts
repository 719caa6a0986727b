import { expect, test } from 'vitest';
import { groundedRemark } from '../../domain/logs/wording.js';
import { digestReadme } from '../../domain/projects/digest.js';
import { groundedDigest } from '../../domain/projects/model-digest.js';
import { failureEvidence, groundedLessons, journalEvidence } from '../../domain/reflection/distillation.js';
import { agreedFix } from '../../domain/reflection/fix.js';
import { remedy } from '../../domain/reflection/observation.js';
import { groundedRule, repeatedProposal } from '../../domain/rules/model-rule.js';
import { attempt } from '../support/records.js';

function failure(taskId, during, excerpt, subject, remedies) {
  const detail = { cause: 'missing-module', during, excerpt, subject, remedies };
  return failureEvidence(taskId, excerpt, detail, agreedFix([detail]));
}
const EVIDENCE = [
  failure('a', 'python3 -m pytest', 'No module named pytest', 'pytest', [
    remedy('instead', 'bin/test', true),
  ]),
  failure('b', 'book_seat', 'not enough seats on the flight', null, []),
  journalEvidence('c', 'journal:c', 'Fix the total', [
    attempt('Rounded each line'),
    attempt('Summed the cents, then rounded once', { passed: true }),
  ]),
];
const lessonsFrom = (text, ...evidence) =>
  groundedLessons({ lessons: [{ text, evidence, general: false }] }, EVIDENCE, 'shop');

test.for([
  ['E1', '`pytest` is not installed here, so run the tests with `bin/test`.', true],
  ['E1', '`python3 -m pytest` fails with "No module named pytest". Use `bin/test` instead of it.', true],
  ['E2', '`book_seat` can fail when the flight has not enough seats. No fix was seen.', true],
  ['E3', 'Rounding each line breaks the total. Sum the cents, and round once.', true],
  ['E1', 'There is no module named pytest in this project.', false],
  ['E1', 'The pytest module cannot be linked because its base is too big, see `bin/test`.', false],
  ['E1', 'Do not run `bin/test`. Use the pytest module.', false],
  ['E1', 'Run pytest instead of `bin/test`.', false],
  ['E1', 'Always run `bin/test` first, then check it.', false],
  ['E1', 'Install pytest 8.1, and run `bin/test`.', false],
  ['E1', '{"error": "No module named pytest"}, used instead: bin/test', false],
  ['E1', 'Run bin/test for pytest. Run bin/test for pytest. Run bin/test for pytest.', false],
  ['E2', 'When there are not enough seats, book the flight again.', false],
  ['E3', 'To fix the total, round each line.', false],
])('on %s, the lesson %j is kept: %s', ([label, text, kept]) => {
  expect(lessonsFrom(text, label)).toHaveLength(Number(kept));
});

test('a task that met another problem is no source of a lesson', () => {
  expect(lessonsFrom('`pytest` is missing: use `bin/test`.', 'E1', 'E2')).toMatchObject([{ taskIds: ['a'] }]);
});

const complaint = (text) => ({ type: 'feedback', verdict: 'rejected', text });
const REFUND = complaint('It offered a refund');
const PRAISE = { type: 'feedback', verdict: 'approved', text: 'Thanks for the quick rebooking' };

test.for([
  [REFUND, 'Do not offer refunds.', true],
  [complaint('It refunded without a ticket'), 'Always check the ticket before a refund.', true],
  [REFUND, 'Always offer a refund.', false],
  [REFUND, 'It offered a refund', false],
  [REFUND, 'Never keep the customer waiting for the manager to sign a refund.', false],
  [PRAISE, 'Always give thanks for a quick rebooking.', false],
])('from %j, the rule %j is kept: %s', ([remark, rule, kept]) => {
  expect(groundedRule({ rule, repeats: null }, 'Help with a booking', remark)).toBe(kept ? rule : undefined);
});

test('a remark repeats only a proposal that is about it, and points the same way', () => {
  const earlier = ['Never swear.', 'Always offer a refund.', 'Give no refunds.'].map((text) => ({ text }));
  const repeated = (repeats) => repeatedProposal({ rule: null, repeats }, earlier, REFUND);
  expect(['P1', 'P2', 'P3'].map(repeated)).toEqual([undefined, undefined, earlier[2]]);
});

const README = `# Shop

A quick and reliable web shop that sells tea by the gram.

## Features

- Gift cards with low fees

## Notes

Search is slow on large catalogues. We are migrating the till to tablets. It is built with Remix.
`;

test("a model's digest keeps what the README says on each topic", () => {
  const answer = {
    purpose: 'A web shop that sells tea.',
    stack: ['Remix'],
    state: [],
    concerns: ['Slow search on large catalogues'],
    activeWork: ['Migrating the till to tablets'],
  };
  expect(groundedDigest(answer, README)).toEqual(answer);
});

test('a digest of stray and misfiled words changes nothing', () => {
  const answer = {
    stack: ['Gift cards', 'tea', 'Kafka'],
    state: ['web-shop'],
    concerns: ['quick / reliable', 'Search is not slow'],
    activeWork: ['Gift cards'],
  };
  for (const purpose of ['low', 'A quick search of catalogues.'])
    expect(groundedDigest({ ...answer, purpose }, README)).toEqual(digestReadme(README));
});

test.for([
  ['The disk is full, so free some space on it.', true],
  ['The disk is full and it cannot write a block.', false],
  ['The disk is full since hackers mine coins on the cluster at night.', false],
])('the remark %j is kept: %s', ([remark, kept]) => {
  const facts = 'New error in app: `Cannot write block <*>: disk is full` was logged 20 times.';
  expect(groundedRemark(remark, facts)).toBe(kept ? remark : undefined);
});
