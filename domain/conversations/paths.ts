import { joined, pathsIn } from '../actions/paths.js';
import type { ReadAction } from '../actions/reading.js';
import { unique } from '../tally.js';

/** The files of the checkout at `root` that an action names, relative to it. */
export function touchedPaths(action: ReadAction, root: string): string[] {
  const top = `${joined('', root)}/`;
  const named = [...pathsIn(action), ...action.edited].map((path) => joined(action.cwd ?? root, path));
  return unique(named.filter((path) => path.startsWith(top)).map((path) => path.slice(top.length)));
}
