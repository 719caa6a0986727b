import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { parsed } from '../../domain/text/parsed.js';
import { fieldsOf, textOf } from './json.js';

/** The agent's words stand just before its call. */
const SAID_WITHIN = 64 * 1024;
const EARLIER_TURN = /"type":"(?:user|user_message|\w+_call_output)"/;

/** What the agent wrote just before a call, from the end of a Claude Code transcript or a Codex rollout. */
export function saidBefore(path: string, callId: string): string | undefined {
  const tail = tailOf(path, SAID_WITHIN);
  const lines = tail.slice(0, Math.max(0, tail.indexOf('\n', tail.indexOf(callId)))).split('\n');
  for (const line of tail.includes(callId) ? lines.reverse() : []) {
    if (EARLIER_TURN.test(line)) return undefined;
    const { message, payload } = fieldsOf(parsed(line));
    const { role, content } = fieldsOf(message ?? payload);
    if (role === 'assistant' && textOf(content)) return textOf(content);
  }
  return undefined;
}

export function tailOf(path: string, bytes: number): string {
  try {
    const fd = openSync(path, 'r');
    const { size } = fstatSync(fd);
    const tail = Buffer.alloc(Math.min(size, bytes));
    readSync(fd, tail, 0, tail.length, size - tail.length);
    closeSync(fd);
    return tail.toString();
  } catch {
    return '';
  }
}
