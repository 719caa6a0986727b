import { expect } from 'vitest';
import { test } from '../support/fixtures.js';
import { decide } from './support.js';

const PAIRS = [
  [
    'Always ask for approval before deploying to the staging cluster.',
    'Always ask for approval before deploying to the production cluster.',
  ],
  ['Write commit messages in the present tense.', 'Write commit messages in the past tense.'],
  ['Never log passwords in production code.', 'Never log passwords or tokens in production code.'],
  ['Never push to main.', 'Never force push to main.'],
];
const step = 'global';

test.for(PAIRS)('beside “%s”, “%s” reaches a reviewer', async ([old, text], { org: { agent, reviewer } }) => {
  const { rule } = await reviewer.addRule({ step, text: old });
  const { id } = (await agent.propose({ step, text })).proposal;
  expect((await reviewer.getQueue()).proposals).toMatchObject([{ id, similarRules: [{ id: rule.id }] }]);
  expect((await decide(reviewer, id, 'approve', { keepBoth: true })).status).toBe('approved');
  expect((await reviewer.listRules({ step })).rules).toMatchObject([{ text: old }, { text }]);
});

test('rejecting one of a pair does not reject the other', async ({ org: { agent, reviewer } }) => {
  for (const [rejected, text] of PAIRS) {
    await decide(reviewer, (await agent.propose({ step, text: rejected })).proposal.id, 'reject');
    expect((await agent.propose({ step, text })).proposal).toMatchObject({ text, status: 'pending' });
  }
});

test('an import keeps both of a pair', async ({ org: { reviewer } }) => {
  const texts = PAIRS.flat();
  await reviewer.importRules({ rules: texts.map((text, i) => ({ step, text, at: `AGENTS.md:${i + 1}` })) });
  expect((await reviewer.getQueue()).proposals.map(({ text }) => text)).toEqual(texts);
});
