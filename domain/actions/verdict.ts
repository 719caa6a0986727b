import { z } from 'zod';
import { type Complaint, ranNoTest } from './diagnostics.js';
import { FAILED, PASSED, VOID } from './formats.js';
import type { Invocation } from './invocation.js';

/** How an action went. `void` is a call that was cancelled or refused, and so shows nothing. */
export const Verdict = z.enum(['passed', 'failed', 'unknown', 'void']);
export type Verdict = z.infer<typeof Verdict>;

/** An agent's word that a call did not run opens its reply. Later, the same words are a program's. */
const VOID_WITHIN = 300;

/** These exit with 1 to say that they found nothing, or a difference. */
const SEARCH = /^(?:[ef]?grep|rg|ag|diff|cmp|test|\[|which|git (?:grep|diff))$/;
const FEW_LINES = 20;

interface Result {
  /** What the agent reported. */
  ok: boolean | null;
  /** Absent where none was sent. */
  output?: string;
  /** Empty unless it is a shell action. */
  invocations: Invocation[];
}

/** Exit 0 behind a pipe, `;` or `|| true` proves nothing, so there the output decides. */
export function verdictOf({ ok, output = '', invocations }: Result, complaints: Complaint[]): Verdict {
  if (ok !== true && VOID.test(output.slice(0, VOID_WITHIN))) return 'void';
  if (invocations.length === 0) return ok === null ? 'unknown' : ok ? 'passed' : 'failed';

  const runs = invocations.filter(({ role }) => role === 'run');
  const complains = (strength: Complaint['strength']): boolean =>
    complaints.some((complaint) => complaint.strength === strength);
  // The end of a long output may be that of the one package with no tests.
  const empty =
    !invocations.some(({ piped }) => piped) || output.split('\n').length < FEW_LINES
      ? ranNoTest(output, invocations)
      : false;
  const saysFailed = runs.length > 0 && FAILED.test(output);
  const saysPassed = runs.length > 0 && PASSED.test(output) && !saysFailed && !empty;
  const failedByOutput = saysFailed || (!saysPassed && (complains('certain') || complains('clear')));
  // The status of `npm test | grep FAIL` is that of a search with no match.
  if (ok === false)
    return SEARCH.test(invocations.at(-1)?.tool ?? '') && !failedByOutput ? 'unknown' : 'failed';

  const proven = ok === true && !(runs.length > 0 ? runs : invocations).some(({ hidden }) => hidden);
  if (proven) return runs.length > 0 && complains('certain') && !saysPassed ? 'failed' : 'passed';
  if (failedByOutput) return 'failed';
  return saysPassed || (ok === true && runs.length === 0) ? 'passed' : 'unknown';
}

/** Whether a complaint would be in the output if it had been made. `grep`, a full `head` or a file may have taken it. */
export function showsEverything({ output, invocations }: Result): boolean {
  if (output === undefined) return false;
  const lines = output.trim().split('\n').length;
  return invocations.every(({ piped, role, tool, args, writes }) => {
    if (role === 'run' && writes.length > 0) return false;
    if (!piped || /^(?:tail|tee|cat)$/.test(tool)) return true;
    return tool === 'head' && lines < Number(/\d+/.exec(args.join(' '))?.[0] ?? 10);
  });
}
