import { Action } from '../../domain/actions/action.js';
import { excerptsOf } from '../../domain/actions/excerpts.js';
import { readAction } from '../../domain/actions/reading.js';
import { tracer } from '../../domain/actions/trace.js';
import { backgroundOf, profileOf } from '../../domain/learning/background.js';
import { clustersOf } from '../../domain/learning/clusters.js';
import { episodesIn } from '../../domain/learning/episodes.js';
import { lessonOf } from '../../domain/learning/lesson.js';
import { tally } from '../../domain/tally.js';

export const read = (action) => readAction(Action.parse(action));

/** A task's actions as reflection finds them. */
export function traceOf(actions) {
  const all = actions.map(read);
  const { excerpts } = excerptsOf(all, {}, new Map());
  return all
    .map((action, position) => ({
      ...action,
      position,
      at: null,
      tokens: 0,
      excerpts: excerpts[position] ?? {},
    }))
    .map(tracer());
}

/** Every stage up to the clusters, for the tasks of one project. */
export function clustersFrom(tasks) {
  const traces = tasks.map(traceOf);
  const background = backgroundOf(traces.map(profileOf));
  const episodes = traces.flatMap((trace, i) =>
    episodesIn(trace).map((episode) => ({ ...episode, taskId: `t${i}` })),
  );
  return tally(episodes, ({ diagnostic }) => diagnostic.family).flatMap((family) =>
    clustersOf(family, background),
  );
}

export const lessonsFrom = (tasks) => clustersFrom(tasks).flatMap((cluster) => lessonOf(cluster) ?? []);
