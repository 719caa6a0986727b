import { isEditTool } from '../../domain/actions/tools.js';
import type { SentEvent } from '../../domain/conversations/event.js';
import { mayHoldInstruction } from '../../domain/corrections/classifier.js';
import { CLIPS } from '../../domain/limits.js';
import { clipMiddle } from '../../domain/text/clip.js';
import { redact, redactJson } from '../../domain/text/redact.js';
import { fieldsOf, textOf } from '../agents/json.js';

/** The ends of an output, which name a failure's cause. */
const OUTPUT_CHARACTERS = 2_000;
const isMinimal = (): boolean => process.env.LESSONLOOP_EVIDENCE === 'minimal';

const excerpt = (text: string, limit: number): string => clipMiddle(redact(text), limit);

/** An event as it may lie on disk: redacted, with no whole output, file or prompt, in at most `bytes`. */
export async function spoolable(
  event: SentEvent,
  keepsTitle: boolean,
  bytes: number,
): Promise<string | undefined> {
  const kept = { ...event, root: redact(event.root), ...(await inPlaceOfSentences(event)) };
  return [1, 0.1]
    .map((share) => JSON.stringify(reduced(kept, keepsTitle, share)))
    .find((text) => Buffer.byteLength(text) <= bytes);
}

/** A prompt's sentences are never stored, so they are judged here, and the server is sent the verdict. */
async function inPlaceOfSentences(event: SentEvent): Promise<object> {
  if (!('sentences' in event)) return {};
  return { sentences: undefined, mayInstruct: await mayHoldInstruction(event.sentences ?? []) };
}

function reduced(event: SentEvent, keepsTitle: boolean, share: number): SentEvent {
  const outputOf = (output: unknown): string | undefined =>
    typeof output === 'string' ? excerpt(output, OUTPUT_CHARACTERS * share) : undefined;
  switch (event.type) {
    case 'prompt':
      return { ...event, title: keepsTitle ? event.title : undefined, instructions: undefined };
    case 'blank':
      return { ...event, instructions: undefined };
    case 'before-action':
    case 'action': {
      const { input, output, tool, cwd, ok, said } = event.action;
      const command = /patch/i.test(tool) ? '' : textOf(fieldsOf(input).command);
      const kept = command
        ? { command: excerpt(command, CLIPS.actionInput) }
        : redactJson(
            input,
            (isEditTool(tool) && !isMinimal() ? CLIPS.actionInput : CLIPS.actionArgument) * share,
          );
      const where = { tool: redact(tool), cwd: cwd && redact(cwd) };
      const action = {
        ...event.action,
        ...where,
        input: kept,
        output: ok === false || !isMinimal() ? outputOf(output) : undefined,
        said: said && !isMinimal() ? excerpt(said, CLIPS.excerpt) : undefined,
      };
      return { ...event, action };
    }
    case 'turn-end':
    case 'end': {
      const latest = event.results?.slice(-Math.ceil(event.results.length * Math.sqrt(share)));
      return { ...event, results: latest?.map((result) => ({ ...result, output: outputOf(result.output) })) };
    }
    default:
      return event;
  }
}
