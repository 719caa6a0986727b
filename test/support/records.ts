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

export const edited = (file_path, old_string, new_string) => ({
  tool: 'Edit',
  input: { file_path, old_string, new_string },
  ok: true,
});

const CALLEES = ['store.Load', 'os.Open', 'json.Unmarshal', 'client.Do', 'db.Ping'];

/** A linter complains behind a pipe, and the task wraps the error in words of its own. */
export function wrapsError(i) {
  const [callee, file] = [CALLEES[i % CALLEES.length], `pkg/part${i}.go`];
  const complaint = `${file}:${i + 9}:3: error returned from external package is unwrapped: sig: func ${callee}() error (wrapcheck)`;
  return [
    ran(
      'make lint 2>&1 | tail -20',
      `${complaint}\n\t\treturn nil, err\n\t\t            ^\n1 issues:\n* wrapcheck: 1`,
    ),
    {
      ...edited(file, '\treturn nil, err', `\treturn nil, fmt.Errorf("step${i}: %w", err)`),
      said: 'I will wrap it.',
    },
    ran('make lint 2>&1 | tail -20', '0 issues.'),
  ];
}

/** Starts a task that has done some work, so that what it says of a memory counts. Gives its id. */
export async function workingTask(agent, more = {}) {
  const { id } = (await agent.startTask({ ...SHOP, ...more })).task;
  await agent.recordActions({ id, actions: [ran('ls')] });
  return id;
}
