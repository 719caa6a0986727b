import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from './scratch.js';

/** Git as a user with no settings of their own has it. */
const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Ada',
  GIT_AUTHOR_EMAIL: 'ada@example.com',
  GIT_COMMITTER_NAME: 'Ada',
  GIT_COMMITTER_EMAIL: 'ada@example.com',
};

/** A new repository on `main` whose first commit holds `files`. A file given as null is removed. */
export function repository(files = { 'README.md': '# Shop\n' }, root = join(scratchFolder(), 'shop')) {
  const git = (...args) =>
    execFileSync('git', args, { cwd: root, env: ENV, encoding: 'utf8', stdio: 'pipe' }).trim();
  function write(changes) {
    for (const [path, text] of Object.entries(changes)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      if (text === null) rmSync(join(root, path));
      else writeFileSync(join(root, path), text);
    }
  }
  function commit(changes) {
    write(changes);
    git('add', '--all');
    git('commit', '--message', 'Change');
  }
  mkdirSync(root, { recursive: true });
  git('init', '--initial-branch', 'main');
  commit(files);
  return { root, git, write, commit };
}

/** A bare repository, and a maintainer's clone that pushes to its main branch. */
export function bareRepository(files) {
  const clone = repository(files);
  const url = join(scratchFolder(), 'memory.git');
  clone.git('clone', '--bare', '.', url);
  clone.git('remote', 'add', 'origin', url);
  return {
    url,
    branches: () => clone.git('ls-remote', '--heads', 'origin'),
    publish(changes) {
      clone.commit(changes);
      clone.git('push', 'origin', 'main');
    },
    merge(branch) {
      clone.git('pull', '--no-rebase', '--no-edit', 'origin', branch);
      clone.git('push', 'origin', 'main');
    },
  };
}
