import { readInvocation } from '../reflection/invocation.js';
import { parseShell } from '../reflection/shell.js';
import { unique } from '../tally.js';
import { type Action, commandIn } from '../tasks/action.js';
import { isShellTool, leaves } from '../tasks/tools.js';

const PATH_ARGUMENT = /(?:^|\.)(?:\w*_?path|target_file|file(?:name)?|paths\[\]|files\[\])$/i;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const LOOKS_LIKE_PATH = /^[^\s*?$|:=\\{}]*(?:\/[^\s*?$|:=\\{}]*|\.[a-z]\w{0,9})$/i;
const LONGEST_PATH = 1_000;
const MOST_PATHS = 20;

/** The files of the checkout at `root` that an action names, relative to it. */
export function touchedPaths({ tool, input, cwd }: Action, root: string): string[] {
  const named = leaves(input).flatMap(([name, value]) =>
    PATH_ARGUMENT.test(name) ? [value] : [...value.matchAll(PATCHED_FILE)].map(([, path = '']) => path),
  );
  const operands = parseShell((isShellTool(tool) && commandIn(input)) || '').flatMap((command) =>
    [...readInvocation(command, new Set()).operands, ...command.writes]
      .filter((word) => LOOKS_LIKE_PATH.test(word))
      .map((word) => (command.directory ? joined(command.directory, word) : word)),
  );
  const top = `${joined('', root)}/`;
  const inside = [...named, ...operands]
    .map((path) => joined(cwd ?? root, path.trim()))
    .filter((path) => path.startsWith(top) && path.length <= LONGEST_PATH);
  return unique(inside.map((path) => path.slice(top.length))).slice(0, MOST_PATHS);
}

/** `path` as seen from `folder`, with forward slashes, whichever system wrote them. */
function joined(folder: string, path: string): string {
  const whole = /^(?:[\\/~]|[a-z]:)/i.test(path) ? path : `${folder}/${path}`;
  const parts: string[] = [];
  for (const [i, part] of whole.split(/[\\/]/).entries()) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && (part !== '' || i === 0)) parts.push(part);
  }
  return parts.join('/');
}
