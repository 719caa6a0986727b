import type { Diagnostic } from '../actions/diagnostics.js';
import { oneLine } from '../text/clip.js';
import { CONTEXT_TAG } from '../text/injected.js';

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

export const SAVE_REQUEST = note(
  'The user\'s latest words may hold an instruction for later tasks too. If so, please save it with Lessonloop\'s `memory_save` tool, as one sentence that stands alone, with kind "preference", and with `replaces` if it overrides one. Save nothing that is for this task only, temporary or private.',
);

export const replacementRequest = (id: string, earlierIds: string[]): string =>
  note(
    `The user's new preference ${id} is saved. If it overrides ${earlierIds.join(' or ')}, please call Lessonloop's \`memory_save\` tool with the same words, kind "preference", and that id in \`replaces\`.`,
  );

export function rerunWarning(failure: Diagnostic | undefined): string {
  const error = failure ? ` with ${quoted(failure)}` : '';
  return note(`This command has already failed${error}, and nothing has been changed since.`);
}
