import { fingerprint } from '../actions/reading.js';
import { tally, unique } from '../tally.js';
import type { Background } from './background.js';
import type { Candidate } from './candidate.js';
import type { TaskEpisode } from './episode.js';
import { fixesOf } from './fix.js';

/** Episodes with one cause, one from each task, and what cured them. */
export interface Cluster {
  /** What its lesson is filed under. */
  signature: string;
  episodes: [TaskEpisode, ...TaskEpisode[]];
  fixes: Candidate[];
}

/**
 * Divides the episodes of one family of diagnostics by cause. They have one, unless those about some name were cured in
 * a way of their own.
 */
export function clustersOf(family: TaskEpisode[], background: Background): Cluster[] {
  const [first] = family;
  if (!first || isNoise(family, background)) return [];
  const clusterOf = (all: TaskEpisode[]): Cluster[] => {
    const [one, ...others] = tally(all, ({ taskId }) => taskId).map(
      (same) => same.find(({ cure }) => cure) ?? same[0],
    );
    if (!one) return [];
    const fixes = fixesOf([one, ...others], background);
    const signatures = unique((fixes[0]?.cured ?? all).map(({ diagnostic }) => diagnostic.signature));
    const [signature = '', another] = signatures;
    if (another) return [{ signature: first.diagnostic.family, episodes: [one, ...others], fixes }];
    // The fix was seen to work for one name alone, so it says nothing of the others.
    const own = all.filter(({ diagnostic }) => diagnostic.signature === signature);
    return own.length < all.length ? clusterOf(own) : [{ signature, episodes: [one, ...others], fixes }];
  };

  const [whole] = clusterOf(family);
  const cured = new Set(whole?.fixes.flatMap((fix) => fix.cured));
  const isOwn = ({ signature, fixes: [fix] }: Cluster): boolean =>
    fix !== undefined && signature !== whole?.signature && !fix.cured.some((episode) => cured.has(episode));
  const named = tally(family, ({ diagnostic }) => diagnostic.signature)
    .flatMap(clusterOf)
    .filter(isOwn);
  const taken = new Set(named.map(({ signature }) => signature));
  return [...named, ...clusterOf(family.filter(({ diagnostic }) => !taken.has(diagnostic.signature)))];
}

/** A line that passing runs also print is no cause. */
function isNoise(family: TaskEpisode[], background: Background): boolean {
  const { cause, family: key } = family[0]?.diagnostic ?? {};
  const passing = background.printedIn(fingerprint(key ?? ''));
  return cause !== 'rule' && passing >= 2 && passing >= unique(family.map(({ taskId }) => taskId)).length;
}
