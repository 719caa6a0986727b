import { expect } from 'vitest';
import { test } from '../support/fixtures.js';
import { failed, pnpmTask, ran, record, times } from '../support/records.js';

const WORDED = 'This project has no `yarn`: run the tests with `pnpm test`.';
const answer = (more) =>
  JSON.stringify({ lessons: [{ text: WORDED, evidence: ['E1', 'E2'], general: false, ...more }] });
const twoTasks = () => times(2, () => pnpmTask());
const healthOf = async ({ agent }) => (await agent.getHealth()).health;

test.for([
  ['plain', answer()],
  ['fenced', `Here you are:\n\`\`\`json\n${answer()}\n\`\`\``],
  ['prefixed with thinking', `<think>Perhaps {this}?</think>\n${answer()}`],
])('a model rewords a lesson when its answer is %s', async ([, content], { org, model }) => {
  model.reply = () => content;
  expect(await org.learnFrom(twoTasks())).toMatchObject([
    { text: WORDED, sourceType: 'model', scope: 'project:shop' },
  ]);
  await org.run('reflection');
  expect(model.requests).toHaveLength(1);
});

test.for([
  ['empty', { content: '' }, 'empty answer'],
  ['cut off', { content: answer().slice(0, 40), finishReason: 'length' }, 'cut off'],
])(
  'an answer that is %s fails visibly after three tries, and the lesson stands',
  async ([, reply, why], { org, model }) => {
    model.reply = () => reply;
    expect(await org.learnFrom(twoTasks())).toMatchObject([{ sourceType: 'reflection' }]);
    expect(model.requests).toHaveLength(3);
    const { diagnoses, lastRuns } = await healthOf(org);
    expect(diagnoses).toMatchObject([{ part: 'model', message: expect.stringContaining(why) }]);
    expect(lastRuns[0].error).toContain(why);
  },
);

test.for([
  ['cites evidence that it was not shown', { evidence: ['E9'] }],
  ['cites nothing', { evidence: [] }],
  ['invents a command', { text: 'This project has no `yarn`: run `bazel query` instead.' }],
])('a lesson that %s is dropped', async ([, flaw], { org, model }) => {
  model.reply = () => answer(flaw);
  expect(await org.learnFrom(twoTasks())).toMatchObject([{ sourceType: 'reflection' }]);
  expect((await healthOf(org)).lastRuns[0].counts).toMatchObject({ dropped: 1 });
});

test('a model cannot send a lesson about what is installed to the agent type', async ({ org, model }) => {
  model.reply = () => answer({ general: true });
  expect(await org.learnFrom(twoTasks())).toMatchObject([{ text: WORDED, scope: 'project:shop' }]);
});

test('while the model answers 400 the input is kept, health says so, and it catches up later', async ({
  org,
  model,
}) => {
  model.reply = () => ({ status: 400, error: { message: 'Bad request', type: 'invalid_request_error' } });
  const withNul = () => record([failed('yarn test', 'sh: 1: yarn: not\0 found'), ran('pnpm test')]);
  expect(await org.learnFrom(times(2, withNul))).toMatchObject([{ sourceType: 'reflection' }]);
  expect(model.requests).toHaveLength(1);
  expect(await healthOf(org)).toMatchObject({
    pending: { distillation: 2 },
    diagnoses: [{ message: expect.stringContaining('400') }],
  });

  model.reply = () => answer();
  expect(await org.learnFrom([])).toMatchObject([{ text: WORDED }]);
  expect(await healthOf(org)).toMatchObject({ pending: { distillation: 0 }, diagnoses: [] });
});

test('5 MB of output is clipped, and a failing model stops at the budget across retries and restarts', async ({
  system,
  deps,
  org,
  model,
}) => {
  deps.policy.dailyTokenBudget = 50_000;
  await deps.db.queries.modelSpend.create({
    data: { day: deps.now().toISOString().slice(0, 10), tokens: 41_000, calls: 0 },
  });
  model.reply = () => ({ content: 'not JSON', tokens: 1_500 });
  const flood = record([
    failed('yarn test', `${'building…\n'.repeat(450_000)}sh: 1: yarn: not found`),
    ran('pnpm test'),
  ]);
  expect(await org.learnFrom([flood, pnpmTask()])).toMatchObject([{ taskCount: 2 }]);
  await system.withoutWorker(async () => {});
  for (let runs = 0; runs < 3; runs++) await org.run('reflection');

  expect(model.requests).toHaveLength(5);
  expect(JSON.stringify(model.requests[0]).length).toBeLessThan(4_000);
  expect(await healthOf(org)).toMatchObject({
    model: { tokensToday: 48_500 },
    diagnoses: [{ message: expect.stringContaining('budget') }],
  });
});

test('a secret reaches no model', async ({ org, model }) => {
  const secret = `ghp_${'Zx9Qw8'.repeat(6)}`;
  await org.learnFrom(
    times(2, () =>
      record([
        failed('gh pr list', `error: bad credentials ${secret}`),
        ran(`GH_TOKEN=${secret} gh pr list`),
      ]),
    ),
  );
  expect(JSON.stringify(model.requests)).toContain('bad credentials');
  expect(JSON.stringify(model.requests)).not.toContain(secret);
});
