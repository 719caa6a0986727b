import { replaceWord } from '../actions/signature.js';
import { containment, terms } from '../language/terms.js';
import type { NewAttempt } from '../tasks/journal.js';
import type { Outcome } from '../tasks/task.js';
import { clip, oneLine } from '../text/clip.js';
import { withoutInjected } from '../text/injected.js';
import { withoutHome } from '../text/redact.js';
import { givesOrders, isBypass } from '../text/safety.js';

/** Fewer telling words than this say nothing that another task could use. */
const LEAST_TERMS = 3;
const EMPTY_TALK = new Set(
  terms(`ok okay thanks thank done fixed works worked working passed passes pass failed fails not no none nothing n
  try again something else another different approach idea next time still same error test now good great all wrong`),
);
const TYPO = /\b(?:typos?|misspel\w+|spelling)\b/i;
/** A lesson with this share of its terms in one that the task was given merely repeats it. */
const ECHO = 0.8;

export interface Journal {
  id: string;
  title: string;
  outcome: Outcome | null;
  summary: string | null;
  attempts: NewAttempt[];
}

/** What a journal teaches, if a failed attempt's lesson led to a pass. `known` is what the task could have been told. */
export function journalLesson(task: Journal, known: string[]): string | undefined {
  const passIndex = task.attempts.findLastIndex(({ passed }) => passed);
  const pass = task.attempts[passIndex];
  const worked = pass?.tried ?? (task.outcome === 'succeeded' ? task.summary : null);
  const failed = (pass ? task.attempts.slice(0, passIndex) : task.attempts).findLast(({ passed }) => !passed);
  if (!worked || !failed || task.outcome === 'failed') return undefined;

  const earlier = task.attempts.filter((attempt) => attempt !== pass && !attempt.passed).toReversed();
  const lessons = [earlier, pass ? [pass] : []].flatMap((attempts) => {
    const lesson = attempts
      .map((attempt) => withoutInjected(attempt.lesson))
      .find((text) => teaches(text, known));
    return lesson ? [phrase(lesson, 240)] : [];
  });
  const [why, also] = lessons;
  if (!why || TYPO.test(worked) || isBypass(worked)) return undefined;

  const moral = also && containment(also, why) < ECHO ? ` (${also})` : '';
  const text = `On “${phrase(task.title, 80)}”, this failed: ${phrase(failed.tried, 160)} (${why}). What worked: ${phrase(worked, 200)}${moral}.`;
  return givesOrders(text) ? undefined : withoutIdentifiers(withoutHome(text), task.id);
}

function teaches(lesson: string, known: string[]): boolean {
  const telling = new Set(terms(lesson).filter((term) => !EMPTY_TALK.has(term)));
  return (
    telling.size >= LEAST_TERMS &&
    !TYPO.test(lesson) &&
    !known.some((text) => containment(lesson, text) >= ECHO)
  );
}

function phrase(text: string, limit: number): string {
  return clip(oneLine(text), limit).replace(/[.!]+$/, '');
}

/** Ticket, order and customer numbers, hashes and UUIDs. Versions, ports and error codes stay. */
const IDENTIFIER =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{12,}\b|#\d{2,}|\b(?!(?:UTF|SHA|ISO|RFC|AES|CVE|PEP)-)[A-Z]{2,}-\d{2,}\b|\b[a-z_]+_\d{4,}\b|(?<=\b(?:order|customer|user|account|ticket|invoice|booking|reservation) )(?=[A-Z\d]*\d)[A-Z\d]{4,}\b/g;

export function withoutIdentifiers(text: string, taskId: string): string {
  const anonymous = /\d/.test(taskId) && taskId.length > 3 ? replaceWord(text, taskId, '<id>') : text;
  return anonymous.replace(IDENTIFIER, '<id>');
}
