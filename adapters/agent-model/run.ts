import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import type { Invocation } from './program.js';

export interface Ended {
  stdout: string;
  stderr: string;
  /** The exit code, the signal that ended it, or why it did not start, such as `ENOENT`. */
  code: number | string;
}

const MOST_OUTPUT_BYTES = 16 * 2 ** 20;

/** Runs a program in a new, empty folder. `signal` ends it. */
export async function runProgram(
  command: string,
  { args, env, files, stdin }: Invocation,
  serverEnv: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<Ended> {
  const cwd = await mkdtemp(join(tmpdir(), 'lessonloop-model-'));
  try {
    for (const [name, text] of Object.entries(files)) await writeFile(join(cwd, name), text);
    const options = { cwd, env: { ...inherited(serverEnv), ...env }, signal, maxBuffer: MOST_OUTPUT_BYTES };
    return await new Promise((resolve) => {
      const child = execFile(command, args, options, (error, stdout, stderr) =>
        resolve({ stdout, stderr, code: error?.code ?? error?.signal ?? 0 }),
      );
      // A program that refuses its arguments ends without reading.
      child.stdin?.on('error', () => {}).end(stdin);
    });
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The server's own settings hold secrets. A program from npm needs Node, which a service's `PATH` may lack. */
function inherited(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !/^(?:LESSONLOOP|TEMPORAL)_/.test(name));
  const PATH = [env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter);
  return { ...Object.fromEntries(kept), PATH };
}
