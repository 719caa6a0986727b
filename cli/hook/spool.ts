// Events wait here while the server is away, one to a file, so that hooks which run at once need no lock.

import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonAt } from '../../adapters/files.js';
import type { Answer, SentEvent } from '../../domain/conversations/event.js';
import type { Json } from '../../domain/text/redact.js';
import { fieldsOf, textOf } from '../agents/json.js';
import { NotTaken, sendEvents, type Target } from './send.js';

/** Past this, the oldest go. With the size of each, it bounds the spool at 32 MB. */
export const MOST_SPOOLED = 2_000;
const LARGEST_EVENT = 16 * 1024;
/** As many as the server takes well within a hook's time. */
const BATCH = 20;
/** Of the events that a server would not take, the latest are kept for `lessonloop retry`. */
const MOST_SET_ASIDE = 200;

const folderOf = (home: string): string => join(home, 'spool');
export const keyOf = (conversation: string): string =>
  createHash('sha256').update(conversation).digest('hex').slice(0, 12);

function namesIn(home: string): string[] {
  try {
    return existsSync(folderOf(home)) ? readdirSync(folderOf(home)).sort() : [];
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
  const { spoolable } = await import('./spoolable.js');
  const key = keyOf(event.conversation);
  const titled = spooled(home).some((name) => name.includes(`${key}-titled`));
  const kind = event.type === 'prompt' && event.title && !titled ? 'titled' : 'event';
  const text = await spoolable(event, kind === 'titled', LARGEST_EVENT);
  if (!text) return;
  const path = join(folderOf(home), `${Date.parse(event.at)}-${key}-${kind}-${randomUUID()}`);
  mkdirSync(folderOf(home), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(path, text, { mode: 0o600 });
    renameSync(path, `${path}.json`);
  } finally {
    rmSync(path, { force: true }); // A full disk leaves an empty file.
  }
  remove(home, spooled(home).slice(0, -MOST_SPOOLED));
}

/** For an event that the server has not seen. One that only asks for a warning before an action is of no use later. */
export async function spoolUnsent(home: string, event: SentEvent | undefined): Promise<void> {
  if (event && event.type !== 'before-action') await spool(home, event);
}

export const isFullDisk = (reason: string): boolean => /^E(?:NOSPC|DQUOT)\b/.test(reason);

/** True once for each conversation and outage, or every time on a disk too full to note it. */
export function isFirstMiss(home: string, conversation: string): boolean {
  try {
    mkdirSync(folderOf(home), { recursive: true, mode: 0o700 });
    writeFileSync(join(folderOf(home), `${keyOf(conversation)}.told`), '', { flag: 'wx' });
    return true;
  } catch (error) {
    return error instanceof Error && isFullDisk(error.message);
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

  const end = Date.now() + patienceMs;
  const send: Send = (some, last) => sendBatch(home, target, some, last, end - Date.now());
  const live = queues ? undefined : event;
  const answer = await send(batch, live).catch((error: unknown) => {
    if (blamesEvents(error) && batch.length > 0) return sendSingly(home, send, batch, live);
    throw error;
  });
  remove(
    home,
    names.filter((name) => name.endsWith('.told')),
  );
  if (queues) await spoolUnsent(home, event);
  return answer;
}

type Send = (names: string[], event?: SentEvent) => Promise<Answer>;

const blamesEvents = (error: unknown): error is NotTaken => error instanceof NotTaken && error.blamesEvents;

/** Once this resolves, none of `names` waits any more: each was taken or set aside. */
async function sendBatch(
  home: string,
  target: Target,
  names: string[],
  event: SentEvent | undefined,
  patienceMs: number,
): Promise<Answer> {
  const waiting = names.map((name) => ({ name, event: read(home, name) })).filter((file) => file.event);
  const { answer, refused } = await sendEvents(
    target,
    { earlier: waiting.map((file) => file.event), event },
    patienceMs,
  );
  for (const { index = -1, error } of refused) {
    const name = waiting[index]?.name;
    if (name) setAside(home, name, error.message);
  }
  remove(home, names);
  return answer;
}

/** A server of 0.1.0 fails a whole batch for one event. Only when it has taken another do we know that it works. */
async function sendSingly(home: string, send: Send, names: string[], event?: SentEvent): Promise<Answer> {
  const failed = new Map<string, NotTaken>();
  for (const name of names)
    await send([name]).catch((error: unknown) => {
      if (!blamesEvents(error)) throw error;
      failed.set(name, error);
    });
  const [first] = failed.values();
  if (first && !event && failed.size === names.length) throw first;
  const answer = await send([], event);
  for (const [name, { message }] of failed) setAside(home, name, `The server ${message}.`);
  return answer;
}

const setAsideNames = (home: string): string[] => namesIn(home).filter((name) => name.endsWith('.aside'));

/** The event is renamed, which needs no room on the disk, and its cause lies beside it. */
function setAside(home: string, name: string, cause: string): void {
  const path = join(folderOf(home), name);
  try {
    renameSync(path, `${path}.aside`);
    writeFileSync(`${path}.aside.why`, JSON.stringify({ cause }), { mode: 0o600 });
  } catch {
    // Another hook has just done so, or there is no room for the cause.
  }
  dropSetAside(home, setAsideNames(home).slice(0, -MOST_SET_ASIDE));
}

function dropSetAside(home: string, names: string[]): void {
  remove(home, [...names, ...names.map((name) => `${name}.why`)]);
}

/** How many of this machine's events are set aside, and why the latest is. */
export function eventsSetAside(home: string): { count: number; cause: string } | undefined {
  const names = setAsideNames(home);
  if (names.length === 0) return undefined;
  return { count: names.length, cause: textOf(fieldsOf(read(home, `${names.at(-1)}.why`)).cause) };
}

/** Puts them back in the spool, or drops them for good, and counts them. */
export function releaseEvents(home: string, how: 'retry' | 'drop'): number {
  const names = setAsideNames(home);
  const paths = how === 'retry' ? names.map((name) => join(folderOf(home), name)) : [];
  for (const path of paths) renameSync(path, path.replace(/\.aside$/, ''));
  dropSetAside(home, names);
  return names.length;
}

/** Sends all that waits. */
export async function drainSpool(home: string, target: Target): Promise<void> {
  while (spooled(home).length > 0) await sendInOrder(home, target, undefined, 30_000);
}

/** Undefined if another hook has just sent it. */
function read(home: string, name: string): Json | undefined {
  return jsonAt(join(folderOf(home), name));
}
