import { unique } from '../tally.js';
import { leaves, parseJson } from '../text/json.js';
import { withoutHome } from '../text/redact.js';
import type { Invocation } from './invocation.js';
import { isFileTool } from './tools.js';

const PATH_ARGUMENT = /(?:^|\.)(?:\w*_?path|target_file|file(?:name)?|paths\[\]|files\[\])$/i;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const LOOKS_LIKE_PATH = /^[^\s*?$|:=\\{}]*(?:\/[^\s*?$|:=\\{}]*|\.[a-z]\w{0,9})$/i;
const LONGEST_PATH = 1_000;
const MOST_PATHS = 20;

interface Call {
  tool: string;
  input: string;
  invocations: Invocation[];
}

/** The files and folders that a call names, as it spells them. */
export function pathsIn({ tool, input, invocations }: Call): string[] {
  const json = parseJson(input);
  const named = leaves(json ?? input).flatMap(([name, value]) =>
    PATH_ARGUMENT.test(name) ? [value] : [...value.matchAll(PATCHED_FILE)].map(([, path = '']) => path),
  );
  // A tool that takes a file may be given its path alone, or on the first line.
  const [first = ''] = !json && isFileTool(tool) ? input.split('\n', 1) : [];
  const operands = invocations.flatMap(({ head, operands, writes, directory }) =>
    [...head.split(' '), ...operands, ...writes.map(({ path }) => path)]
      .map((word) => word.replace(/::.*/s, ''))
      .filter((word) => word.length <= LONGEST_PATH && LOOKS_LIKE_PATH.test(word))
      .map((word) => (directory ? joined(directory, word) : word)),
  );
  const all = [...named, ...(first.startsWith('***') ? [] : [first]), ...operands].map((path) => path.trim());
  return unique(all.filter((path) => path !== '' && path.length <= LONGEST_PATH)).slice(0, MOST_PATHS);
}

/** Text whose paths read the same wherever this task's checkout lies. */
export function withinProject(text: string, cwd: string | null): string {
  return withoutHome(cwd && cwd.length > 1 ? text.replaceAll(`${cwd}/`, '') : text);
}

/** `path` as seen from `folder`, with forward slashes, whichever system wrote them. */
export function joined(folder: string, path: string): string {
  const whole = /^(?:[\\/~]|[a-z]:)/i.test(path) ? path : `${folder}/${path}`;
  const parts: string[] = [];
  for (const [i, part] of whole.split(/[\\/]/).entries()) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && (part !== '' || i === 0)) parts.push(part);
  }
  return parts.join('/');
}
