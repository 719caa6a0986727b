// An agent that is killed sends no last event. So each conversation notes its agent's process, and is ended once that is gone.

import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonAt, textAt } from '../../adapters/files.js';
import { isRunning } from '../../adapters/is-running.js';
import type { SentEvent } from '../../domain/conversations/event.js';
import { noteActivity } from './active.js';
import { keyOf, spool } from './spool.js';

interface Open extends Pick<SentEvent, 'conversation' | 'project' | 'root'> {
  pid: number;
  /** Two events had this parent, so it is the agent, and no shell that started one hook. */
  isAgent: boolean;
}

const folderOf = (home: string): string => join(home, 'open');

const read = (path: string): Open | undefined => jsonAt(path) as Open | undefined;

/** The process that started this hook. Other shells give their own to a single command, but Debian's `sh` stays. */
export function parentProcess(): number {
  const stat = textAt(`/proc/${process.ppid}/stat`) ?? '';
  return Number(/^\d+ \((?:sh|dash)\) \S (\d+)/.exec(stat)?.[1] ?? process.ppid);
}

/** `pid` is the hook's parent. */
export function noteProcess(
  home: string,
  { type, conversation, project, root }: SentEvent,
  pid: number,
): void {
  const path = join(folderOf(home), keyOf(conversation));
  const known = read(path);
  const open: Open = { conversation, project, root, pid, isAgent: known?.pid === pid };
  try {
    if (type === 'end') rmSync(path, { force: true });
    else if (!(open.isAgent && known?.isAgent)) {
      mkdirSync(folderOf(home), { recursive: true, mode: 0o700 });
      writeFileSync(path, JSON.stringify(open), { mode: 0o600 });
    }
  } catch {
    // A home that cannot be written must not cost the agent its answer. The idle timeout still ends the conversation.
  }
}

/** Spools an ending for each conversation whose agent is gone. */
export async function endKilled(home: string): Promise<void> {
  for (const name of existsSync(folderOf(home)) ? readdirSync(folderOf(home)) : []) {
    const path = join(folderOf(home), name);
    const open = read(path);
    if (open && isRunning(open.pid)) continue;
    rmSync(path, { force: true });
    if (!open?.isAgent) continue;
    const { conversation, project, root } = open;
    const at = new Date().toISOString();
    const ending: SentEvent = { type: 'end', conversation, project, root, at, hears: false };
    noteActivity(home, ending);
    await spool(home, ending);
  }
}
