import { existsSync, realpathSync } from 'node:fs';
import { readHomeFile, writeHomeFile } from '../../adapters/home.js';
import type { SentEvent } from '../../domain/conversations/event.js';

const FRESH_MS = 6 * 60 * 60 * 1_000;

const realPath = (path: string): string => (existsSync(path) ? realpathSync.native(path) : path);

/** The task of the conversation that was last spoken to in the checkout at `root`, while it goes on. */
export function conversationTask(home: string, root: string): string | undefined {
  const latest = readHomeFile(home, 'conversations.json')[realPath(root)];
  return latest && !latest.ended && Date.now() - Date.parse(latest.at) < FRESH_MS ? latest.id : undefined;
}

export function noteActivity(home: string, { type, conversation: id, root, at }: SentEvent): void {
  if (type !== 'prompt' && !(type === 'end' && conversationTask(home, root) === id)) return;
  const all = readHomeFile(home, 'conversations.json');
  try {
    writeHomeFile(home, 'conversations.json', {
      ...all,
      [realPath(root)]: { id, at, ended: type === 'end' },
    });
  } catch {
    // A home that cannot be written, as in a sandbox, must not cost the agent its answer.
  }
}
