import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import { editableText, encodeText, markOf } from '../../adapters/decode-text.js';
import { replaceFile } from '../../adapters/files.js';
import { messageOf } from '../../domain/errors.js';
import type { SettingsFile } from '../agents/settings-files.js';

export interface Change {
  path: string;
  holds: SettingsFile['holds'];
  change: 'create' | 'update' | 'delete' | 'none';
  /** Absent where there is no file. */
  before?: string;
  text: string;
}

/** What earlier edits have made of each file, since one may be edited twice: for its hooks, then for a permission. */
export type Drafts = Map<string, string | undefined>;

/** What editing would do to each file. It throws before anything is written if one of them cannot be read. */
export function plan(
  root: string,
  files: SettingsFile[],
  edit: (file: SettingsFile, text: string) => string,
  drafts: Drafts = new Map(),
): Change[] {
  return files.map((file) => {
    const { path, holds } = file;
    const at = resolve(root, path);
    try {
      const present = drafts.has(at) ? drafts.get(at) : readText(at);
      const [exists, before] = [present !== undefined, present ?? ''];
      const text = edit(file, before);
      const change = text === before ? 'none' : text === '' ? 'delete' : exists ? 'update' : 'create';
      if (change !== 'none') drafts.set(at, change === 'delete' ? undefined : text);
      return { path, holds, change, before: present, text };
    } catch (error) {
      throw new Error(`${path} cannot be edited: ${messageOf(error)}.`);
    }
  });
}

/** Another encoding would be mangled on its way back, and no agent reads one. */
function readText(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const bytes = readFileSync(path);
  const text = editableText(bytes);
  if (text === undefined || markOf(bytes)?.startsWith('utf-16'))
    throw new Error('it is not UTF-8. Save it as UTF-8');
  return text;
}

export function apply(root: string, changes: Change[]): void {
  for (const { path, change, text } of changes) {
    if (change === 'delete') removeFile(root, path);
    else if (change !== 'none') writeFile(resolve(root, path), text, isAbsolute(path));
  }
}

/** Agents watch these files, so none is seen half-written. A link stays a link; mode and byte order mark stay. */
function writeFile(path: string, text: string, personal = false): void {
  const target = existsSync(path) ? realpathSync(path) : undefined;
  mkdirSync(dirname(path), { recursive: true });
  if (target) replaceFile(target, encodeText(text, markOf(readFileSync(target))), statSync(target).mode);
  else replaceFile(path, text, personal ? 0o600 : undefined);
}

function removeFile(root: string, path: string): void {
  const file = resolve(root, path);
  if (lstatSync(file).isSymbolicLink()) {
    writeFile(file, path.endsWith('.json') ? '{}\n' : '');
    return;
  }
  rmSync(file);
  const isEmpty = (folder: string): boolean =>
    lstatSync(folder).isDirectory() && readdirSync(folder).length === 0;
  for (let folder = dirname(file); folder.startsWith(root + sep) && isEmpty(folder); folder = dirname(folder))
    rmdirSync(folder);
}
