import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decodeText, encodeText, type Mark, markOf } from '../decode-text.js';
import { GitFailure, git, gitBytes, gitOrNothing } from './git.js';

/** The tip of a remote's main branch. It has no working tree, so no hook, filter or link in it ever takes effect. */
export interface Remote {
  branch: string;
  commit: string;
  read(wanted: (path: string) => boolean): Promise<Map<string, string>>;
  /** Stages files on top of the tip. */
  draft(files: Map<string, string>): Promise<Draft>;
}

export interface Draft {
  diff: string;
  /** Pushes a branch whose name ends in a hash of the change, unless it is there. It never moves an existing branch. */
  push(prefix: string, message: string): Promise<{ branch: string; existed: boolean }>;
}

/** Git's other transports, such as `ext::`, run commands. */
const PROTOCOLS = { GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh' };
const UNATTENDED = {
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS_REQUIRE: 'force',
  SSH_ASKPASS: 'false',
};

/** Gives `use` the remote, or nothing if it has no commits. Only where a person is `attending` may git ask for a password. */
export async function withRemote<T>(
  { url, attending }: { url: string; attending: boolean },
  use: (remote: Remote | undefined) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'lessonloop-shared-'));
  const env = { ...PROTOCOLS, ...(!attending && UNATTENDED), GIT_DIR: folder };
  const run: Run = (args, input, more) => git(folder, args, { input, env: { ...env, ...more } });
  try {
    const refs = await run(['ls-remote', '--symref', '--', url, 'HEAD', 'refs/heads/*']);
    if (!refs) return await use(undefined);
    const branches = [...refs.matchAll(/^[\da-f]+\trefs\/heads\/(.+)$/gm)].map(([, name]) => name);
    const head = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(refs)?.[1];
    const branch = [head, 'main', 'master'].find((name) => branches.includes(name));
    if (!branch) throw new GitFailure('The repository has no default branch, and none named main or master.');

    await run([
      'init',
      '--quiet',
      '--bare',
      '--template=',
      `--object-format=${/^[\da-f]{64}/m.test(refs) ? 'sha256' : 'sha1'}`,
    ]);
    await run(['fetch', '--quiet', '--depth=1', '--no-tags', '--', url, `refs/heads/${branch}`]);
    const commit = await run(['rev-parse', 'FETCH_HEAD']);
    const marks = new Map<string, Mark>();
    return await use({
      branch,
      commit,
      async read(wanted) {
        const files = new Map<string, string>();
        for (const row of (await run(['ls-tree', '-r', '-z', commit])).split('\0')) {
          const [, blob, path = ''] = /^100\d+ blob (\w+)\t(.+)$/s.exec(row) ?? [];
          if (!blob || !wanted(path)) continue;
          const bytes = await gitBytes(folder, ['cat-file', 'blob', blob], { env });
          files.set(path, decodeText(bytes));
          marks.set(path, markOf(bytes));
        }
        return files;
      },
      async draft(files) {
        const tree = await treeWith(run, commit, files, marks);
        const diff = await run(['-c', 'core.quotePath=false', 'diff-tree', '--patch', commit, tree]);
        async function push(prefix: string, message: string): ReturnType<Draft['push']> {
          const name = `${prefix}-${tree.slice(0, 8)}`;
          if (branches.includes(name)) return { branch: name, existed: true };
          const id = await run(['commit-tree', tree, '-p', commit], message, await authorEnv());
          await run(['push', '--quiet', '--', url, `${id}:refs/heads/${name}`]);
          return { branch: name, existed: false };
        }
        return { diff, push };
      },
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

type Run = (args: string[], input?: string | Buffer, env?: NodeJS.ProcessEnv) => Promise<string>;

async function treeWith(
  run: Run,
  commit: string,
  files: Map<string, string>,
  marks: Map<string, Mark>,
): Promise<string> {
  await run(['read-tree', commit]);
  for (const [path, text] of files) {
    const blob = await run(['hash-object', '-w', '--stdin'], encodeText(text, marks.get(path)));
    await run(['update-index', '--add', '--cacheinfo', '100644', blob, path]);
  }
  return run(['write-tree']);
}

/** The user as git knows them in the current folder, or Lessonloop where git knows nobody. */
async function authorEnv(): Promise<NodeJS.ProcessEnv> {
  const identity = await gitOrNothing(process.cwd(), ['var', 'GIT_AUTHOR_IDENT']);
  const [, name = 'Lessonloop', email = 'lessonloop@localhost'] = /^(.+) <(.*)>/.exec(identity ?? '') ?? [];
  return {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
  };
}
