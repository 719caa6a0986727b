// This runs at every tool call of an agent. So it loads no library, and loads the rest only when an event needs it.
import { writeSync } from 'node:fs';
import { homeFolder, writeHomeFile } from '../../adapters/home.js';
import { parentProcess } from './killed.js';
import { reasonOf, respond } from './respond.js';
import { HOOK_WAIT_MS } from './wait.js';

const DEADLINE_MS = Number(process.env.LESSONLOOP_HOOK_WAIT_MS) || HOOK_WAIT_MS;
/** A machine so busy that starting took all of that still gets one short try. */
const LEAST_WAIT_MS = 100;
const timeLeft = (): number => Math.max(LEAST_WAIT_MS, DEADLINE_MS - process.uptime() * 1_000);

/** `lessonloop hook AGENT [--user] [--home FOLDER]`. It exits with 0 whatever happens: 2 would block the person's prompt. */
export async function runHook([agent = '', ...flags]: string[]): Promise<never> {
  const folder = flags.find((_, i) => flags[i - 1] === '--home');
  const home = homeFolder(folder ? { LESSONLOOP_HOME: folder } : process.env);
  const reach = flags.includes('--user') ? 'user' : 'repository';
  try {
    const surroundings = { home, env: process.env, reach, timeLeft, parent: parentProcess() } as const;
    writeSync(1, await respond(agent, await readStdin(), surroundings));
  } catch (error) {
    complain(home, reasonOf(error));
  }
  process.exit(0);
}

/** All of it, or what has come by the deadline where the agent leaves the pipe open. */
function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  return new Promise((resolve) => {
    const done = (): void => {
      const bytes = Buffer.concat(chunks);
      // PowerShell may pipe UTF-16. Loading the library of `decodeText` would slow every hook.
      resolve(bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8'));
    };
    // On a busy machine the timer may come first, so what is already in the pipe gets its turn.
    setTimeout(() => setImmediate(done), timeLeft());
    process.stdin.on('data', (chunk: Buffer) => chunks.push(chunk));
    process.stdin.on('end', done).on('error', done);
  });
}

/** Agents hide the stderr of a hook that succeeds, so `doctor` is told too. */
function complain(home: string, message: string): void {
  try {
    writeSync(2, `lessonloop hook: ${message}\n`);
    writeHomeFile(home, 'hook-error.json', { at: new Date().toISOString(), message });
  } catch {
    // There is no one left to tell.
  }
}
