import { execFile, spawn } from 'node:child_process';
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
  };
  // Reading extra certificates is a fifth of a command's time, and only the embedder's download needs them.
  if (!env?.LESSONLOOP_EMBEDDINGS) ours.NODE_EXTRA_CA_CERTS = undefined;
  return { ...Object.fromEntries(inherited), ...ours, ...env };
}

/** Runs the built CLI to its end. */
export function lessonloop(args, { env = {}, cwd, input = '' } = {}) {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [CLI, ...args],
      { env: cleanEnv(env), cwd },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

/** The CLI, aimed at the test's system with one of its tokens. */
export const cliAs =
  (system, { token }) =>
  (args, options = {}) =>
    lessonloop(args, {
      ...options,
      env: { LESSONLOOP_URL: system.url, LESSONLOOP_TOKEN: token, ...options.env },
    });

/** Runs `lessonloop up` as a process of its own, until it is ended or the test is over. */
export async function up(home, env = {}) {
  const child = spawn(process.execPath, [CLI, 'up'], { env: cleanEnv({ LESSONLOOP_HOME: home, ...env }) });
  const exited = once(child, 'exit');
  const end = async (signal) => {
    child.kill(signal);
    return (await exited)[0];
  };
  onTestFinished(() => end('SIGTERM'));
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
