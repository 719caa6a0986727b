// With our entries out, a file that was blank before `init` looks like one that `init` made. So it is noted.
import { resolve } from 'node:path';
import { readHomeFile, writeHomeFile } from '../../adapters/home.js';
import type { Change } from './plan.js';

/** Empty, or nothing but names, brackets and Cursor's `"version": 1`. So a note never holds a setting. */
const isBlank = (text: string): boolean => /^[\s{}[\],1]*$/.test(text.replace(/"[^"]*"\s*:/g, ''));

export function noteBlankFiles(home: string, root: string, installed: Change[]): void {
  const noted = readHomeFile(home, 'blank-files.json');
  const news = installed
    .filter(({ change, before }) => change !== 'none' && isBlank(before ?? ''))
    .map(({ path, before }) => [resolve(root, path), before] as const)
    .filter(([file, before]) => noted[file] !== before);
  if (news.length > 0) writeHomeFile(home, 'blank-files.json', { ...noted, ...Object.fromEntries(news) });
}

/** Puts such a file back as it was, where uninstalling would delete it. */
export function sparingBlankFiles(home: string, root: string, uninstalled: Change[]): Change[] {
  const noted = readHomeFile(home, 'blank-files.json');
  return uninstalled.map((edit) => {
    const text = noted[resolve(root, edit.path)];
    return edit.change === 'delete' && text !== undefined ? { ...edit, change: 'update', text } : edit;
  });
}

export function forgetBlankFiles(home: string, root: string, uninstalled: Change[]): void {
  const noted = Object.entries(readHomeFile(home, 'blank-files.json'));
  const done = uninstalled.filter(({ change }) => change !== 'none').map(({ path }) => resolve(root, path));
  const left = noted.filter(([file]) => !done.includes(file));
  if (left.length < noted.length) writeHomeFile(home, 'blank-files.json', Object.fromEntries(left));
}
