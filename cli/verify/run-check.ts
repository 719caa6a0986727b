import { spawn } from 'node:child_process';
import { once } from 'node:events';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Runs an approved command at the top of the checkout. Its output goes to standard error, and is never stored. */
export async function runCheck(
  root: string,
  command: string,
  timeoutMs: number,
): Promise<'passed' | 'failed' | 'timed out'> {
  const { LESSONLOOP_TOKEN: _token, ...env } = process.env;
  // In a process group of its own, so that ending it ends all that it started.
  const grouped = process.platform !== 'win32';
  const child = spawn(command, { shell: true, cwd: root, env, detached: grouped, stdio: ['ignore', 2, 2] });
  const end = (): void => {
    if (child.pid) process.kill(grouped ? -child.pid : child.pid, 'SIGKILL');
  };
  const passOn = (signal: NodeJS.Signals): void => {
    end();
    process.kill(process.pid, signal);
  };
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    end();
  }, timeoutMs);
  for (const signal of STOP_SIGNALS) process.once(signal, passOn);
  try {
    const [code] = await once(child, 'exit');
    if (timedOut) return 'timed out';
    return code === 0 ? 'passed' : 'failed';
  } finally {
    clearTimeout(timer);
    for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  }
}
