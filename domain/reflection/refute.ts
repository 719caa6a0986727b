import { isLocal } from '../failures/failure.js';
import { applies } from './credit.js';
import { agreedFix } from './fix.js';
import type { Invocation } from './invocation.js';
import type { FailureObservation } from './observation.js';
import { parseShell } from './shell.js';
import type { Move } from './trace.js';

/** Files whose editing can supply a missing script, module or variable. */
const SET_UP_FILE =
  /package\.json|Makefile|pyproject|requirements|setup\.(?:py|cfg)|\.env|Cargo\.toml|go\.mod|Gemfile/i;

export interface Pitfall {
  signature: string;
  observations: FailureObservation[];
  /** The command lines that failed. */
  inputs: string[];
}

/** Whether a task ran what used to fail, and it worked although the task had repaired nothing. */
export function refutes(trace: Move[], { signature, observations, inputs }: Pitfall): boolean {
  const [first] = observations;
  if (!first || !isLocal(first.cause) || trace.some(({ failure }) => failure?.signature === signature))
    return false;
  const remedies = agreedFix(observations)?.remedies ?? [];
  const failing = inputs.flatMap(parseShell).map(({ words }) => words.join(' '));

  const usedToFail = ({ words, head, tool, env, scratch, role }: Invocation): boolean => {
    if (role !== 'run' || env.length > 0) return false;
    if (first.cause === 'missing-command') return words[0] === first.subject;
    const known = !scratch && observations.some(({ during }) => during === head);
    // Where the command itself was missing, its arguments do not matter.
    return (
      known &&
      (first.cause === 'missing-script' || tool === first.subject || failing.includes(words.join(' ')))
    );
  };
  const mayRepair = (step: Invocation): boolean =>
    step.role === 'run' &&
    !usedToFail(step) &&
    step.purpose !== 'test' &&
    step.purpose !== 'lint' &&
    !step.scratch;

  for (const move of trace) {
    const proves = move.invocations.some(usedToFail);
    const touches =
      SET_UP_FILE.test(move.input) || (first.subject !== null && move.input.includes(first.subject));
    const fixes = remedies.some((remedy) => (proves || remedy.type !== 'instead') && applies(move, remedy));
    if (fixes || move.invocations.some(mayRepair) || (move.edits && touches)) return false;
    // After a pipe, `;` or `||`, the exit code is another command's.
    if (proves && move.ok === true && !/[|;\n]/.test(move.input.trim())) return true;
  }
  return false;
}
