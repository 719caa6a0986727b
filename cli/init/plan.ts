import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../../domain/errors.js';
import type { Launcher } from './launcher.js';

/** One of an agent's files. Each function takes its text, which is empty where there is no file, and gives the new. */
export interface SettingsFile {
  /** From the top of the checkout, or of the folder that it is installed in. */
  path: string;
  holds: 'hooks' | 'MCP server' | 'learn-loop command' | 'plugin' | 'permission';
  install(text: string, launcher: Launcher): string;
  uninstall(text: string): string;
}

export interface Change {
  path: string;
  holds: SettingsFile['holds'];
  change: 'create' | 'update' | 'delete' | 'none';
  /** Absent where there is no file. */
  before?: string;
  text: string;
}

const BOM = '\uFEFF';

/** What editing would do to each file. It throws before anything is written if one of them cannot be read. */
export function plan(
  root: string,
  files: SettingsFile[],
  edit: (file: SettingsFile, text: string) => string,
): Change[] {
  return files.map((file) => {
    const { path, holds } = file;
    try {
      const exists = existsSync(join(root, path));
      const before = exists ? readText(join(root, path)) : '';
      const mark = before.startsWith(BOM) ? BOM : '';
      const text = mark + edit(file, before.slice(mark.length));
      const change = text === before ? 'none' : text === mark ? 'delete' : exists ? 'update' : 'create';
      return { path, holds, change, before: exists ? before : undefined, text };
    } catch (error) {
      throw new Error(`${path} cannot be edited: ${messageOf(error)}.`);
    }
  });
}

/** Another encoding would be mangled on its way back, and no agent reads one. */
function readText(path: string): string {
  const bytes = readFileSync(path);
  const text = bytes.toString();
  if (bytes.includes(0) || !Buffer.from(text).equals(bytes))
    throw new Error('it is not UTF-8. Save it as UTF-8');
  return text;
}

export function apply(root: string, changes: Change[]): void {
  for (const { path, change, text } of changes) {
    if (change === 'delete') removeFile(root, path);
    else if (change !== 'none') writeFile(join(root, path), text);
  }
}

/** Agents watch these files, so none is seen half-written. A link stays a link, and the mode stays. */
function writeFile(path: string, text: string): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.new`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(draft, text);
  if (existsSync(target)) chmodSync(draft, statSync(target).mode);
  renameSync(draft, target);
}

function removeFile(root: string, path: string): void {
  const file = join(root, path);
  if (lstatSync(file).isSymbolicLink()) {
    writeFile(file, path.endsWith('.json') ? '{}\n' : '');
    return;
  }
  rmSync(file);
  const isEmpty = (folder: string): boolean =>
    lstatSync(folder).isDirectory() && readdirSync(folder).length === 0;
  for (let folder = dirname(file); folder !== root && isEmpty(folder); folder = dirname(folder))
    rmdirSync(folder);
}
