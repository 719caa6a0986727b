// Runs only where LESSONLOOP_TEST_MODEL_URL names a server. What it asserts holds for a model of any strength.
import { expect } from 'vitest';
import { openChatModel } from '../../adapters/chat-model.js';
import { runToEnd } from '../../cli/run-playbook.js';
import { test as base } from '../support/fixtures.js';
import { diskErrors, steady } from '../support/logs.js';
import { pnpmTask, SHOP, times } from '../support/records.js';

const { LESSONLOOP_TEST_MODEL: name = 'default', LESSONLOOP_TEST_MODEL_URL: baseUrl } = process.env;
const SLOW = { timeout: 900_000 };

const test = base.extend({
  /** Runs a playbook with the real model, which must have answered it in the form that was asked for. */
  async runWithModel({ deps, org }, use) {
    const model = openChatModel({ name, baseUrl, apiKey: process.env.OPENAI_API_KEY, context: 4_096 });
    const answers = [];
    const kept = (reply) => answers.push(reply.answer) && reply;
    deps.model = { ...model, ask: (...args) => model.ask(...args).then(kept) };
    await use(async (playbook) => {
      const run = await runToEnd(org.reviewer, playbook);
      console.log(`${name} wrote`, JSON.stringify(answers));
      expect(answers, run.error).not.toEqual([]);
    });
  },
});

test('the lesson still names the error and its fix', SLOW, async ({ org, runWithModel }) => {
  await org.agent.importTasks({ tasks: times(2, () => pnpmTask()) });
  await runWithModel('reflection');
  expect((await org.agent.listMemories()).memories).toMatchObject([
    { scope: 'project:shop', text: expect.stringMatching(/^(?=.*yarn)(?=.*pnpm)/) },
  ]);
});

test('each complaint becomes its own proposal, and praise none', SLOW, async ({ org, runWithModel }) => {
  for (const [verdict, text] of [
    ['rejected', 'It offered a refund'],
    ['rejected', 'It forgot to mention the cancellation fee'],
    ['approved', 'Great work, thanks for the quick answer!'],
  ]) {
    const { id } = (await org.agent.startTask(SHOP)).task;
    await org.reviewer.giveFeedback({ id, verdict, text });
  }
  await runWithModel('reflection');
  expect((await org.agent.listProposals()).proposals.map(({ text }) => text).sort()).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/(?:avoid|not|n't|never).*refund/i),
      expect.stringMatching(/fee/),
    ]),
  );
  expect((await org.agent.listProposals()).proposals).toHaveLength(2);
});

test('a summary gains no concern or plan that its README lacks', SLOW, async ({ org, runWithModel }) => {
  const text =
    '# Shop\n\nA web shop that sells tea by the gram.\n\n## Features\n\n- Quick checkout\n- Gift cards\n';
  await org.agent.putReadme({ id: 'shop', text });
  await runWithModel('project-summaries');
  const { summary } = (await org.reviewer.getProject({ id: 'shop' })).project;
  expect(summary.text).toMatch(/tea/);
  expect(summary.text).not.toMatch(/(?:state|concerns|work)\W+.*(?:checkout|gift|tea)/i);
});

test('a finding keeps its numbers, and gains none', SLOW, async ({ org, runWithModel }) => {
  await org.agent.sendLogs({ source: 'app', records: [...steady(300), ...diskErrors(20, 280)] });
  await runWithModel('log-analysis');
  const { memories } = await org.reviewer.listMemories({ scope: 'orchestrator', text: 'disk is full' });
  expect(memories).toMatchObject([{ text: expect.stringMatching(/20 times .* baseline\.\D*$/) }]);
});
