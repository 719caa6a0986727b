// Which project a past conversation belongs to. Its folder may be gone, as worktrees soon are.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { homeFolder } from '../../adapters/home.js';
import { checkoutAt, projectOfRemote, type Repository, repositoryAt, textOf } from './identity.js';
import { knownCheckouts } from './known.js';

/** What a transcript says of where it was held. */
export interface PastPlace {
  cwd?: string;
  branch?: string;
  remote?: string;
}

/** Many repositories have these, and a worktree seldom does. */
const COMMON_BRANCHES = ['main', 'master', 'trunk', 'develop', 'dev', 'staging', 'HEAD'];
/** The folders in which agents and their managers keep worktrees. */
const WORKTREES = /worktree|workspace/i;

export function projectOfPast({ cwd = '.', branch, remote }: PastPlace): string {
  const folder = resolve(cwd);
  const { project, inRepository, root } = checkoutAt(folder);
  if (process.env.LESSONLOOP_PROJECT?.trim()) return project;
  if (existsSync(folder)) return remote && !inRepository ? projectOfRemote(remote) : project;

  const known = knownCheckouts(homeFolder());
  const [seen] = known
    .filter(([path]) => isWithin(path, folder) && !existsSync(path))
    .sort(([a], [b]) => b.length - a.length);
  if (seen) return seen[1].project;
  // Some keep their whole home folder in git, which then holds every other repository.
  if (inRepository && root !== homedir()) return project;
  if (remote) return projectOfRemote(remote);
  const candidates = repositoriesAt(['.', ...known.map(([path]) => path), ...neighboursOf(folder)]);
  return ownerOf(folder, branch, candidates) ?? project;
}

const isWithin = (top: string, path: string): boolean => path === top || path.startsWith(top + sep);

const repositoriesAt = (folders: string[]): Repository[] =>
  folders
    .filter(existsSync)
    .map((folder) => repositoryAt(folder))
    .filter(({ commonDir }) => commonDir);

/** The repositories beside a removed folder, or beside the one that held it. */
function neighboursOf(folder: string): string[] {
  let standing = folder;
  while (!existsSync(standing) && standing !== dirname(standing)) standing = dirname(standing);
  return [standing, dirname(standing)]
    .flatMap((parent) => namesIn(parent).map((name) => join(parent, name)))
    .filter((path) => existsSync(join(path, '.git')));
}

/** The one repository that a removed folder was most likely a worktree of. */
function ownerOf(folder: string, branch: string | undefined, candidates: Repository[]): string | undefined {
  const scored = candidates.map((one) => ({ ...one, score: likelihood(folder, branch, one) }));
  const best = Math.max(...scored.map(({ score }) => score));
  const owners = new Set(scored.filter(({ score }) => score === best).map(({ project }) => project));
  return best > 0 && owners.size === 1 ? [...owners][0] : undefined;
}

/**
 * Unless git still lists it, two of three signs are needed: the folder is named after the repository, it lay where
 * worktrees do, and the repository has had its branch. Of two names that fit, the longer wins.
 */
function likelihood(
  folder: string,
  branch: string | undefined,
  { main, commonDir = '' }: Repository,
): number {
  const listed = namesIn(join(commonDir, 'worktrees')).some((name) => {
    const gitFile = textOf(join(commonDir, 'worktrees', name, 'gitdir')).trim();
    return gitFile !== '' && isWithin(dirname(resolve(commonDir, 'worktrees', name, gitFile)), folder);
  });
  if (listed) return Number.POSITIVE_INFINITY;

  const name = basename(main).replace(/\.git$/, '');
  const way = relative(dirname(main), folder).split(sep);
  const named = way.find(
    (part) => part === name || ['-', '_', '.'].some((mark) => part.startsWith(name + mark)),
  );
  const isCommon = COMMON_BRANCHES.includes(branch ?? '');
  const branches = [isCommon ? undefined : branch, named?.slice(name.length + 1)];
  const hadBranch = branches.some((one) => one && hasHadBranch(commonDir, one));
  // On a main branch, a neighbour such as `atlas-docs` was more likely a repository of its own.
  const near = way.some((part) => WORKTREES.test(part)) || (way[0] !== '..' && !isCommon);
  const signs = [named, near, hadBranch].filter(Boolean).length;
  return signs < 2 ? 0 : signs * 1_000 + (named ? name.length : 0);
}

/** A branch that was deleted may still be on the remote, or be named by its merge. */
function hasHadBranch(commonDir: string, branch: string): boolean {
  const refs = [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`];
  const packed = textOf(join(commonDir, 'packed-refs'));
  return (
    refs.some((ref) => textOf(join(commonDir, ref)) !== '' || packed.includes(` ${ref}\n`)) ||
    textOf(join(commonDir, 'logs', 'HEAD')).includes(`\tmerge ${branch}:`)
  );
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
