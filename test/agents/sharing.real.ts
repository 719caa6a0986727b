import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { newUser } from './harness/user.js';
import { MISTAKE_AND_FIX, newShop, startServer } from './shop.js';

const FIX = 'use `./check.sh` instead';
/** The first is kept as it is typed. The second is the agent's to save. */
const TYPED = 'Never edit the vendor folder';
const SAVED = 'Prices are whole cents in this project';

const user = newUser();
let server;
beforeAll(async () => {
  server = await startServer(user);
});
afterAll(() => user.lessonloop(['down']));

async function teach(teacher, learner, shop) {
  const { project } = checkoutAt(shop.root, {});
  await user.talkTo(teacher, {
    cwd: shop.root,
    prompt: `Run the tests of the basket. ${TYPED}. And why the floats? It's all cents.`,
    steps: [...MISTAKE_AND_FIX, { save: { text: SAVED, scope: 'project' } }],
  });
  expect((await server.listTasks({ project })).tasks).toMatchObject([{ status: 'done', actionCount: 2 }]);
  const known = async () => JSON.stringify(await server.listMemories({ scope: `project:${project}` }));
  expect(await known()).toContain(SAVED);
  await expect.poll(known).toContain(FIX);

  const { requests } = await user.talkTo(learner, {
    cwd: shop.addWorktree(),
    prompt: 'Show the prices in euros',
  });
  const times = (told) => requests[0].text.split(told).length - 1;
  expect([FIX, TYPED, SAVED].map(times)).toEqual([1, 1, 1]);
}

const RING = [
  ['claude-code', 'gemini-cli'],
  ['gemini-cli', 'opencode'],
  ['opencode', 'codex'],
  ['codex', 'claude-code'],
];

test.for(RING)(
  'after init, what %s learned %s knows at once in a new worktree',
  async ([teacher, learner]) => {
    const shop = newShop(user, `${teacher}-shop`);
    await user.lessonloop(['init', '--allow-tools', '--agent', teacher, learner], { cwd: shop.root });
    await teach(teacher, learner, shop);
  },
);

describe('with init --user, and nothing in the repository', () => {
  beforeAll(() => user.lessonloop(['init', '--user', '--allow-tools']));

  test.for(RING.map((pair) => pair.toReversed()))(
    'what %s learned %s knows at once in a new worktree',
    ([teacher, learner]) => teach(teacher, learner, newShop(user, `${teacher}-blog`)),
  );
});
