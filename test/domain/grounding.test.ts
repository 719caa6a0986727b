import { expect, test } from 'vitest';
import { groundedRemark } from '../../domain/logs/wording.js';
import { digestReadme } from '../../domain/projects/digest.js';
import { groundedDigest } from '../../domain/projects/model-digest.js';
import { groundedRule } from '../../domain/rules/model-rule.js';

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
  expect(groundedRule({ rule }, 'Help with a booking', remark)).toBe(kept ? rule : undefined);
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
