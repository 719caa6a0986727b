import { z } from 'zod';
import { clip, oneLine } from '../text/clip.js';

export const Subject = z.enum(['proposal', 'task', 'step']);
export type Subject = z.infer<typeof Subject>;

/** One thing that needs a person, as the webhook's receiver gets it. */
export interface NoticeEvent {
  /** The same on each try. */
  id: string;
  type: 'proposal.waiting' | 'task.needs-human' | 'step.over-budget';
  /** The id of the proposal or task, or the name of the step. */
  subject: string;
  /** It has been announced before. */
  reminder: boolean;
  summary: string;
}

export interface Announcement {
  /** All that Slack reads. */
  text: string;
  org: string;
  events: NoticeEvent[];
}

const LISTED = 10;
const LINE_CHARACTERS = 300;

const ADVICE: Record<NoticeEvent['type'], string> = {
  'task.needs-human': 'Answer a task with `lessonloop task guide ID TEXT`.',
  'proposal.waiting': 'Decide proposals with `lessonloop review`.',
  'step.over-budget': 'See a step with `lessonloop rules list STEP`.',
};

/** Slack reads `<…>` as a mention or a link, so users' text must not hold one. */
function inert(text: string): string {
  return clip(oneLine(text), LINE_CHARACTERS)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

/** One message for many events, so that an import does not flood a channel. Tasks lead, since an agent waits. */
export function announce(org: string, events: NoticeEvent[]): Announcement {
  const kinds = Object.entries(ADVICE).filter(([type]) => events.some((event) => event.type === type));
  const lines = kinds
    .flatMap(([type]) => events.filter((event) => event.type === type))
    .map(({ reminder, summary }) => `• ${reminder ? 'Still waiting. ' : ''}${inert(summary)}`);
  const more = lines.length > LISTED ? [`… and ${lines.length - LISTED} more.`] : [];
  const advice = kinds.map(([, how]) => how).join(' ');
  const text = [`Lessonloop (${org}) needs a person:`, ...lines.slice(0, LISTED), ...more, advice].join('\n');
  return { text, org, events };
}
