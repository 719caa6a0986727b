import { execFile } from 'node:child_process';
import { redactAndClip } from '../../domain/text/redact.js';
import { MINUTE } from '../../domain/time.js';

export class GitFailure extends Error {
  override readonly name = 'GitFailure';
}

export interface GitOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
}

/** Git sets these for its hooks. Left in place, they would aim our commands at the hook's repository. */
const REPOSITORY_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;
const LARGEST_OUTPUT = 256 * 1024 * 1024;

/** Runs git in `folder`, with no shell. A failure carries git's own words, redacted. */
export function gitBytes(folder: string, args: string[], { input, env }: GitOptions = {}): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
  const options = {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), ...env },
    encoding: 'buffer',
    maxBuffer: LARGEST_OUTPUT,
    timeout: 2 * MINUTE,
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const said = error.killed ? 'it took over 2 minutes' : redactAndClip(stderr.toString().trim(), 500);
      reject(
        new GitFailure(error.code === 'ENOENT' ? 'git is not installed.' : `git ${args[0]} failed: ${said}`),
      );
    });
    child.stdin?.on('error', () => {}).end(input);
  });
}

export async function git(folder: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(folder, args, options)).toString().replace(/\n$/, '');
}

/** For a question that git answers by failing, such as whether a branch exists. */
export function gitOrNothing(folder: string, args: string[]): Promise<string | undefined> {
  return git(folder, args).catch(() => undefined);
}
