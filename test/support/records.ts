import { randomText } from '../../adapters/crypto.js';

export const ran = (input, output = '') => ({ tool: 'bash', input, ok: true, output });
export const failed = (input, output) => ({ tool: 'bash', input, ok: false, exitCode: 1, output });

export const SHOP = { project: 'shop', agentType: 'coding', title: 'Fix the basket total' };

export const record = (actions, more = {}) => ({
  id: `task-${randomText(8)}`,
  ...SHOP,
  outcome: 'succeeded',
  actions,
  ...more,
});

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const YARN_MISSING = failed('yarn test', '/bin/sh: 1: yarn: not found');

/** A task that finds that this project uses pnpm. */
export const pnpmTask = (more) => record([YARN_MISSING, ran('pnpm test')], more);

export const attempt = (tried, more = {}) => ({
  tried,
  result: 'still fails',
  lesson: 'look elsewhere',
  passed: false,
  ...more,
});
