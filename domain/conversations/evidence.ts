import type { Invocation } from '../reflection/invocation.js';
import type { Move } from '../reflection/trace.js';
import type { Outcome } from '../tasks/task.js';
import { isShellTool } from '../tasks/tools.js';

const isCheck = ({ purpose }: Invocation): boolean =>
  purpose === 'test' || purpose === 'lint' || purpose === 'build';

/** After `npm test | tail` or `npm test || true`, the line's status is not the check's. */
function hidesStatus({ input, invocations }: Move): boolean {
  const last = invocations.at(-1);
  const chained = input.includes('pipefail') || !/[|;\n]/.test(input.replace(/'[^']*'|"[^"]*"/g, '').trim());
  return !(chained || (last !== undefined && isCheck(last)));
}

/** A change to prose cannot undo a check. */
const changesCode = ({ edits, ok, input }: Move): boolean =>
  edits && ok !== false && !/^\{"(?:file_)?path":"[^"]+\.(?:md|txt|rst)"|^git add\b/.test(input);

/** What the checks since the last edit say: the latest run of each kind counts. With none, it is unknown. */
export function outcomeOf(trace: Move[]): Outcome {
  const verdicts = new Map<string | undefined, boolean>();
  for (const move of trace) {
    if (changesCode(move)) verdicts.clear();
    if (move.ok === null || (move.ok && hidesStatus(move))) continue;
    for (const { purpose } of move.invocations.filter(isCheck)) verdicts.set(purpose, move.ok);
  }
  if (verdicts.size === 0) return 'unknown';
  return [...verdicts.values()].every(Boolean) ? 'succeeded' : 'failed';
}

/** The failed run that `next` would repeat, if the agent has only looked around since. */
export function repeatedFailure(trace: Move[], next: Pick<Move, 'tool' | 'input' | 'cwd'>): Move | undefined {
  const isSame = (move: Move): boolean =>
    isShellTool(move.tool) && move.input.trim() === next.input.trim() && move.cwd === next.cwd;
  const latest = trace.findLast((move) => isSame(move) || mayHaveChanged(move));
  return latest && isSame(latest) && latest.ok === false ? latest : undefined;
}

function mayHaveChanged({ tool, edits, browses, invocations, failure }: Move): boolean {
  if (!isShellTool(tool)) return edits || !(browses || /todo|plan|search|fetch/i.test(tool));
  if (failure?.cause === 'missing-command') return false;
  // A line with no invocation is a `cd`. Waiting is a change too: a service may have come up.
  const acts = ({ role, tool: program }: Invocation): boolean => role !== 'browse' || program === 'sleep';
  return invocations.length === 0 || invocations.some(acts);
}
