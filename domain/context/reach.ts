import picomatch from 'picomatch';
import type { Memory } from '../memory/memory.js';
import { unique } from '../tally.js';
import { clip } from '../text/clip.js';

export type Reach = Pick<Memory, 'paths' | 'operations' | 'stages'>;

/** What a task is doing, and where. */
export interface Situation {
  paths: string[];
  operation?: string;
  stage?: string;
}

const MOST_MENTIONED = 50;

const tidy = (path: string): string =>
  path
    .normalize('NFC')
    .replaceAll('\\', '/')
    .replace(/^(?:\.\/)+|\/$/g, '');

/** The words of a text that look like a path or a file's name. */
export function pathsMentioned(text: string): string[] {
  const found = text
    .split(/[\s`'"“”‘’(),;<>]+/)
    .filter((word) => word.length <= 300 && !word.includes('://'))
    .map((word) => word.replace(/(?::\d+)*[.:!?]*$/, ''))
    .filter((word) => /[^/\\][/\\]|\.\p{L}/u.test(word));
  return unique(found).slice(0, MOST_MENTIONED);
}

/** A plain path covers itself and all below it. A glob without a slash covers such a file in any folder. */
function covers(glob: string, path: string): boolean {
  const pattern = tidy(glob).replace(/^\//, '');
  // Memories name paths from the repository's root, which may be any folder of an absolute path.
  const parts = path.split('/');
  const readings = /^(?:[a-z]:)?\//i.test(path) ? parts.map((_, i) => parts.slice(i).join('/')) : [path];
  if (readings.some((reading) => `${reading}/`.startsWith(`${pattern}/`))) return true;
  if (!/[*?[{]/.test(pattern)) return false;
  const matches = picomatch(pattern.includes('/') ? pattern : `**/${pattern}`, { dot: true });
  return readings.some((reading) => matches(reading));
}

/** Whether a path is within some globs. One that starts with `!` makes an exception. */
export function coversPath(globs: string[], path: string): boolean {
  const included = globs.filter((glob) => !glob.startsWith('!'));
  const excepted = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const within = (glob: string): boolean => covers(glob, tidy(path));
  return (included.length === 0 || included.some(within)) && !excepted.some(within);
}

const allows = (labels: string[], given?: string): boolean =>
  labels.length === 0 || labels.some((label) => label.toLowerCase() === given?.toLowerCase());

/** Why a memory does not apply here, if so. A task that names no path, operation or stage meets no such limit. */
export function whyOutOfReach({ paths, operations, stages }: Reach, here: Situation): string | undefined {
  if (!allows(operations, here.operation)) return `It is limited to the operation ${either(operations)}`;
  if (!allows(stages, here.stage)) return `It is limited to the stage ${either(stages)}`;
  if (paths.length > 0 && !here.paths.some((path) => coversPath(paths, path)))
    return `It is limited to ${either(paths)}`;
  return undefined;
}

/** Why a limited memory that is within reach applies. */
export function whyInReach({ paths, operations, stages }: Reach): string {
  if (paths.length > 0) return `It is about ${either(paths)}`;
  return operations.length > 0
    ? `It is for the operation ${either(operations)}`
    : `It is for the stage ${either(stages)}`;
}

const either = (names: string[]): string => clip(names.join(' or '), 120);
