import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { readHomeFile } from '../adapters/home.js';
import { wholeNumber } from '../cli/arguments.js';
import { columns, report } from '../cli/output.js';
import { startInBackground, stopServer } from '../cli/service/background.js';
import { createClient } from '../clients/typescript/index.js';
import { median } from '../domain/logs/statistics.js';
import { verdict } from './speed/figure.js';
import { timeHook, timeNode } from './timed-node.js';

const CONVERSATION = 'bench';
const WARM_UP = 5;
const MUTE_RUNS = 5;
/** As a multiple of `node -e 0`. */
const TARGET = 1.7;

interface Figures {
  bareMs: number;
  events: { name: string; medianMs: number; ratio: number }[];
  longestUnansweredMs: number;
}

const EVENTS: Record<string, (run: number) => object> = {
  'A command that passed': () => ({
    hook_event_name: 'PostToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'npm test' },
    tool_response: { stdout: 'a test passed\n'.repeat(200) },
  }),
  'A command that failed': () => ({
    hook_event_name: 'PostToolUseFailure',
    tool_name: 'Bash',
    tool_input: { command: 'yarn test' },
    error: 'Exit code 127\nsh: 1: yarn: not found',
  }),
  'A file first touched': (run) => ({
    hook_event_name: 'PostToolUse',
    tool_name: 'Read',
    tool_input: { file_path: `src/${run}.ts` },
    tool_response: { file: { content: 'a line of code\n'.repeat(500) } },
  }),
};

export function addHookTime(program: Command): void {
  program
    .command('hook')
    .description('how long a hook takes to record an action, against `node -e 0`')
    .option('--runs <count>', 'of each kind', wholeNumber, 50)
    .action(async ({ runs }: { runs: number }, command: Command) => {
      const home = await mkdtemp(join(tmpdir(), 'lessonloop-home-'));
      try {
        const { LESSONLOOP_TEMPORAL_BIN, PATH, HOME } = process.env;
        await startInBackground(home, { LESSONLOOP_TEMPORAL_BIN, PATH, HOME, LESSONLOOP_PORT: '0' });
        report(command, await measure(home, runs), describe);
      } finally {
        await stopServer(home);
        await rm(home, { recursive: true, force: true });
      }
    });
}

/** The kinds take turns, so that a busy moment slows them all alike. */
async function measure(home: string, runs: number): Promise<Figures> {
  let sent = 0;
  const hook = async (event: object, env = {}): Promise<number> => {
    const payload = { session_id: CONVERSATION, cwd: process.cwd(), tool_use_id: `call-${sent++}`, ...event };
    return (await timeHook(home, payload, env)).ms;
  };
  const bare: number[] = [];
  const kinds = Object.entries(EVENTS).map(([name, make]) => ({ name, make, times: [] as number[] }));
  for (let run = 0; run < WARM_UP + runs; run++) {
    bare.push((await timeNode(['-e', '0'])).ms);
    for (const { make, times } of kinds) times.push(await hook(make(run)));
  }

  const { url = '', agentToken: token = '' } = readHomeFile(home, 'server.json');
  const { task } = await createClient({ url, token }).getTask({ id: CONVERSATION });
  if (task.actionCount !== sent)
    throw new Error(`Only ${task.actionCount} of ${sent} actions were recorded.`);

  const bareMs = median(bare.slice(WARM_UP));
  const events = kinds.map(({ name, times }) => {
    const medianMs = median(times.slice(WARM_UP));
    return { name, medianMs, ratio: medianMs / bareMs };
  });
  return {
    bareMs,
    events,
    longestUnansweredMs: await unanswered((env) => hook(kinds[0]?.make(0) ?? {}, env)),
  };
}

async function unanswered(hook: (env: object) => Promise<number>): Promise<number> {
  const mute = createServer((socket) => socket.resume().on('error', () => {}));
  await once(mute.listen(0, '127.0.0.1'), 'listening');
  const address = mute.address();
  const env = {
    LESSONLOOP_URL: `http://127.0.0.1:${typeof address === 'object' && address?.port}`,
    LESSONLOOP_TOKEN: 'any',
  };
  const times: number[] = [];
  while (times.length < MUTE_RUNS) times.push(await hook(env));
  mute.close();
  return Math.max(...times);
}

function describe({ bareMs, events, longestUnansweredMs }: Figures): string {
  const ms = (value: number): string => `${value.toFixed(1)} ms`;
  return columns([
    ['node -e 0, median', ms(bareMs)],
    ...events.map(({ name, medianMs, ratio }) => [
      name,
      ms(medianMs),
      `${ratio.toFixed(2)} times`,
      verdict({ value: ratio, target: { most: TARGET } }),
    ]),
    ['Longest with a server that never answers', ms(longestUnansweredMs)],
  ]);
}
