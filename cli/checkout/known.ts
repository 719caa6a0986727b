// A checkout's id changes with its remote, or with its folder if it has none. So the home folder keeps the ids that each
// checkout has had. Hooks load this on every tool call, so it imports only Node and starts no process.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { type KnownCheckout, readHomeFile, writeHomeFile } from '../../adapters/home.js';
import { MOST_RELATED_PROJECTS } from '../../domain/limits.js';
import { DAY } from '../../domain/time.js';
import { idFor, plainHost, type Repository, repositoryAt, textOf } from './identity.js';

/** Whoever has not merged by then meant the projects to be apart. */
const REMIND_FOR = 14 * DAY;
const MOST_CHECKOUTS = 500;

export function knownCheckouts(home: string): [root: string, KnownCheckout][] {
  return Object.entries(readHomeFile(home, 'checkouts.json')).flatMap(([root, known]) =>
    known?.project && known.former ? [[root, known] satisfies [string, KnownCheckout]] : [],
  );
}

/** Records the checkout's id. If that has changed, the earlier one is kept, and a pause under it goes on. */
export function noteCheckout(home: string, folder: string, env: NodeJS.ProcessEnv): void {
  // It names a project for one command, and says nothing about the checkout.
  if (env.LESSONLOOP_PROJECT?.trim() || !existsSync(home) || !existsSync(folder)) return;
  const repository = repositoryAt(folder, env);
  const { root, project } = repository;
  const all = knownCheckouts(home);
  const folderMark = folderMarkOf(repository);
  const own = new Map(all).get(root);
  if (own?.project === project && own.folderMark === folderMark) return;

  const historyMark = historyMarkOf(repository);
  const isSame = ([path, other]: [string, KnownCheckout]): boolean =>
    other.folderMark === folderMark ||
    (historyMark !== undefined && other.historyMark === historyMark && (path === root || !existsSync(path)));
  const same = all.filter(isSame).map(([, other]) => other);
  const left = same.map((other) => other.project).filter((other) => other !== project);
  const former = Object.fromEntries(
    [
      ...same.flatMap((other) => Object.entries(other.former)),
      ...left.map((other): [string, string] => [other, new Date().toISOString()]),
    ].filter(([other]) => other !== project),
  );
  const known = { project, folderMark, historyMark, former };
  const others = all.filter(([path]) => path !== root);
  save(home, [
    ...others.map((entry): [string, KnownCheckout] => (isSame(entry) ? [entry[0], known] : entry)),
    [root, known],
  ]);
  carryPause(home, left, project);
}

/** A checkout's id, and the earlier ones that no other checkout still has. */
export function ownIdsOf(home: string, root: string): string[] {
  const all = knownCheckouts(home);
  const former = Object.keys(new Map(all).get(root)?.former ?? {});
  const isInUse = (id: string): boolean =>
    all.some(([path, { project }]) => project === id && existsSync(path));
  return [repositoryAt(root, {}).project, ...former.filter((id) => !isInUse(id))];
}

/** The paused projects, with the ids that their checkouts have taken since a hook or a command last ran there. */
export function pausedProjects(home: string): string[] {
  const read = (): string[] => readHomeFile(home, 'paused.json').projects ?? [];
  const before = read();
  for (const [root, { project }] of knownCheckouts(home))
    if (before.includes(project)) noteCheckout(home, root, {});
  return read();
}

/** The other ids under which this checkout's memory may lie: those that it had lately, and those of its host's SSH aliases. */
export function relatedProjects(home: string, folder: string, env: NodeJS.ProcessEnv): string[] {
  if (env.LESSONLOOP_PROJECT?.trim()) return [];
  const { root, project, address } = repositoryAt(folder, env);
  const former = Object.entries(new Map(knownCheckouts(home)).get(root)?.former ?? {})
    .filter(([, at]) => Date.now() - Date.parse(at) < REMIND_FOR)
    .map(([id]) => id);
  const [, host, path] = /^([^/\\]+)\/(.+)/.exec(address) ?? [];
  const hosts = host && project === idFor(address) ? otherNamesOf(host, env.HOME || homedir()) : [];
  return [...former, ...hosts.map((other) => idFor(`${other}/${path}`))].slice(0, MOST_RELATED_PROJECTS);
}

/** The same, once in a conversation. */
export function relatedProjectsOnce(
  home: string,
  { root: folder, conversation }: { root: string; conversation: string },
  env: NodeJS.ProcessEnv,
): string[] | undefined {
  const related = relatedProjects(home, folder, env);
  if (related.length === 0) return undefined;
  const { root } = repositoryAt(folder, env);
  const all = new Map(knownCheckouts(home));
  const known = all.get(root);
  if (!known || known.toldIn === conversation) return undefined;
  save(home, [...all.set(root, { ...known, toldIn: conversation })]);
  return related;
}

/** It survives a rename, and a new folder at the same path has another. */
function folderMarkOf({ main }: Repository): string {
  const { ino, birthtimeMs } = statSync(main);
  // Numbers are used again, so without a time of birth the path has to do.
  return birthtimeMs > 0 ? `${ino}-${birthtimeMs}` : main;
}

/** The first line of the reflog says when this clone was made. It survives a move to another disk. */
function historyMarkOf({ commonDir }: Repository): string | undefined {
  const [first] = commonDir ? textOf(join(commonDir, 'logs', 'HEAD')).split('\n', 1) : [];
  return first ? createHash('sha256').update(first).digest('hex').slice(0, 16) : undefined;
}

function carryPause(home: string, left: string[], project: string): void {
  const { everywhere = false, projects = [] } = readHomeFile(home, 'paused.json');
  if (left.some((other) => projects.includes(other)) && !projects.includes(project))
    writeHomeFile(home, 'paused.json', { everywhere, projects: [...projects, project] });
}

function save(home: string, all: [string, KnownCheckout][]): void {
  try {
    writeHomeFile(home, 'checkouts.json', Object.fromEntries(all.slice(-MOST_CHECKOUTS)));
  } catch {
    // A home that cannot be written, as in a sandbox, must not cost the agent its answer.
  }
}

/** The other names of a host in the user's SSH configuration: the one that it is an alias of, and that one's aliases. */
export function otherNamesOf(host: string, userHome: string): string[] {
  const hosts = hostNamesIn(linesOf(join(userHome, '.ssh', 'config'), userHome));
  const real = hosts.find(({ pattern }) => matches(pattern, host))?.hostName ?? host;
  const aliases = hosts.filter(({ pattern, hostName }) => hostName === real && !/[*?!]/.test(pattern));
  return [...new Set([real, ...aliases.map(({ pattern }) => pattern)])].filter((name) => name !== host);
}

/** Each line as its words. `Include` is followed one file deep. */
function linesOf(file: string, userHome: string, included = false): string[][] {
  return textOf(file)
    .split('\n')
    .flatMap((line) => {
      const [keyword = '', ...values] = line.replace(/#.*/, '').match(/[^\s="]+/g) ?? [];
      if (keyword.toLowerCase() !== 'include' || included) return [[keyword, ...values]];
      return values.flatMap((path) => filesOf(path, userHome)).flatMap((one) => linesOf(one, userHome, true));
    });
}

function filesOf(pattern: string, userHome: string): string[] {
  const path = resolve(userHome, '.ssh', pattern.replace(/^~\//, '../'));
  const names = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
  return names.filter((name) => matches(basename(path), name)).map((name) => join(dirname(path), name));
}

function hostNamesIn(lines: string[][]): { pattern: string; hostName: string }[] {
  let patterns: string[] = [];
  return lines.flatMap((words) => {
    const [keyword, ...values] = words.map((word) => word.toLowerCase());
    if (keyword === 'host' || keyword === 'match') patterns = keyword === 'host' ? values : [];
    const [hostName] = values;
    const names = keyword === 'hostname' && hostName && !hostName.includes('%');
    return names ? patterns.map((pattern) => ({ pattern, hostName: plainHost(hostName) })) : [];
  });
}

function matches(pattern: string, name: string): boolean {
  const source = pattern.replace(/\W/g, (mark) => ({ '*': '.*', '?': '.' })[mark] ?? `\\${mark}`);
  return new RegExp(`^${source}$`).test(name);
}
