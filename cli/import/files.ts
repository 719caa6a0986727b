import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parentOfChat } from '../agents/gemini-chat.js';

export interface Source {
  path: string;
  bytes: number;
  /** The person named this very file, and not only its folder. */
  named: boolean;
}

/** Without the `._` files that macOS leaves in archives. */
const JSON_FILE = /^(?!\._).*\.(?:jsonl?|ndjson)(?:\.gz)?$/i;

const isSubagent = ({ path }: Source): number =>
  Number(
    basename(path).startsWith('agent-') || /subagent/.test(basename(path)) || Boolean(parentOfChat(path)),
  );

/** The files that `paths` name or hold. A subagent's come last, so that a task has the title of its parent. */
export async function sourcesOf(paths: string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const path of paths) {
    const stats = path === '-' ? undefined : await stat(path).catch(() => missing(path));
    if (stats?.isDirectory()) sources.push(...(await filesUnder(path)));
    else sources.push({ path, bytes: stats?.size ?? 0, named: true });
  }
  return sources.sort((a, b) => isSubagent(a) - isSubagent(b));
}

/** For a command that takes no folder. */
export async function sizeOf(file: string): Promise<number> {
  const stats = file === '-' ? undefined : await stat(file).catch(() => missing(file));
  if (stats?.isDirectory()) throw new Error(`${file} is a folder, not a file. Nothing was imported.`);
  return stats?.size ?? 0;
}

function missing(path: string): never {
  throw new Error(`${path} is not there. Nothing was imported.`);
}

/** Links to folders are not followed, since they may lead in a circle. */
export async function filesUnder(folder: string): Promise<Source[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const sources: Source[] = [];
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en'))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !/^(?:node_modules|\.git)$/.test(entry.name))
      sources.push(...(await filesUnder(path)));
    const stats = JSON_FILE.test(entry.name) ? await stat(path).catch(() => undefined) : undefined;
    if (stats?.isFile()) sources.push({ path, bytes: stats.size, named: false });
  }
  return sources;
}
