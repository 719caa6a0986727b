import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { SAVE_REQUEST } from '../../domain/conversations/wording.js';
import { newUser } from './harness/user.js';
import { newShop, startServer } from './shop.js';

const SAVED = 'Do not use the any type in TypeScript';

const user = newUser();
let server;
beforeAll(async () => {
  server = await startServer(user);
});
afterAll(() => user.lessonloop(['down']));

test.for(['claude-code', 'codex'])(
  '%s is asked to save a doubtful instruction, and its save is heard',
  async (agent) => {
    const shop = newShop(user, agent);
    await user.lessonloop(['init', '--allow-tools', '--agent', agent], { cwd: shop.root });
    const { requests } = await user.talkTo(agent, {
      cwd: shop.root,
      prompt: 'dont use any in typescript',
      // MCP servers start lazily, so the first step gives ours time.
      steps: [
        { run: agent === 'codex' ? 'sleep 20' : 'sleep 1' },
        { save: { text: SAVED, kind: 'preference' } },
      ],
    });
    expect(requests[0].text).toContain(SAVE_REQUEST);

    const { project } = checkoutAt(shop.root, {});
    const { memories } = await server.listMemories({ kind: 'preference' });
    const saved = memories.find((memory) => memory.project === project);
    expect(saved).toMatchObject({ text: SAVED });

    // Only a save that the hook has reported is what "that" means.
    const [task] = (await server.listTasks({ project })).tasks;
    const place = { conversation: task.id, project, root: shop.root, at: new Date().toISOString() };
    const { answer } = await server.sendEvents({
      event: { ...place, type: 'prompt', hears: false, statements: [{ type: 'forget' }] },
    });
    expect(answer.notice).toContain(saved.id);
  },
);
