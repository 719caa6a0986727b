import { z } from 'zod';
import { CLIPS } from '../limits.js';
import { Words } from '../parse.js';
import { oneLine } from '../text/clip.js';
import { inertMarkdown } from '../text/inert.js';
import { redactAndClip } from '../text/redact.js';
import type { Guidance } from './task.js';

export const NewAttempt = z.object({
  tried: Words,
  result: z.string(),
  lesson: z.string(),
  passed: z.boolean(),
});
export type NewAttempt = z.infer<typeof NewAttempt>;

export const Attempt = NewAttempt.extend({ number: z.int(), createdAt: z.string() });
export type Attempt = z.infer<typeof Attempt>;

export const AttemptCheck = z.object({
  allowed: z.boolean(),
  reason: z.enum(['new', 'repeat', 'cap']),
  earlier: Attempt.optional(),
});
export type AttemptCheck = z.infer<typeof AttemptCheck>;

export function keptAttempt({ tried, result, lesson, passed }: NewAttempt): NewAttempt {
  const keep = (text: string): string => redactAndClip(text.trim(), CLIPS.journalLine);
  return { tried: keep(tried), result: keep(result), lesson: keep(lesson), passed };
}

/** The journal as Markdown. */
export function renderJournal(title: string, attempts: Attempt[], guidance: Guidance[]): string {
  return `${journalBlocks(title, attempts, guidance).map(inertMarkdown).join('\n\n')}\n`;
}

/** Each field is folded onto one line, so that no entry can pose as another. */
export function journalBlocks(title: string, attempts: Attempt[], guidance: Guidance[]): string[] {
  const guidanceAfter = (number: number): string[] =>
    guidance
      .filter((given) => given.afterAttempt === number)
      .map((given) => `### Guidance from ${given.author}\nGuidance: ${oneLine(given.text)}`);
  const entries = attempts.flatMap(({ number, tried, result, lesson }) => [
    `### Attempt ${number}\nTried: ${oneLine(tried)}\nResult: ${oneLine(result)}\nLesson: ${oneLine(lesson)}`,
    ...guidanceAfter(number),
  ]);
  return [
    '# Loop journal',
    'Append-only. Each attempt: what was tried, the result, the lesson.',
    `## Task: ${oneLine(title)}`,
    ...guidanceAfter(0),
    ...entries,
  ];
}
