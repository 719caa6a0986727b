import { LIMITS } from '../limits.js';

export interface OperatorDecision {
  decision: 'approve' | 'reject';
  reviewer: string;
  text?: string;
  reason?: string;
}

/** The API stores a decision and signals its id. An operator may signal a decision itself. */
export type ReviewSignal = { decisionId: string } | OperatorDecision;

/** Checked by hand, because workflows load this module once for every run and zod is slow to load. */
export function readReviewSignal(payload: unknown): ReviewSignal | undefined {
  if (typeof payload !== 'object' || payload === null) return undefined;
  const { decisionId, decision, reviewer, text, reason }: Record<string, unknown> = { ...payload };
  if (isLabel(decisionId)) return { decisionId };
  if ((decision !== 'approve' && decision !== 'reject') || !isLabel(reviewer)) return undefined;
  // Dropping a bad edit would approve words that the operator meant to change.
  if (!isWordsOrAbsent(text) || !isWordsOrAbsent(reason)) return undefined;
  return { decision, reviewer: reviewer.trim(), text: text?.trim(), reason: reason?.trim() };
}

function isLabel(value: unknown): value is string {
  return typeof value === 'string' && /^[^\p{Cc}\p{Cs}]{1,100}$/u.test(value) && value.trim() !== '';
}

function isWordsOrAbsent(value: unknown): value is string | null | undefined {
  if (value === undefined || value === null) return true;
  if (typeof value !== 'string' || value.includes('\0') || /\p{Cs}/u.test(value)) return false;
  return value.trim() !== '' && value.length <= LIMITS.ruleCharacters;
}
