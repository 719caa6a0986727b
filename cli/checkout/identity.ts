// Hooks load this on every tool call, so it imports only Node and starts no process.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

/** Entries in the order of the file, named as `git config --list` names them. */
type GitConfig = { name: string; value: string }[];

const SECTION = /^\[\s*([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\s*\]\s*/;
const ENTRY = /^([\w-]+)\s*=\s*((?:"(?:[^"\\]|\\.)*"|\\.|[^"#;\\])*)/;

/** Reads a git config file without starting git. Includes are not followed. */
function parseGitConfig(text: string): GitConfig {
  const entries: GitConfig = [];
  let section = '';
  for (const raw of text.replace(/\\\r?\n/g, '').split('\n')) {
    const line = raw.trim();
    const [header = '', kind, subsection] = SECTION.exec(line) ?? [];
    if (kind) section = subsection ? `${kind.toLowerCase()}.${subsection}` : kind.toLowerCase();
    const [, key, value = ''] = ENTRY.exec(line.slice(header.length)) ?? [];
    if (key) {
      entries.push({
        name: `${section}.${key.toLowerCase()}`,
        value: value.trim().replace(/\\(.)|"/g, '$1'),
      });
    }
  }
  return entries;
}

export interface Checkout {
  /** The top of the working tree. Outside a repository, the folder itself. */
  root: string;
  project: string;
  inRepository: boolean;
}

export interface Repository extends Omit<Checkout, 'inRepository'> {
  /** The `.git` folder that all its worktrees share. Absent outside a repository. */
  commonDir?: string;
  /** The main worktree. */
  main: string;
  /** What its id is hashed from, unless that is overridden. */
  address: string;
}

const HASH_DIGITS = 8;
/** What a name's 100 characters leave for the repository's. */
const LONGEST_NAME = 100 - HASH_DIGITS - 1;

/** The checkout that holds `folder`. `LESSONLOOP_PROJECT`, then `git config lessonloop.project`, override its id. */
export function checkoutAt(folder: string, env: NodeJS.ProcessEnv = process.env): Checkout {
  const { root, project, commonDir } = repositoryAt(folder, env);
  return { root, project, inRepository: commonDir !== undefined };
}

export function repositoryAt(folder: string, env: NodeJS.ProcessEnv = process.env): Repository {
  const start = realPath(folder);
  const found = findRepository(start);
  const root = found?.root ?? start;
  const config = found ? parseGitConfig(textOf(join(found.commonDir, 'config'))) : [];
  const chosen = env.LESSONLOOP_PROJECT?.trim() || config.findLast(named('lessonloop.project'))?.value;
  const origin = config.find(named('remote.origin.url'))?.value;
  const main = found ? mainWorktree(found.commonDir) : root;
  const address = origin ? addressOf(expanded(origin, config, env), main) : main;
  return {
    root,
    project: chosen ? fold(chosen) : idFor(address),
    commonDir: found?.commonDir,
    main,
    address,
  };
}

/** The checkout that the worktree at `root` was added to. Any other checkout is its own. */
export function mainCheckoutOf(root: string): string {
  const found = findRepository(realPath(root));
  return found && basename(found.commonDir) === '.git' ? dirname(found.commonDir) : realPath(root);
}

/** The id that a checkout with this origin has. */
export const projectOfRemote = (url: string): string => idFor(addressOf(url, '.'));

const named = (name: string) => (entry: GitConfig[number]) => entry.name === name;
const fold = (text: string): string => text.toLowerCase().normalize('NFC');

function findRepository(folder: string): { root: string; commonDir: string } | undefined {
  const dotGit = join(folder, '.git');
  const link = /^gitdir: (.+)$/m.exec(textOf(dotGit))?.[1];
  const gitDir = link ? resolve(folder, link.trim()) : dotGit;
  if (existsSync(join(gitDir, 'HEAD'))) {
    return { root: folder, commonDir: realPath(resolve(gitDir, textOf(join(gitDir, 'commondir')).trim())) };
  }
  return dirname(folder) === folder ? undefined : findRepository(dirname(folder));
}

/** A bare repository often hides as `.bare` in the folder of its worktrees. */
function mainWorktree(commonDir: string): string {
  return basename(commonDir).startsWith('.') ? dirname(commonDir) : commonDir;
}

/** Applies `url.<base>.insteadOf`, by which `gh:acme/api` stands for a whole address. */
function expanded(url: string, config: GitConfig, env: NodeJS.ProcessEnv): string {
  if (url.includes('://') || url.includes('@')) return url;
  const personal = parseGitConfig(textOf(env.GIT_CONFIG_GLOBAL ?? join(homedir(), '.gitconfig')));
  const [alias] = [...config, ...personal]
    .filter(({ name, value }) => /^url\..+\.insteadof$/.test(name) && url.startsWith(value))
    .sort((a, b) => b.value.length - a.value.length);
  return alias ? alias.name.slice('url.'.length, -'.insteadof'.length) + url.slice(alias.value.length) : url;
}

/** `host/path`, the same for each way of reaching one repository. A local remote is its folder. */
function addressOf(url: string, base: string): string {
  const [, host, path] =
    /^(?!file:)[a-z+]+:\/\/(?:[^/]*@)?([^/]+?)(?::\d*)?\/(.*)$/i.exec(url) ??
    /^(?!file:)(?:[^/@]+@)?([^/:]{2,}):(.*)$/.exec(url) ??
    [];
  if (host === undefined || path === undefined) {
    return realPath(resolve(base, url.replace(/^file:\/\//, ''))).replace(/[\\/]\.git$/, '');
  }
  const plainPath = fold(decoded(path))
    .replace(/^\/+|(?:\.git)?\/*$/g, '')
    // What Azure DevOps and Bitbucket Server add for one protocol only.
    .replace(/^(?:v3|scm)\/(?=.+\/)|_git\//g, '');
  return `${plainHost(host)}/${plainPath}`;
}

export const plainHost = (host: string): string => fold(host).replace(/^(?:www|ssh|altssh)\./, '');

export function idFor(address: string): string {
  const name = fold(basename(address))
    .replace(/\.git$/, '')
    .replace(/[^\p{L}\p{M}\p{Nd}._-]+/gu, '-')
    .replace(/^[.-]+/, '');
  const hash = createHash('sha256').update(address.normalize('NFC')).digest('hex');
  return `${[...name].slice(0, LONGEST_NAME).join('') || 'project'}-${hash.slice(0, HASH_DIGITS)}`;
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : resolve(path);
}

/** Empty for a folder, or a file that cannot be read. */
export function textOf(path: string): string {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}
