import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Commit } from '../../domain/scan/co-change.js';
import { unique } from '../../domain/tally.js';
import { git, gitOrNothing } from './git.js';

/** Older history says little of today's code. */
const READ_COMMITS = 1_000;
const GENERATED = /^(?:\..+|node_modules|vendor|target|dist|build|venv|__pycache__)$/;
const MOST_LOOSE_FILES = 100_000;

export interface Head {
  commit?: string;
  /** Whether this tree speaks for the project: all of its default branch is checked out. */
  onDefaultBranch: boolean;
}

export async function headOf(root: string): Promise<Head> {
  const ask = (...args: string[]): Promise<string | undefined> => gitOrNothing(root, args);
  const [commit, current, remoteHead, preferred, sparse, refs] = await Promise.all([
    ask('rev-parse', '--verify', '--quiet', 'HEAD'),
    ask('symbolic-ref', '--quiet', 'HEAD'),
    ask('symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD'),
    ask('config', 'init.defaultBranch'),
    ask('config', '--bool', 'core.sparseCheckout'),
    git(root, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/remotes/origin']),
  ]);
  const nameOf = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/origin)\//, '');
  const tips = refs
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '))
    .map(([id, ref = '']) => ({ id, name: nameOf(ref) }));
  const usual = ['main', 'master', 'trunk', preferred].find((name) => tips.some((tip) => tip.name === name));
  // A clone of one branch says nothing of which is the default, but a repository that has no other does.
  const alone = tips.length <= 1 && !refs.includes('refs/remotes/') && current ? nameOf(current) : undefined;
  const main = remoteHead ? nameOf(remoteHead) : (usual ?? alone);
  const onMain = current
    ? nameOf(current) === main
    : tips.some(({ id, name }) => name === main && id === commit);
  return { commit, onDefaultBranch: onMain && sparse !== 'true' };
}

/** The files that are there and that git does not ignore. */
export async function trackedFiles(root: string): Promise<string[]> {
  const listed = await git(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  return unique(listed.split('\0'))
    .filter((path) => path && existsSync(join(root, path)))
    .sort();
}

/** The files of a folder that is no repository, without what tools generate. */
export function looseFiles(root: string): string[] {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (entry.isFile()) files.push(folder + entry.name);
      else if (entry.isDirectory() && !GENERATED.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
    if (files.length > MOST_LOOSE_FILES)
      throw new Error(
        `${root} is no git repository, and holds over 100,000 files. Run this in a project's folder.`,
      );
  }
  return files.sort();
}

/** The latest commits, newest first. A shallow clone has too few to learn from, so it gives none. */
export async function historyOf(root: string): Promise<Commit[] | undefined> {
  if ((await git(root, ['rev-parse', '--is-shallow-repository'])) === 'true') return undefined;
  const flags = [
    '-z',
    '--no-merges',
    '--no-show-signature',
    '--name-status',
    '--find-renames',
    '--format=%H',
  ];
  const fields = (await git(root, ['log', `--max-count=${READ_COMMITS}`, ...flags])).split('\0').values();
  const next = (): string => fields.next().value ?? '';
  const commits: Commit[] = [];
  for (const field of fields) {
    const word = field.trim();
    if (/^[\da-f]{40,}$/.test(word)) commits.push({ id: word, changes: [] });
    else if (word)
      commits.at(-1)?.changes.push(word.startsWith('R') ? { from: next(), path: next() } : { path: next() });
  }
  return commits;
}
