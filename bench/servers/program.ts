import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';

/** Something that can be killed. */
export interface Part {
  name: string;
  kill(): Promise<void>;
  /** Resolves once it serves, and rejects if it ends before that. */
  start(): Promise<void>;
}

export interface Program extends Part {
  /** While it serves, what it printed to say so. */
  announcement(): string | undefined;
  pid(): number;
  /** How often it ended by itself after it had begun to serve. */
  crashes(): number;
  /** Asks it to end, as its operator would. */
  stop(): Promise<void>;
}

interface Launch {
  name: string;
  command: [string, ...string[]];
  env: NodeJS.ProcessEnv;
  /** Where its output goes, as `NAME.log`. */
  folder: string;
  announces: RegExp;
}

export function program({ name, command: [file, ...args], env, folder, announces }: Launch): Program {
  let child: ChildProcess | undefined;
  let announcement: string | undefined;
  let crashes = 0;
  const keep = (text: string | Buffer): void => appendFileSync(join(folder, `${name}.log`), text);
  process.on('exit', () => child?.kill('SIGKILL'));

  function start(): Promise<void> {
    return new Promise((resolve, reject) => {
      let output = '';
      const started = spawn(file, args, { env, cwd: folder, stdio: ['ignore', 'pipe', 'pipe'] });
      const hear = (chunk: Buffer): void => {
        keep(chunk);
        if (announcement || started.killed) return;
        output += chunk;
        announcement = announces.exec(output)?.[0];
        if (announcement) resolve();
      };
      child = started;
      started.stdout.on('data', hear);
      started.stderr.on('data', hear);
      started.on('error', reject).on('close', () => {
        const crashed = announcement !== undefined;
        [child, announcement] = [undefined, undefined];
        if (crashed) crashes += 1;
        reject(new Error(`${name} did not start: ${output.slice(-1_000)}`));
      });
    });
  }

  async function end(signal: NodeJS.Signals): Promise<void> {
    announcement = undefined;
    if (!child) return;
    child.kill(signal);
    await once(child, 'close');
    keep(`\n${new Date().toISOString()} ${signal}\n`);
  }

  return {
    name,
    start,
    kill: () => end('SIGKILL'),
    stop: () => end('SIGTERM'),
    announcement: () => announcement,
    pid: () => child?.pid ?? 0,
    crashes: () => crashes,
  };
}
