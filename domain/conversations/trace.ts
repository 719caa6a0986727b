import { isCheck } from '../actions/invocation.js';
import { joined, pathsIn } from '../actions/paths.js';
import type { ReadAction } from '../actions/reading.js';
import { isShellTool } from '../actions/tools.js';
import type { TracedAction } from '../actions/trace.js';
import type { Episode } from '../learning/episode.js';
import { episodesIn } from '../learning/episodes.js';
import { neverStarted } from '../learning/rerun.js';
import { unique } from '../tally.js';
import type { Outcome } from '../tasks/task.js';

/** A change to prose cannot undo a check. */
const changesCode = ({ edits, paths }: TracedAction): boolean =>
  edits && !(paths.length > 0 && paths.every((path) => /\.(?:md|txt|rst)$/.test(path)));

/** What the checks since the last edit say: the latest run of each kind counts. With none, it is unknown. */
export function outcomeOf(trace: TracedAction[]): Outcome {
  const passed = new Map<string | undefined, boolean>();
  for (const action of trace) {
    if (changesCode(action)) passed.clear();
    const { verdict, invocations, diagnostics } = action;
    // A check that could not start says nothing about the code.
    if (diagnostics.some((diagnostic) => neverStarted(diagnostic))) continue;
    for (const { purpose } of invocations.filter(isCheck)) {
      if (verdict === 'passed' || verdict === 'failed') passed.set(purpose, verdict === 'passed');
      // It ran again to no known end, so what it said before may no longer hold.
      else if (verdict === 'unknown') passed.delete(purpose);
    }
  }
  if (passed.size === 0) return 'unknown';
  return [...passed.values()].every(Boolean) ? 'succeeded' : 'failed';
}

/** The failed run that `next` would repeat, if the agent has only looked around since. */
export function repeatedFailure(
  trace: TracedAction[],
  next: Pick<TracedAction, 'tool' | 'input' | 'cwd'>,
): TracedAction | undefined {
  const isSame = ({ tool, input, cwd }: TracedAction): boolean =>
    isShellTool(tool) && input.trim() === next.input.trim() && cwd === next.cwd;
  const latest = trace.findLast((action) => isSame(action) || mayHaveChanged(action));
  return latest && isSame(latest) && latest.verdict === 'failed' ? latest : undefined;
}

function mayHaveChanged({ tool, edits, browses, diagnostics }: TracedAction): boolean {
  if (!isShellTool(tool)) return edits || !(browses || /todo|plan|search|fetch/i.test(tool));
  return !browses && diagnostics[0]?.cause !== 'missing-command';
}

/** The files of the checkout at `root` that an action names, relative to it. */
export function touchedPaths(action: ReadAction, root: string): string[] {
  const top = `${joined('', root)}/`;
  const named = [...pathsIn(action), ...action.edited].map((path) => joined(action.cwd ?? root, path));
  return unique(named.filter((path) => path.startsWith(top)).map((path) => path.slice(top.length)));
}

/** The failure that the last action got past, unless it was ordinary work: a failing test, an edit that missed, a guessed path. */
export function recoveryIn(trace: TracedAction[]): Episode | undefined {
  const last = trace.at(-1)?.position;
  return episodesIn(trace).find(
    ({ cure, positions: [, cured], through, diagnostic: { cause } }) =>
      cure !== undefined &&
      cured === last &&
      through !== 'file-tool' &&
      cause !== 'work' &&
      cause !== 'missing-path',
  );
}
