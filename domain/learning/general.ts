import { isLocal } from '../actions/diagnostics.js';
import { unique } from '../tally.js';
import type { Background } from './background.js';
import { clustersOf } from './clusters.js';
import type { TaskEpisode } from './episode.js';
import { type Lesson, lessonOf } from './lesson.js';
import { isPortable } from './portable.js';

/** The lessons for an agent type, from one family of failures that the same fix cured in several projects. */
export function generalLessons(
  episodes: (TaskEpisode & { project: string })[],
  background: Background,
): Lesson[] {
  const projects = unique(episodes.map(({ project }) => project));
  const ofProject = ({ diagnostic: { cause } }: TaskEpisode): boolean =>
    isLocal(cause) || cause === 'rule' || cause === 'work';
  if (projects.length < 2 || episodes.some(ofProject)) return [];
  return clustersOf(episodes, background).flatMap((cluster) => {
    const lesson = lessonOf(cluster);
    const cured = episodes.filter(({ taskId }) => lesson?.provenBy.includes(taskId));
    return lesson &&
      unique(cured.map(({ project }) => project)).length > 1 &&
      isPortable(lesson.text, projects)
      ? [lesson]
      : [];
  });
}
