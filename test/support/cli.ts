import { execFile, fork, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished } from 'vitest';
import { packagePath } from '../../adapters/package-path.js';
import { createClient } from '../../clients/typescript/index.js';
import { scratchFolder } from './scratch.js';

export const CLI = packagePath('dist/cli/bin.cjs');

/** The environment of a user who has set nothing, so that no test meets a developer's own server or key. */
export function cleanEnv(env) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(LESSONLOOP_|TEMPORAL_|OPENAI_|npm_)/.test(name),
  );
  const ours = {
    LESSONLOOP_HOME: scratchFolder(),
    LESSONLOOP_PORT: '0',
    LESSONLOOP_EMBEDDINGS: 'off',
    LESSONLOOP_TEMPORAL_BIN: inject('shared').binary,
    GOGC: '400', // A short-lived Temporal need not save memory.
  };
  // Reading extra certificates is a fifth of a command's time, and only the embedder's download needs them.
  if (!env?.LESSONLOOP_EMBEDDINGS) ours.NODE_EXTRA_CA_CERTS = undefined;
  return { ...Object.fromEntries(inherited), ...ours, ...env };
}

/** These take over their process: its signals, its input or its end. */
const OWN_PROCESS = ['up', 'api', 'worker', 'mcp', 'hook', 'loop'];
/** These are read once, as a process starts. */
const READ_AT_START = /^(NODE_|TZ$|LANG$|LC_)|_proxy$/i;

/** Runs the built CLI to its end. Unless a command needs a new process or `fresh` asks for one, it shares one. */
export function lessonloop(args, { env = {}, cwd = process.cwd(), input = '', fresh = false } = {}) {
  const needsOwn = OWN_PROCESS.includes(args[0]) || Object.keys(env).some((name) => READ_AT_START.test(name));
  return (fresh || needsOwn ? inNewProcess : inRunner)({ args, env: cleanEnv(env), cwd, input });
}

function inNewProcess({ args, env, cwd, input }) {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [CLI, ...args], { env, cwd }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

const idleRunners = [];

/** A command may end its runner, as a wrong usage does. Then the next starts another. */
async function inRunner(command) {
  const runner =
    idleRunners.pop() ??
    fork(packagePath('test/support/command-runner.js'), {
      env: cleanEnv(),
      execArgv: [],
      serialization: 'advanced',
      silent: true,
    });
  const mark = randomUUID();
  const exited = new Promise((resolve) => runner.removeAllListeners('exit').once('exit', resolve));
  runner.send({ ...command, mark });
  const [[stdout, code], [stderr]] = await Promise.all(
    [runner.stdout, runner.stderr].map((stream) => readUpTo(mark, stream)),
  );
  if (code === undefined) return { code: await exited, stdout, stderr };
  idleRunners.push(runner);
  return { code: Number(code), stdout, stderr };
}

/** The text before the mark and the line after it, or all the text if the stream ends first. */
async function readUpTo(mark, stream) {
  let text = '';
  for await (const chunk of stream.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
    text += chunk;
    if (text.includes(mark) && text.endsWith('\n')) break;
  }
  return text.split(mark);
}

/** The CLI, aimed at the test's system with one of its tokens. */
export const cliAs =
  (system, { token }) =>
  (args, options = {}) =>
    lessonloop(args, {
      ...options,
      env: { LESSONLOOP_URL: system.url, LESSONLOOP_TOKEN: token, ...options.env },
    });

/** Runs `lessonloop up` as a process of its own, until it is ended or the test is over. `atEnd` can name a later time. */
export async function up(home, env = {}, atEnd = onTestFinished) {
  const child = spawn(process.execPath, [CLI, 'up'], { env: cleanEnv({ LESSONLOOP_HOME: home, ...env }) });
  const exited = once(child, 'exit');
  const end = async (signal) => {
    child.kill(signal);
    return (await exited)[0];
  };
  atEnd(() => end('SIGTERM'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  await expect
    .poll(() => child.exitCode !== null || output.includes('is running'), { timeout: 150_000 })
    .toBe(true);
  expect(child.exitCode, output).toBeNull();

  const read = (name) => JSON.parse(readFileSync(join(home, name), 'utf8'));
  const server = read('server.json');
  return {
    ...server,
    pid: child.pid,
    output,
    end,
    admin: createClient({ url: server.url, token: read('admin.json').token }),
  };
}
