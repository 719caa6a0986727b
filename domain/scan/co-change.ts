import { tally, unique } from '../tally.js';

export interface Commit {
  id: string;
  /** `from` is the earlier path of a file that the commit renamed. */
  changes: { path: string; from?: string }[];
}

export interface CoChange {
  path: string;
  /** How many commits changed `path`. */
  commits: number;
  partners: { path: string; together: number }[];
  /** The latest commits that show it. */
  evidence: string[];
}

/** A larger commit is a reformatting, an import or a release, which ties nothing together. */
const LARGEST_COMMIT = 25;
/** Twice may be chance. */
const LEAST_TOGETHER = 3;
/** A partner must change more often than not. */
const LEAST_SHARE = 0.6;
export const MOST_PARTNERS = 5;
const MOST_FILES = 200;
const SHOWN_COMMITS = 3;
const LOCKFILE = /(?:\.lockb?|-lock\.(?:json|yaml)|go\.sum)$/;

/** For each file that exists, those that mostly change with it. `history` is newest first. */
export function coChanges(history: Commit[], exists: (path: string) => boolean): CoChange[] {
  const touches = underCurrentNames(history)
    .filter(({ paths }) => paths.length <= LARGEST_COMMIT)
    .flatMap(({ id, paths }) => {
      const present = paths.filter(exists);
      return present.map((path) => ({ id, path, others: present.filter((other) => other !== path) }));
    });
  const found = tally(touches, ({ path }) => path).flatMap((commits): CoChange[] => {
    const [{ path }] = commits;
    const partners = tally(
      commits.flatMap(({ others }) => others),
      (other) => other,
    )
      .map((group) => ({ path: group[0], together: group.length }))
      .filter(({ together }) => together >= LEAST_TOGETHER && together / commits.length >= LEAST_SHARE)
      .slice(0, MOST_PARTNERS);
    const [closest] = partners;
    if (!closest || LOCKFILE.test(path)) return [];
    const evidence = commits.filter(({ others }) => others.includes(closest.path)).map(({ id }) => id);
    return [{ path, commits: commits.length, partners, evidence: evidence.slice(0, SHOWN_COMMITS) }];
  });
  return found.slice(0, MOST_FILES);
}

function underCurrentNames(history: Commit[]): { id: string; paths: string[] }[] {
  const renamed = new Map<string, string>();
  return history.map(({ id, changes }) => {
    const current = changes.map(({ path, from }) => ({ path: renamed.get(path) ?? path, from }));
    for (const { path, from } of current) if (from) renamed.set(from, path);
    return { id, paths: unique(current.map(({ path }) => path)) };
  });
}
