import type { TracedAction } from '../actions/trace.js';
import type { Episode } from '../learning/episode.js';
import { episodesIn } from '../learning/episodes.js';

/** The failure that the last action got past, unless it was ordinary work: a failing test, an edit that missed, a guessed path. */
export function recoveryIn(trace: TracedAction[]): Episode | undefined {
  const last = trace.at(-1)?.position;
  return episodesIn(trace).find(
    ({ cure, positions: [, cured], through, diagnostic: { cause } }) =>
      cure !== undefined &&
      cured === last &&
      through !== 'file-tool' &&
      cause !== 'work' &&
      cause !== 'missing-path',
  );
}
