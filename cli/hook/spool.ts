// Events wait here while the server is away, one to a file, so that hooks which run at once need no lock.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Answer, SentEvent } from '../../domain/conversations/event.js';
import { parsed } from '../agents/json.js';
import { sendEvents, type Target } from './send.js';

/** Past this, the oldest go. With the size of each, it bounds the spool at 32 MB. */
export const MOST_SPOOLED = 2_000;
const LARGEST_EVENT = 16 * 1024;
/** As many as the server takes well within a hook's time. */
const BATCH = 20;

const folderOf = (home: string): string => join(home, 'spool');
const keyOf = (conversation: string): string =>
  createHash('sha256').update(conversation).digest('hex').slice(0, 12);

function namesIn(home: string): string[] {
  try {
    return readdirSync(folderOf(home)).sort();
  } catch {
    return [];
  }
}

/** Oldest first. */
export const spooled = (home: string): string[] => namesIn(home).filter((name) => name.endsWith('.json'));

function remove(home: string, names: string[]): void {
  for (const name of names) rmSync(join(folderOf(home), name), { force: true });
}

export async function spool(home: string, event: SentEvent): Promise<void> {
  if (event.type === 'before-action') return; // A warning is of no use later.
  const { spoolable } = await import('./spoolable.js');
  const key = keyOf(event.conversation);
  const titled = spooled(home).some((name) => name.includes(`${key}-titled`));
  const kind = event.type === 'prompt' && event.title && !titled ? 'titled' : 'event';
  const text = spoolable(event, kind === 'titled', LARGEST_EVENT);
  if (!text) return;
  const path = join(folderOf(home), `${Date.parse(event.at)}-${key}-${kind}-${randomUUID()}`);
  mkdirSync(folderOf(home), { recursive: true, mode: 0o700 });
  writeFileSync(path, text, { mode: 0o600 });
  renameSync(path, `${path}.json`);
  remove(home, spooled(home).slice(0, -MOST_SPOOLED));
}

/** True once for each conversation and outage. */
export function isFirstMiss(home: string, conversation: string): boolean {
  try {
    mkdirSync(folderOf(home), { recursive: true, mode: 0o700 });
    writeFileSync(join(folderOf(home), `${keyOf(conversation)}.told`), '', { flag: 'wx' });
    return true;
  } catch {
    return false;
  }
}

/** Sends a batch of what waits, then `event`. Where more of its conversation waits, the event joins the queue. */
export async function sendInOrder(
  home: string,
  target: Target,
  event: SentEvent | undefined,
  patienceMs: number,
): Promise<Answer> {
  const names = namesIn(home);
  const waiting = names.filter((name) => name.endsWith('.json'));
  const key = event && waiting.length > 0 ? keyOf(event.conversation) : undefined;
  const own = waiting.filter((name) => key && name.includes(key));
  const batch = [...new Set([...own, ...waiting])].slice(0, BATCH);
  const queues = event !== undefined && own.length > BATCH;

  const earlier = batch.flatMap((name) => read(home, name) ?? []);
  const answer = await sendEvents(target, { earlier, event: queues ? undefined : event }, patienceMs);
  remove(home, [...batch, ...names.filter((name) => name.endsWith('.told'))]);
  if (queues) await spool(home, event);
  return answer;
}

/** Sends all that waits. */
export async function drainSpool(home: string, target: Target): Promise<void> {
  while (spooled(home).length > 0) await sendInOrder(home, target, undefined, 30_000);
}

function read(home: string, name: string): unknown {
  try {
    return parsed(readFileSync(join(folderOf(home), name), 'utf8'));
  } catch {
    return undefined; // Another hook has just sent it.
  }
}
