import { SUPPRESSION } from '../actions/formats.js';
import type { Background } from './background.js';
import type { Candidate, FixSource } from './candidate.js';
import type { TaskEpisode } from './episode.js';
import * as sources from './fix-sources.js';

const SOURCES: FixSource[] = Object.values(sources);

/** What fewer of the recoveries did is beside the point. */
const LEAST_SHARE = 1 / 4;
/** An exception to a linter's rule is advised only where it is the project's custom. */
const CUSTOM = { tasks: 3, share: 1 / 2 };
/** A mistake with an obvious fix costs one step, so it is worth a warning only where this share of tasks make it. */
const COMMON = 1 / 10;

const bestFirst = (a: Candidate, b: Candidate): number =>
  Number(a.byExample ?? false) - Number(b.byExample ?? false) ||
  b.cured.length - a.cured.length ||
  b.strength - a.strength;

/** The fix that the recovering tasks agree on, and a second one if enough of the rest agree on it. */
export function fixesOf(episodes: TaskEpisode[], background: Background): Candidate[] {
  const cured = episodes.filter(({ cure }) => cure !== undefined);
  const isCustom = (candidate: Candidate): boolean =>
    candidate.cured.length >= Math.max(CUSTOM.tasks, cured.length * CUSTOM.share);
  const best = (among: TaskEpisode[], least: number): Candidate | undefined =>
    SOURCES.flatMap((source) => source(among, background))
      .filter((candidate) => candidate.cured.length >= least)
      .filter((candidate) => !SUPPRESSION.test(candidate.advice) || isCustom(candidate))
      .sort(bestFirst)[0];

  const first = best(cured, cured.length * LEAST_SHARE);
  if (!first || (first.obvious && episodes.length < background.tasks * COMMON)) return [];
  const rest = cured.filter((episode) => !first.cured.includes(episode));
  const second = best(rest, Math.max(2, cured.length * LEAST_SHARE * (2 / 3)));
  return second ? [first, second] : [first];
}
