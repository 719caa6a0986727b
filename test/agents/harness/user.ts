import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { homedir, networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { packagePath } from '../../../adapters/package-path.js';
import type { Reply } from './apis.js';
import { type ModelRequest, startModel } from './model.js';
import { type Act, PROGRAMS, type ProgramName } from './programs.js';

type Env = Record<string, string | undefined>;

/** One reply of the model: words, a tool call, or both. Words alone end the turn. */
export type Step = Omit<Reply, 'calls'> & (Act | { say: string });

export interface Conversation {
  cwd: string;
  prompt: string;
  steps?: Step[];
  args?: string[];
  /** The agent is killed when it comes back for more after the last step. */
  killed?: boolean;
}

/** A person who has all four agents, and a home folder of their own. */
export interface User {
  home: string;
  env: Env;
  /** Gives what the program printed, and throws if it fails. */
  run(
    command: string,
    args: string[],
    options?: { cwd?: string; env?: Env; kill?: AbortSignal },
  ): Promise<string>;
  lessonloop(args: string[], options?: { cwd?: string; env?: Env }): Promise<string>;
  /** Runs the agent until the steps are used up. `requests` leaves out those for titles and summaries. */
  talkTo(
    name: ProgramName,
    conversation: Conversation,
  ): Promise<{ requests: ModelRequest[]; output: string }>;
}

const HANG_MS = 240_000;

export function newUser(settings: Env = {}): User {
  assertIsolated();
  const home = mkdtempSync(join(homedir(), 'user-'));
  const env = {
    HOME: home,
    PATH: process.env.PATH,
    TMPDIR: process.env.TMPDIR,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    LESSONLOOP_PORT: '0',
    LESSONLOOP_TEMPORAL_BIN: process.env.LESSONLOOP_TEMPORAL_BIN,
    LESSONLOOP_EMBEDDINGS: 'off',
    LESSONLOOP_HOOK_WAIT_MS: '15000', // No test measures speed.
    ...settings,
  };
  for (const [path, text] of Object.values(PROGRAMS).flatMap(({ files = {} }) => Object.entries(files))) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }

  const run: User['run'] = async (command, args, { cwd = home, env: more, kill } = {}) => {
    const child = spawn(command, args, {
      cwd,
      env: { ...env, PWD: cwd, ...more },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: HANG_MS,
      detached: kill !== undefined,
    });
    // Its whole group, since most agents are started by a wrapper.
    kill?.addEventListener('abort', () => child.pid && process.kill(-child.pid, 'SIGKILL'));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const [code, signal] = await once(child, 'close');
    if (code !== 0 && !kill?.aborted)
      throw new Error(`${command} ${args.join(' ')} ended with ${code ?? signal}:\n${output}`);
    return output;
  };

  const talkTo: User['talkTo'] = async (name, { cwd, prompt, steps = [], args = [], killed }) => {
    const program = PROGRAMS[name];
    const left = [...steps];
    const killer = killed ? new AbortController() : undefined;
    const model = await startModel((request) => {
      if (request.tools.length > 0 && left.length === 0) killer?.abort();
      const step = (request.tools.length > 0 && left.shift()) || { say: 'Done.' };
      if ('tool' in step) return { ...step, calls: [step] };
      const acts = 'run' in step || 'write' in step || 'save' in step;
      return acts ? { ...step, calls: [program.call(step, request)] } : step;
    });
    try {
      const line = [...program.args(prompt, model.url), ...args];
      const output = await run(program.command, line, {
        cwd,
        env: program.env(model.url),
        kill: killer?.signal,
      });
      if (left.length > 0) throw new Error(`${name} stopped before ${JSON.stringify(left[0])}:\n${output}`);
      return { requests: model.requests.filter(({ tools }) => tools.length > 0), output };
    } finally {
      await model.stop();
    }
  };

  const lessonloop: User['lessonloop'] = (args, options) =>
    run(process.execPath, [packagePath('dist/cli/bin.cjs'), ...args], options);
  return { home, env, run, lessonloop, talkTo };
}

/** These programs run whatever their model says, and call their makers. A developer's machine is no place for that. */
function assertIsolated(): void {
  const connected = Object.keys(networkInterfaces()).some((name) => name !== 'lo');
  if (connected || process.env.LESSONLOOP_TEST_ISOLATED_HOME !== homedir())
    throw new Error('The real agents run only in isolation. Use `npm run test:agents`.');
}
