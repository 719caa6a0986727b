import { words } from '../language/terms.js';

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
