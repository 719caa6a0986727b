// A cluster's lesson with no model: a concrete fix, or what not to try, or silence.
import { isLocal, UNWRITTEN_MODULE } from '../actions/diagnostics.js';
import { words } from '../language/terms.js';
import { byFrequency, sum, unique } from '../tally.js';
import { withoutHome } from '../text/redact.js';
import { givesOrders, isBypass } from '../text/safety.js';
import type { Background } from './background.js';
import type { Fix } from './candidate.js';
import { type Cluster, clustersOf } from './clusters.js';
import type { TaskEpisode } from './episode.js';
import { withoutIdentifiers } from './journal-lesson.js';
import { LONGEST_QUOTE, problemOf } from './problem.js';
import { triggersOf } from './triggers.js';
import { code, LESSON_LENGTH, withFix } from './wording.js';

export interface Lesson {
  signature: string;
  /** Others under which the same lesson may have been forgotten. */
  aliases?: string[];
  text: string;
  /** Absent where it only says what not to try. */
  fix?: Fix;
  triggers: string[];
  /** The actions that a task loses to the mistake, on average. */
  cost: number;
  /** The tasks that met it, oldest first. */
  taskIds: string[];
  /** Those of them in which the fix worked. Only they prove it. */
  provenBy: string[];
}

/** This many tasks must have tried something in vain before a lesson says not to. */
const MANY = 3;

export function lessonOf(cluster: Cluster): Lesson | undefined {
  const { episodes, fixes } = cluster;
  const [first] = fixes;
  const problem = problemOf(first ? fixes.flatMap(({ cured }) => cured) : episodes, first?.key);
  const wordings = [fixes, fixes.slice(0, 1)].map((said) =>
    withFix(problem, `${said.map(({ advice }) => advice).join('; or ')}.`),
  );
  const warning = first ? undefined : whatNotToTry(episodes);
  const text = first
    ? wordings.find(({ length }) => length <= LESSON_LENGTH)
    : warning && `${problem} ${warning}`;
  if (!text || givesOrders(text) || fixes.some(({ advice }) => isBypass(advice))) return undefined;
  return {
    ...evidenceOf(
      cluster,
      fixes.flatMap(({ cured }) => cured),
    ),
    text: withoutTaskNames(text, episodes),
    fix: first && { key: first.key, marks: fixes.flatMap(({ marks }) => marks) },
  };
}

/** All of a lesson that follows from its episodes, whoever words it. */
export function evidenceOf(
  { signature, episodes, fixes }: Cluster,
  cured: TaskEpisode[],
): Omit<Lesson, 'text' | 'fix'> {
  return {
    signature,
    aliases: lessonSignatures(episodes),
    triggers: triggersOf(episodes, fixes),
    cost: Math.round(sum(episodes.map(({ cost }) => cost.actions)) / episodes.length),
    taskIds: episodes.map(({ taskId }) => taskId),
    provenBy: unique(cured.map(({ taskId }) => taskId)),
  };
}

/** Every signature under which a lesson about these episodes may be filed, by this release or by 0.1.0. */
export const lessonSignatures = (episodes: TaskEpisode[]): string[] =>
  unique(
    episodes.flatMap(({ diagnostic: { signature, family, formerly = family } }) => [
      signature,
      family,
      formerly,
    ]),
  );

export const withoutTaskNames = (text: string, episodes: TaskEpisode[]): string =>
  episodes.reduce((rest, { taskId }) => withoutIdentifiers(rest, taskId), withoutHome(text));

function whatNotToTry(episodes: Cluster['episodes']): string | undefined {
  const [{ diagnostic, through }] = episodes;
  const { cause, subject, signature, message } = diagnostic;
  // Agents guess at the names of files all the time.
  if (episodes.length < (cause === 'missing-path' ? 2 * MANY : MANY)) return undefined;
  // A service's refusal states its policy, and knowing that is the cure. One that is too long to quote tells nothing.
  if (through === 'tool' && cause === 'refusal')
    return message.length <= LONGEST_QUOTE ? 'Check that before the call.' : undefined;

  const absent =
    cause.startsWith('missing-') && cause !== 'missing-variable' && signature !== UNWRITTEN_MODULE;
  const cameBack = episodes.some(
    ({ cure, changes }) => cure && !changes.some(({ kind }) => /command|without|path/.test(kind)),
  );
  if (!absent || cameBack) return undefined;
  const attempts = episodes.flatMap(({ tried }) =>
    tried.filter((command) => command.includes(subject ?? '\0')),
  );
  const [vain] = byFrequency(attempts).filter(
    (command) => attempts.filter((other) => other === command).length > 1,
  );
  return vain ? `Do not try it, or ${code(vain)}: that did not help.` : 'Do not try it.';
}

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

const PATH = /[\w.~>]\/[\w.<]|(?:^|[\s`"'“])\.{0,2}\/\w|\w\\\w|<path>|\b[\w-]{2,}\.[a-z]{1,4}\b(?![.(\w])/;
const INSTALLED =
  /\b(?:(?:un|re|pre)?install\w*|(?:un|not )available|not found|no module named|on path|this (?:project|repo))/i;

/** Whether a lesson can leave its projects: it names none of them, no path, and nothing that is installed. */
export function isPortable(lesson: string, projects: string[]): boolean {
  if (PATH.test(lesson) || INSTALLED.test(lesson)) return false;
  const said = ` ${words(lesson).join(' ')} `;
  return !projects.some((project) =>
    said.includes(` ${words(project.replace(/-[\da-f]{8}$/, '')).join(' ')} `),
  );
}
