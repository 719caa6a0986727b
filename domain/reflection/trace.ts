import type { KeptAction } from '../tasks/action.js';
import { isBrowsingTool, isEditTool, isShellTool, leaves, parseJson } from '../tasks/tools.js';
import { type Invocation, plainPath, readInvocation } from './invocation.js';
import { type Command, parseShell } from './shell.js';

/** An action, read for what it did. */
export interface Move extends KeptAction {
  position: number;
  /** Empty unless it is a shell action. */
  invocations: Invocation[];
  /** The files and folders that it made. */
  created: string[];
  edits: boolean;
  /** It only looked at files. */
  browses: boolean;
}

export function readTrace(actions: (KeptAction & { position: number })[]): Move[] {
  const parsed = actions.map((action) => {
    const commands = isShellTool(action.tool) ? parseShell(action.input) : [];
    return {
      action,
      commands,
      created: [...commands.flatMap(createdBy), ...writtenBy(action)].map(plainPath),
    };
  });
  const written = new Set(parsed.flatMap(({ created }) => created));
  return parsed.map(({ action, commands, created }) => {
    const invocations = commands.map((command) => readInvocation(command, written));
    const edits = isEditTool(action.tool) || invocations.some(({ role }) => role === 'edit');
    return { ...action, invocations, created, edits, browses: isBrowsingTool(action.tool) };
  });
}

function createdBy({ words: [program, ...rest], writes }: Command): string[] {
  const makes = program === 'mkdir' || program === 'touch' || program === 'tee';
  return [...writes, ...(makes ? rest.filter((word) => !word.startsWith('-')) : [])];
}

function writtenBy({ tool, input, cwd }: KeptAction): string[] {
  if (!isEditTool(tool) || !/write|create/i.test(tool)) return [];
  const paths = leaves(parseJson(input) ?? []).filter(([name]) => /path|file/i.test(name));
  return paths.flatMap(([, path]) => [path, cwd ? path.replace(`${cwd}/`, '') : path]);
}
