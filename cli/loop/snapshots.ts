import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { sha256 } from '../../adapters/crypto.js';

/** Outside a repository there may be no `.gitignore` to say so. */
const USUALLY_IGNORED = ['node_modules/', '.venv/', 'venv/', '__pycache__/', '.pytest_cache/', 'target/'];

export interface Diff {
  files: string[];
  patch: string;
  /** The same for the same edit, wherever in its file the lines have moved to. */
  id: string;
}

/** States of the working tree, each named by the hash of its content. Ignored files are no part of one. */
export interface Snapshots {
  take(): string;
  diff(from: string, to: string): Diff;
  /** Takes the files from `current`, the latest snapshot, back to `earlier`. */
  restore(earlier: string, current: string): void;
}

type Git = (args: string[], input?: string) => string;

function gitIn(cwd: string, env: NodeJS.ProcessEnv): Git {
  return (args, input) => {
    const options = { cwd, input, env: { ...process.env, ...env }, maxBuffer: Number.POSITIVE_INFINITY };
    const { error, status, stdout, stderr } = spawnSync('git', args, { ...options, encoding: 'utf8' });
    if (error) throw new Error(`The loop needs git to compare changes: ${error.message}`);
    if (status !== 0) throw new Error(`git ${args[0]} failed in ${cwd}: ${stderr.trim()}`);
    return stdout;
  };
}

/** The index and new objects are kept in `store`, so the user's repository is only ever read. */
function openStore(folder: string, store: string): { root: string; git: Git } {
  const succeeds = (...args: string[]): boolean => spawnSync('git', args, { cwd: folder }).status === 0;
  rmSync(join(store, 'index.lock'), { force: true }); // Left by a kill: one loop at a time runs here.
  if (!succeeds('rev-parse', '--show-toplevel') || succeeds('check-ignore', '-q', '.')) {
    gitIn(folder, {})(['init', '-q', '--bare', '--template=', store]);
    mkdirSync(join(store, 'info'), { recursive: true });
    writeFileSync(join(store, 'info', 'exclude'), USUALLY_IGNORED.join('\n'));
    return { root: folder, git: gitIn(folder, { GIT_DIR: store, GIT_WORK_TREE: folder }) };
  }

  const ask = (...args: string[]): string =>
    resolve(folder, gitIn(folder, {})(['rev-parse', ...args]).trim());
  const [objects, index] = [join(store, 'objects'), join(store, 'index')];
  mkdirSync(join(objects, 'info'), { recursive: true });
  writeFileSync(join(objects, 'info', 'alternates'), ask('--git-path', 'objects'));
  // Their index knows which files are tracked though ignored, and spares us hashing the rest.
  const theirs = ask('--git-path', 'index');
  if (existsSync(theirs)) copyFileSync(theirs, index);
  const root = ask('--show-toplevel');
  return { root, git: gitIn(root, { GIT_INDEX_FILE: index, GIT_OBJECT_DIRECTORY: objects }) };
}

export function openSnapshots(folder: string, store: string, leftOut: string): Snapshots {
  const { root, git } = openStore(folder, store);
  const names = (...args: string[]): string[] => git(args).split('\0').filter(Boolean);
  const changed = (from: string, to: string, ...filter: string[]): string[] =>
    names('diff-tree', '-r', '-z', '--name-only', '--ignore-submodules', ...filter, from, to);

  return {
    take() {
      git(['add', '--all']);
      git(['update-index', '--force-remove', '--', relative(root, leftOut)]);
      return git(['write-tree']).trim();
    },

    diff(from, to) {
      const patch = git(['diff-tree', '--patch', '--binary', from, to]);
      const files = changed(from, to).map((file) => relative(folder, join(root, file)));
      return { files, patch, id: sha256(patch.replace(/^(?:index |@@ ).*$/gm, '')) };
    },

    restore(earlier, current) {
      const added = new Set(changed(earlier, current, '--diff-filter=A'));
      git(['read-tree', '--reset', earlier]);
      git(
        ['checkout-index', '--force', '-z', '--stdin'],
        changed(earlier, current, '--diff-filter=a').join('\0'),
      );
      // Asked after `.gitignore` is back: a file that the change only stopped ignoring, such as `.env`, is not new.
      for (const file of names('ls-files', '-z', '--others', '--exclude-standard'))
        if (added.has(file)) rmSync(join(root, file), { force: true });
    },
  };
}
