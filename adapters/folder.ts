import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { editableText, encodeText, type Mark, markOf } from './decode-text.js';

/** Several times the longest README, in any encoding. */
const LARGEST_FILE = 2 * 1024 * 1024;
const DRAFT = '.lessonloop.tmp';
const STATS_AT_A_TIME = 500;

export interface TextFile {
  /** With its own line ends. */
  text: string;
  mark: Mark;
  stamp: string;
}

/** A file that is there, and is no text that we can read. */
export class UnreadableFile extends Error {
  override readonly name = 'UnreadableFile';
}

/**
 * A folder of Markdown files that people edit while we do. Paths are relative, with forward slashes.
 * A check and the change that rests on it are synchronous, which leaves a person's save next to no time between them.
 */
export interface Folder {
  /** Differs after any save. Undefined if no file is there. */
  stampOf(path: string): string | undefined;
  read(path: string): TextFile | undefined;
  /** Writes whole or not at all, and gives the new stamp. Undefined if the file is no longer `over`. */
  write(path: string, text: string, over?: TextFile): string | undefined;
  /** Removes what a write to `path` left behind when it was cut off. */
  removeDraftOf(path: string): void;
  append(path: string, text: string): void;
  /** False if something is there already. */
  move(from: string, to: string): boolean;
  remove(path: string): void;
  makeFolder(path: string): void;
  /** The stamp of every Markdown file below `under`. From then on, changes there are reported. */
  survey(under: string): Promise<Map<string, string>>;
  /** False if the system refused a watch, so that changes can go unreported. */
  fullyWatched(): boolean;
  close(): void;
}

export const isMarkdown = (path: string): boolean => /\.md$/i.test(path);

export const isWithin = (path: string, folder: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error && 'code' in error ? String(error.code) : undefined;
}

/**
 * Watches each folder with `fs.watch`. On Linux, 10,000 notes in 100 folders take 101 system watches and 5 MB so.
 * `chokidar` and Node's `recursive` take a watch for each file, and 82 and 39 MB; `watchpack` takes 22 MB; and
 * `@parcel/watcher` misses edits below a folder that was moved in.
 */
export function openFolder(root: string, onChange: (path: string) => void): Folder {
  const watchers = new Map<string, fs.FSWatcher | undefined>();
  const full = (path: string): string => join(root, path);
  const draftOf = (path: string): string => join(dirname(full(path)), DRAFT);
  const stampOf = (path: string): string | undefined => stampAt(full(path));
  const makeFolder = (path: string): void => void fs.mkdirSync(full(path), { recursive: true, mode: 0o700 });

  function unwatch(under: string): void {
    for (const [path, watcher] of watchers) {
      if (!isWithin(path, under)) continue;
      watcher?.close();
      watchers.delete(path);
    }
  }

  function watch(path: string): fs.FSWatcher | undefined {
    try {
      return fs
        .watch(full(path), { persistent: false }, (_, name) => {
          if (!name?.startsWith('.')) onChange(name ? below(path, name) : path);
        })
        .on('error', () => onChange(path));
    } catch {
      return undefined;
    }
  }

  async function walk(path: string, found: Map<string, string>): Promise<void> {
    watchers.set(path, watch(path)); // Before the listing, so that nothing falls between the two.
    const entries = await fs.promises.readdir(full(path), { withFileTypes: true }).catch(() => []);
    for (const [i, entry] of entries.entries()) {
      if (i % STATS_AT_A_TIME === 0) await breathe();
      if (entry.name.startsWith('.')) continue;
      const child = below(path, entry.name);
      const stamp = isMarkdown(child) && stampOf(child);
      if (stamp) found.set(child, stamp);
      else if (entry.isDirectory()) await walk(child, found);
    }
  }

  return {
    stampOf,
    makeFolder,
    read: (path) => readText(full(path)),
    write(path, text, over) {
      const draft = draftOf(path);
      try {
        fs.writeFileSync(draft, encodeText(text, over?.mark), { mode: 0o600 });
        if (stampOf(path) !== over?.stamp) return undefined;
        if (over) fs.chmodSync(draft, fs.statSync(full(path)).mode);
        const stamp = stampAt(draft);
        fs.renameSync(draft, full(path));
        return stamp;
      } finally {
        fs.rmSync(draft, { force: true });
      }
    },
    removeDraftOf(path) {
      if (stampAt(draftOf(path))) fs.rmSync(draftOf(path), { force: true });
    },
    append: (path, text) => fs.appendFileSync(full(path), text, { mode: 0o600 }),
    move(from, to) {
      if (stampOf(to)) return false;
      fs.renameSync(full(from), full(to));
      return true;
    },
    remove: (path) => fs.rmSync(full(path), { force: true }),
    async survey(under) {
      const found = new Map<string, string>();
      unwatch(under);
      if (under === '' || statOf(full(under))?.isDirectory()) await walk(under, found);
      return found;
    },
    fullyWatched: () => ![...watchers.values()].includes(undefined),
    close: () => unwatch(''),
  };
}

const below = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (['ENOTDIR', 'ENAMETOOLONG'].includes(systemCodeOf(error) ?? '')) return undefined;
    throw error;
  }
}

function stampAt(file: string): string | undefined {
  try {
    const stats = statOf(file);
    return stats && !stats.isDirectory() ? `${stats.ino}:${stats.size}:${stats.mtimeMs}` : undefined;
  } catch {
    return 'unknown'; // A file that we may not look at has not been deleted.
  }
}

function readText(file: string): TextFile | undefined {
  const stamp = stampAt(file); // Before the bytes, so that a save during the read shows as a later change.
  const stats = stamp && statOf(file);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new UnreadableFile('It is a link or a device, and only plain files are read.');
  if (stats.size > LARGEST_FILE) throw new UnreadableFile('It is larger than 2 MB.');
  const bytes = fs.readFileSync(file);
  const text = editableText(bytes);
  if (text !== undefined) return { text, mark: markOf(bytes), stamp };
  throw new UnreadableFile('It is not UTF-8 text, or holds a NUL character. Save it as UTF-8.');
}
