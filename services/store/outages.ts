// Tells an outage from a bad item, and says what was wrong without quoting the item.
import { z } from 'zod';
import { ModelFailure } from '../../adapters/chat-model.js';
import { databaseComplaint, isDatabaseOutage } from '../../adapters/database/outage.js';
import { EmbedderFailure } from '../../adapters/embedder/embedder.js';
import { messageOf, Refusal } from '../../domain/errors.js';
import { redactAndClip } from '../../domain/text/redact.js';

const CAUSE_CHARACTERS = 200;
/** How work ends when its server stops or its run is cancelled. */
const INTERRUPTIONS = ['AbortError', 'CancelledFailure'];

/** Whether any other item would have failed just then too. */
export function isOutage(error: unknown): boolean {
  if (error instanceof EmbedderFailure) return !error.textRefused;
  if (error instanceof Refusal) return error.code === 'UNAVAILABLE';
  if (error instanceof ModelFailure) return true;
  return isDatabaseOutage(error) || (error instanceof Error && INTERRUPTIONS.includes(error.name));
}

/** The whole organisation reads this, and forgetting does not reach it. So it holds none of users' text. */
export function causeOf(error: unknown): string {
  if (error instanceof EmbedderFailure) return error.message;
  if (error instanceof Refusal) return `It was refused with ${error.code}.`;
  if (error instanceof z.ZodError) return `Its stored data is not valid (${error.issues[0]?.code}).`;
  const complaint = databaseComplaint(error);
  if (complaint) return `The database answered ${complaint.code}: ${opening(complaint.message)}.`;
  return `${error instanceof Error ? error.name : 'Error'}: ${opening(messageOf(error))}.`;
}

/** A message says what went wrong first, and quotes its data after a colon, a bracket or a quotation mark. */
function opening(message: string): string {
  const own = message.replace(/^\s*Invalid `.*` invocation:/, '').trim(); // Prisma's preamble
  const words = /^[\w ,-]*/.exec(own)?.[0].trim();
  return redactAndClip(words || "see the server's log", CAUSE_CHARACTERS);
}
