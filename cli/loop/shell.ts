import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { clipMiddle, storable } from '../../domain/text/clip.js';
import { SECOND } from '../../domain/time.js';

export interface Ran {
  /** Null where it ran out of time. */
  exitCode: number | null;
  stdout: string;
  /** Both streams, as they came. */
  output: string;
}

interface Options {
  cwd: string;
  timeoutMs: number;
  input?: string;
  env?: NodeJS.ProcessEnv;
  onOutput?: (text: string) => void;
}

const KEPT_CHARACTERS = 1_000_000;
const GRACE_SECONDS = 2;

/**
 * Runs `$1` beside a watcher that ends the whole process group when descriptor 3 closes. The system closes it
 * even if we die by `kill -9`, so no agent goes on editing under a loop that has been resumed.
 */
const TETHERED = `(trap '' TERM; read _ <&3; kill -TERM 0; sleep ${GRACE_SECONDS}; kill -KILL 0) >/dev/null 2>&1 &
exec sh -c "$1" 3<&-`;

/** Runs a user's command line, and leaves none of its processes behind. */
export async function runShell(command: string, options: Options): Promise<Ran> {
  const { cwd, timeoutMs, input = '', env, onOutput } = options;
  const child = spawn('sh', ['-c', TETHERED, 'sh', command], {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const kept = { stdout: '', output: '' };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      kept.output = clipMiddle(kept.output + text, KEPT_CHARACTERS);
      if (stream === child.stdout) kept.stdout = clipMiddle(kept.stdout + text, KEPT_CHARACTERS);
      onOutput?.(text);
    });
  }
  child.stdin.on('error', () => {}).end(input); // It need not read its input.

  const release = (): unknown => child.stdio[3]?.destroy();
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    release();
  }, timeoutMs);
  const closed = new Promise((resolve) => child.on('close', resolve));
  const [code] = await once(child, 'exit').finally(() => clearTimeout(timer));
  release();
  // A daemon that left the group may hold the pipes open for ever.
  await Promise.race([closed, sleep((GRACE_SECONDS + 1) * SECOND, undefined, { ref: false })]);
  for (const stream of child.stdio) stream?.destroy();

  const plain = (text: string): string => storable(stripVTControlCharacters(text));
  return { exitCode: late ? null : (code ?? 1), stdout: plain(kept.stdout), output: plain(kept.output) };
}
