import type { Diagnostic } from '../actions/diagnostics.js';
import { CONTEXT_TAG } from '../context/injected.js';
import { oneLine } from '../text/clip.js';

/** Worded as a fact, since agents distrust commands from a hook. Our tag keeps it out of what is learned. */
const note = (text: string): string => `<${CONTEXT_TAG}>\n- ${text}\n</${CONTEXT_TAG}>`;

export const REPLACEMENT_NOTE = note(
  'A rule or preference was changed or withdrawn. Of those given earlier, only the ones repeated below still hold.',
);

const quoted = ({ message }: Diagnostic): string => JSON.stringify(oneLine(message).replaceAll('<', '‹'));

export const askToSaveFix = (failure: Diagnostic): string =>
  note(
    `This task has got past ${quoted(failure)}, and no lesson covers that. If later tasks in this project would meet it too, one sentence saved with \`memory_save\` (what fails, and what works) spares them. A bug or a slip needs none.`,
  );

export function rerunWarning(failure: Diagnostic | undefined): string {
  const error = failure ? ` with ${quoted(failure)}` : '';
  return note(`This command has already failed${error}, and nothing has been changed since.`);
}
