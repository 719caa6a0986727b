import type { Excerpts } from './excerpts.js';
import { type Invocation, plainPath } from './invocation.js';
import { pathsIn, withinProject } from './paths.js';
import { invocationsIn, type KeptAction } from './reading.js';
import { isBrowsingTool, isEditTool, isShellTool } from './tools.js';

/** An action as it is stored. */
export interface StoredAction extends KeptAction {
  position: number;
  at: Date | null;
  tokens: number;
  excerpts: Excerpts;
}

/** An action in the light of those before it. */
export interface TracedAction extends StoredAction {
  /** Empty unless it is a shell action. */
  invocations: Invocation[];
  /** The files and folders that it names, within the project. */
  paths: string[];
  /** The files and folders that it made. */
  created: string[];
  /** It changed the text of a file. */
  edits: boolean;
  /** It only looked around. */
  browses: boolean;
}

/** Gives a reader for the actions of one task, which takes them in order. */
export function tracer(): (action: StoredAction) => TracedAction {
  const own = new Set<string>();
  return (action) => {
    const { tool, input, cwd, verdict, written } = action;
    for (const path of written) own.add(path);
    const invocations = isShellTool(tool) ? invocationsIn(input, own) : [];
    const made = invocations.flatMap(({ tool, operands, args }) => {
      return tool === 'mkdir' || tool === 'touch' ? [...operands, ...args.slice(-1)] : [];
    });
    const local = (path: string): string => plainPath(withinProject(path, cwd));
    const worked = verdict !== 'void' && verdict !== 'failed';
    return {
      ...action,
      invocations,
      paths: pathsIn({ tool, input, invocations }).map(local),
      created: [...written, ...made.map(local)],
      edits:
        (isEditTool(tool) && worked) ||
        (verdict !== 'void' && invocations.some(({ role }) => role === 'edit')),
      browses:
        isBrowsingTool(tool) ||
        (invocations.length > 0 && invocations.every(({ role }) => role === 'browse')),
    };
  };
}
