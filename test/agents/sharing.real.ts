import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { newUser } from './harness/user.js';
import { MISTAKE_AND_FIX, newShop, startServer } from './shop.js';

const CORRECTION = 'Never edit the vendor folder';
const FIX = 'use `./check.sh` instead';
const count = (text, part) => text.split(part).length - 1;

describe('with init in the repository', () => {
  const user = newUser();
  let server;
  beforeAll(async () => {
    server = await startServer(user);
  });
  afterAll(() => user.lessonloop(['down']));

  test.for([
    ['claude-code', 'gemini-cli'],
    ['gemini-cli', 'opencode'],
    ['opencode', 'codex'],
    ['codex', 'claude-code'],
  ])('what %s learned, %s knows at once in a new worktree', async ([teacher, learner]) => {
    const shop = newShop(user, teacher);
    await user.lessonloop(['init', '--agent', teacher, learner], { cwd: shop.root });
    shop.commit({});
    const { project } = checkoutAt(shop.root, {});

    const prompt = `Run the tests of the basket. ${CORRECTION}.`;
    await user.talkTo(teacher, { cwd: shop.root, prompt, steps: MISTAKE_AND_FIX });
    const { tasks } = await server.listTasks({ project });
    expect(tasks).toMatchObject([{ status: 'done', actionCount: 2 }]);
    await expect
      .poll(async () => JSON.stringify(await server.listMemories({ scope: `project:${project}` })))
      .toContain(FIX);

    const { requests } = await user.talkTo(learner, {
      cwd: shop.addWorktree(),
      prompt: 'Add a coupon field',
    });
    expect([FIX, CORRECTION].map((told) => count(requests[0].text, told))).toEqual([1, 1]);
  });
});
