/** The API stores a decision and signals its id. An operator may signal a decision itself. */
export type ReviewSignal = { decisionId: string } | { decision: 'approve' | 'reject'; reviewer: string };

/** Checked by hand, because workflows load this module once for every run and zod is slow to load. */
export function readReviewSignal(payload: unknown): ReviewSignal | undefined {
  if (typeof payload !== 'object' || payload === null) return undefined;
  const { decisionId, decision, reviewer }: Record<string, unknown> = { ...payload };
  if (isLabel(decisionId)) return { decisionId };
  if ((decision === 'approve' || decision === 'reject') && isLabel(reviewer)) return { decision, reviewer };
  return undefined;
}

function isLabel(value: unknown): value is string {
  return typeof value === 'string' && /^[^\p{Cc}\p{Cs}]{1,100}$/u.test(value) && value.trim() !== '';
}
