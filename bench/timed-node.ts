import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { MAIN } from '../cli/launcher.js';

export interface Run {
  ms: number;
  output: string;
}

/** From spawning to exit, as an agent waits for it. No variable is inherited, since some slow Node's own start. */
export async function timeNode(args: string[], input = '', env = {}): Promise<Run> {
  const start = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.on('error', () => {}).end(input);
  const output = text(child.stdout);
  await once(child, 'exit');
  return { ms: performance.now() - start, output: await output };
}

/** The hook that Claude Code runs for an event. */
export const timeHook = (home: string, event: object, env = {}): Promise<Run> =>
  timeNode([MAIN, 'hook', 'claude-code', '--home', home], JSON.stringify(event), env);
