import { Refusal } from '../errors.js';
import type { MemoryStatus } from '../memory/memory.js';
import { unique } from '../tally.js';
import { withLineFeeds } from '../text/frontmatter.js';
import { inertMarkdown, unescapeMarkdown, withoutControls } from '../text/inert.js';
import { redact } from '../text/redact.js';
import { readBody } from './body.js';
import { LISTS, type Properties } from './note.js';

/** A text as it is compared: a file keeps its author's comments and addresses, and a memory does not. */
export function comparable(text: string): string {
  // First as a note shows it, where an escaped comment hides no tag, and then without the escapes.
  const shown = readBody(withoutControls(withLineFeeds(text)).replaceAll('<!--', '&lt;!--')).text;
  return redact(readBody(unescapeMarkdown(shown)).text);
}

/** A note's edited text, less the escapes that we wrote into it. Those of a memory that has its own are its author's. */
export function editedText(before: string, edited: string): string {
  const escapedByUs = unescapeMarkdown(before) === before && inertMarkdown(before) !== before;
  return escapedByUs ? unescapeMarkdown(edited) : edited;
}

type Lists = Record<(typeof LISTS)[number], string[]>;

/** Each list that a person changed, with their additions and removals applied to the list as it now is. */
export function listEdits(before: Properties, after: Properties, current: Lists): Partial<Lists> {
  const edits = LISTS.flatMap((name) => {
    const [was = [], is = []] = [before[name], after[name]];
    const added = is.filter((item) => !was.includes(item) && !current[name].includes(item));
    const kept = current[name].filter((item) => is.includes(item) || !was.includes(item));
    return added.length > 0 || kept.length < current[name].length
      ? [[name, unique([...kept, ...added])]]
      : [];
  });
  return Object.fromEntries(edits);
}

export type ChosenStatus = Exclude<MemoryStatus, 'enforced' | 'forgotten'>;

/** The status that an edit asks for. Only what changed counts, so a tag in an agent's own text verifies nothing. */
export function statusAsked(
  before: Properties,
  after: Properties,
  reworded: boolean,
): ChosenStatus | undefined {
  const added = (mark: string): boolean => !!after.marks?.includes(mark) && !before.marks?.includes(mark);
  if (added('verified') && added('provisional'))
    throw new Refusal('INVALID', 'A note cannot be both #verified and #provisional.');
  if (added('verified')) return 'proven';
  if (added('provisional')) return 'trial';

  const status = after.status === before.status ? undefined : after.status;
  if (status === 'forgotten') throw new Refusal('INVALID', 'To forget a memory, delete its note.');
  if (status === 'enforced')
    throw new Refusal('INVALID', 'Only a check that passes makes a memory enforced.');
  // An editor that has not reloaded saves the `trial` that an earlier save had already ended.
  if (status && !(status === 'trial' && reworded && before.status)) return status;
  return reworded && after.marks?.includes('provisional') ? 'trial' : undefined;
}
