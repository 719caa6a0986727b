import type { Diagnostic } from '../actions/diagnostics.js';
import { CONTEXT_TAG } from '../context/injected.js';
import { oneLine } from '../text/clip.js';

/** Worded as a fact, since agents distrust commands from a hook. Our tag keeps it out of what is learned. */
const note = (text: string): string => `<${CONTEXT_TAG}>\n- ${text}\n</${CONTEXT_TAG}>`;

export const REPLACEMENT_NOTE = note(
  'A rule or preference was changed or withdrawn. Of those given earlier, only the ones repeated below still hold.',
);

export function rerunWarning(failure: Diagnostic | undefined): string {
  const error = failure ? ` with ${JSON.stringify(oneLine(failure.message).replaceAll('<', '‹'))}` : '';
  return note(`This command has already failed${error}, and nothing has been changed since.`);
}
