// What the person is told of a correction.
import { clip, oneLine } from '../text/clip.js';

export interface Saved {
  id: string;
  kind: string;
  scope: string;
  project: string | null;
  text: string;
}

export const quoted = (text: string): string => `“${clip(oneLine(text), 120)}”`;

/** One line that says what was saved, for whom, and what it replaced. */
export function confirmation(
  { id, kind, scope, project, text }: Saved,
  replaced: { text: string }[],
  here = 'this project',
): string {
  const instead =
    replaced.length > 0 ? `, in place of ${replaced.map((old) => quoted(old.text)).join(' and ')}` : '';
  const where = kind === 'preference' ? `for you in ${project ? here : 'all projects'}` : `in ${scope}`;
  return `Lessonloop will remember ${quoted(text)} ${where} (${id})${instead}.`;
}

export const WAYS_ON = 'Say "forget that" to undo, or "share that with the team".';
