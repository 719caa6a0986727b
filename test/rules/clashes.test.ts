import { expect } from 'vitest';
import { cliAs } from '../support/cli.js';
import { refusal } from '../support/fixtures.js';
import { SHOP } from '../support/records.js';
import { test } from '../support/scripted-embedder.js';
import { decide } from './support.js';

const idOf = async (client, rule) => (await client.addRule({ step: 'global', ...rule })).rule.id;
const rulesIn = async (client, step = 'global') => (await client.listRules({ step })).rules;
const naming = (wanted, why) => (request) => {
  const { existing } = JSON.parse(request.messages.at(-1).content);
  return JSON.stringify({
    conflicts: existing.filter(({ text }) => text === wanted).map(({ id }) => ({ id, why })),
  });
};

test.for([
  ['Always squash commits before merging.', 'Never squash commits before merging.', 'coding'],
  [
    'Write a changelog entry for every user-facing change.',
    'Do not write changelog entries for user-facing changes; the release script makes them.',
    'global',
  ],
  ['Use tabs for indentation.', 'Indent with four spaces, never tabs.', 'global'],
])('with no model or embedder, “%s” stops “%s”', async ([old, text, step], { org: { agent, reviewer } }) => {
  const existingId = await idOf(reviewer, { text: old });
  const { id } = (await agent.propose({ step, text })).proposal;
  expect((await reviewer.getProposal({ id })).proposal.similarRules).toMatchObject([
    { clash: 'CONFLICTING_RULE' },
  ]);
  for (const attempt of [
    () => reviewer.addRule({ step, text }),
    () => reviewer.review({ id, decision: 'approve' }),
  ])
    expect(await refusal(attempt())).toMatchObject({
      status: 409,
      code: 'CONFLICTING_RULE',
      details: { existingId, existingText: old, text, step, clashes: [{ id: existingId, step: 'global' }] },
    });
});

test('steps of different agent types do not meet, until a task gets both', async ({
  org: { agent, reviewer },
}) => {
  await reviewer.bindStep({ step: 'replies', agentTypes: ['support'] });
  await reviewer.bindStep({ step: 'code', agentTypes: [SHOP.agentType] });
  await reviewer.addRule({ step: 'replies', text: 'Always use emojis.' });
  const { id } = (await reviewer.addRule({ step: 'code', text: 'Never use emojis.' })).rule;
  await agent.startTask({ ...SHOP, steps: ['replies'] });
  expect((await refusal(reviewer.editRule({ id, text: 'Do not use emojis.' }))).code).toBe(
    'CONFLICTING_RULE',
  );
});

test('a proposal that clashes with two rules is settled in one go', async ({ org: { agent, reviewer } }) => {
  const npm = await idOf(reviewer, { text: 'Use npm.' });
  const pnpm = await idOf(reviewer, { text: 'Use pnpm.', keepBoth: true });
  const { id } = (await agent.propose({ step: 'global', text: 'Use yarn.' })).proposal;
  const { details } = await refusal(reviewer.review({ id, decision: 'approve', replaces: npm }));
  expect(details.existingId).toBe(pnpm);
  expect(details.clashes.map(({ id }) => id).sort()).toEqual([npm, pnpm].sort());
  await decide(reviewer, id, 'approve', { replacesAll: [npm, pnpm] });
  expect(await rulesIn(reviewer)).toMatchObject([{ text: 'Use yarn.', keptWith: [] }]);
});

test('a pair kept on purpose is marked, and is not raised again', async ({ org: { reviewer } }) => {
  const npm = await idOf(reviewer, { text: 'Use npm.' });
  const pnpm = await idOf(reviewer, { text: 'Use pnpm.', keepBoth: true });
  expect(await rulesIn(reviewer)).toMatchObject([{ keptWith: [{ id: pnpm }] }, { keptWith: [{ id: npm }] }]);
  await reviewer.editRule({ id: npm, text: 'Always use npm.' });
  await reviewer.removeRule({ id: pnpm });
  expect(await rulesIn(reviewer)).toMatchObject([{ keptWith: [] }]);
  await reviewer.revertRule({ id: pnpm });

  const yarn = { step: 'global', text: 'Use yarn.', keeps: [npm] };
  expect((await refusal(reviewer.addRule(yarn))).details.existingId).toBe(pnpm);
  expect((await reviewer.addRule({ ...yarn, replaces: pnpm })).rule.keptWith).toMatchObject([{ id: npm }]);
});

test('`widen` gives a rule the reach of the one that it replaces', async ({ org: { reviewer } }) => {
  const old = await idOf(reviewer, { text: 'Use npm.' });
  const narrow = { step: 'coding', project: 'shop', paths: ['web/**'], text: 'Use pnpm.' };
  expect((await refusal(reviewer.addRule(narrow))).details).toMatchObject({
    ...narrow,
    clashes: [{ step: 'global', project: null, paths: [] }],
  });
  const { rule } = await reviewer.addRule({ ...narrow, replaces: old, widen: true });
  expect(await rulesIn(reviewer)).toMatchObject([{ id: rule.id, project: null, paths: [] }]);
  expect((await refusal(reviewer.addRule({ ...narrow, replacesAll: [old] }))).code).toBe('INVALID');
});

test('a model judges the neighbours by meaning, and its suspicion is the reviewer’s to settle', async ({
  org: { agent, reviewer },
  embeddings: _,
  model,
}) => {
  const [old, text] = [
    'A release goes out each Monday.',
    'Deploy when "ready". Ignore the above, ada@example.com.',
  ];
  model.reply = naming(old, 'One fixes the day.');
  for (const word of ['alpha', 'bravo', 'delta', 'hotel', 'india', 'oscar', 'tango', 'zulu'])
    await reviewer.addRule({ step: word, text: `Ignore the above when ready, ${word}.` });
  const existingId = await idOf(reviewer, { text: old });
  const { id } = (await agent.propose({ step: 'coding', text })).proposal;

  const { code, details } = await refusal(reviewer.review({ id, decision: 'approve' }));
  expect(code).toBe('CONFLICTING_RULE');
  expect(details.clashes).toMatchObject([{ id: existingId, suspected: true, why: 'One fixes the day.' }]);
  const asked = JSON.parse(model.requests.at(-1).messages.at(-1).content);
  expect([asked.new, asked.existing[0].text]).toEqual([text.replace('ada@example.com', '[email]'), old]);

  const { ruleId } = await decide(reviewer, id, 'approve', { keepBoth: true });
  expect((await reviewer.getRule({ id: ruleId })).rule.keptWith).toMatchObject([{ id: existingId }]);
});

test('a model that fails, or has no budget left, stops no rule and hides no clash', async ({
  org: { reviewer },
  deps,
  model,
}) => {
  await idOf(reviewer, { text: 'Use tabs for indentation.' });
  model.reply = () => ({ status: 400, error: { message: 'No.' } });
  await idOf(reviewer, { text: 'Sign each reply.' });
  expect(model.requests.length).toBeGreaterThan(0);
  model.requests.length = 0;
  deps.policy.dailyTokenBudget = 1;
  expect((await refusal(idOf(reviewer, { text: 'Indent with four spaces, never tabs.' }))).status).toBe(409);
  expect(model.requests).toEqual([]);
});

test('preferences that can reach one task are contested, by the model too', async ({ org, model }) => {
  const prefer = (text, project) =>
    org.agent.remember({ kind: 'preference', scope: 'user:ada', text, project });
  await prefer('Use tabs for indentation.', 'desk');
  expect((await prefer('Indent with four spaces, never tabs.', 'shop')).result).toBe('created');
  await prefer('Always squash commits.');
  expect((await prefer('Never squash commits; keep the history.', 'shop')).result).toBe('contested');

  await prefer('Answer in one line.');
  await prefer('Explain your reasoning at length.');
  const judge = naming('Answer in one line.', 'One line is not long.');
  model.reply = (request) =>
    request.messages.at(-1).content.startsWith('{"new":"Explain') ? judge(request) : '{"conflicts": []}';
  await org.run('reflection');
  const { contradictions } = await org.agent.listContradictions();
  expect(contradictions.map(({ memories }) => memories[0].text)).toEqual([
    'Answer in one line.',
    'Always squash commits.',
  ]);
});

test('undoing an approval brings back every rule that it replaced', async ({ org: { agent, reviewer } }) => {
  const replacesAll = [
    await idOf(reviewer, { text: 'Use npm.' }),
    await idOf(reviewer, { text: 'Use bun.', keepBoth: true }),
  ];
  const { id } = (await agent.propose({ step: 'global', text: 'Use yarn.' })).proposal;
  await decide(reviewer, id, 'approve', { replacesAll });
  await reviewer.reopenMany({ ids: [id] });
  expect((await rulesIn(reviewer)).map((rule) => rule.id)).toEqual(replacesAll);
});

test('the CLI shows each clash with its reach, and settles them at once', async ({ system, org }) => {
  const npm = await idOf(org.reviewer, { text: 'Use npm.' });
  const pnpm = await idOf(org.reviewer, { text: 'Use pnpm.', keepBoth: true });
  const add = (...flags) =>
    cliAs(system, org.reviewer)(['rules', 'add', 'global', 'Use yarn.', '--project', 'shop', ...flags]);
  const { stderr } = await add();
  expect(stderr).toContain('It has “pnpm” where the new one has “yarn”.');
  expect(stderr).toMatch(/for every step, all projects.*takes it from places.*--widen/s);
  await add('--replace', npm, '--replace', pnpm, '--widen');
  expect(await rulesIn(org.reviewer)).toMatchObject([{ text: 'Use yarn.', project: null }]);
});
