import { z } from 'zod';
import { LessonloopError } from '../../clients/typescript/index.js';
import { limitsOf } from '../../domain/rules/learnings-file.js';
import type { Evidence, ExpandedProposal, Proposal, SimilarRule } from '../../domain/rules/proposal.js';
import type { Rule } from '../../domain/rules/rule.js';
import type { Step } from '../../domain/rules/step.js';
import { clip, oneLine } from '../../domain/text/clip.js';

const percent = (similarity: number): string => `${Math.round(similarity * 100)}% similar`;

const below = (notice: string | null): string => (notice ? `\n  (${notice})` : '');

export function warningsOf({ name, warning, unbound }: Step): string[] {
  const reach = `No agent type gets the step ${name}: only tasks that name it do. \`rules bind ${name} TYPE\` binds one.`;
  return [...(warning ? [warning] : []), ...(unbound ? [reach] : [])];
}

export function describeRule(rule: Rule): string {
  const heading = [rule.id, rule.step, rule.source, `revision ${rule.revision}`].join('  ');
  return `${heading}\n  ${oneLine(limitsOf(rule) + rule.text)}${below(rule.notice)}`;
}

export function describeProposal(proposal: Proposal): string {
  const { id, step, origin, weight, held, status } = proposal;
  const heading = [id, step, held ? 'held' : status, `from ${origin}`, `weight ${weight}`].join('  ');
  return `${heading}\n  ${oneLine(limitsOf(proposal) + proposal.text)}${below(proposal.notice)}`;
}

function describeEvidence({ type, ref, taskId, taskTitle, author, byPerson, quote }: Evidence): string {
  const who = byPerson ? author : `an agent of ${author}`;
  const what = {
    proposal: `Proposed by ${who}`,
    feedback: byPerson ? `Feedback from ${who}` : `Feedback passed on by ${who}, unverified`,
    guidance: `Guidance from ${who}`,
    journal: `The journal of ${who}`,
    use: `${ref} was used with success`,
    file: `Imported from ${oneLine(ref)}`,
  }[type];
  const where = taskId ? ` in ${taskId} (${clip(taskTitle ?? 'deleted', 60)})` : '';
  return `${what}${where}${quote ? `: “${clip(oneLine(quote), 400)}”` : ''}`;
}

function describeSimilar({ id, text, similarity, clash }: SimilarRule): string {
  return `${id} (${clash === 'CONFLICTING_RULE' ? 'contradicts it' : percent(similarity)}): ${oneLine(text)}`;
}

/** What speaks for a proposal and what stands near it, each as a heading and its lines. */
export function describeCase({ evidence, similarRules, reason }: ExpandedProposal): string {
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [[heading, ...lines.map((line) => `- ${line}`)].join('\n')] : [];
  return [
    ...section('Evidence', evidence.map(describeEvidence)),
    ...section('Similar rules', similarRules.map(describeSimilar)),
    ...(reason ? [oneLine(reason)] : []),
  ].join('\n\n');
}

export function describeResult({ id, status, step, ruleId, reason }: Proposal): string {
  if (status === 'approved') return `Approved ${id}. Its rule is ${ruleId}.`;
  if (status === 'duplicate') return `${id} repeats the rule ${ruleId}, so nothing was added to ${step}.`;
  if (status === 'pending') return `The decision on ${id} is stored, and applies once a worker takes it up.`;
  return `${status === 'rejected' ? 'Rejected' : 'Expired'} ${id}.${reason ? ` ${reason}` : ''}`;
}

const Clash = z.object({
  existingId: z.string(),
  existingText: z.string(),
  text: z.string(),
  similarity: z.number(),
});
export type Clash = z.infer<typeof Clash>;

export function clashIn(error: unknown): Clash | undefined {
  return error instanceof LessonloopError ? Clash.safeParse(error.details).data : undefined;
}

export function describeClash({ existingText, text, similarity }: Clash): string {
  return `Old: ${oneLine(existingText)}\nNew: ${oneLine(text)}\n(${percent(similarity)})`;
}

/** Adds both rules, and the three ways on, to the message of a 409. */
export function explainClash(error: unknown): never {
  const clash = clashIn(error);
  if (clash && error instanceof Error) {
    const { existingId } = clash;
    const ways = `Refine it with \`rules edit ${existingId} TEXT\`, or add --replace ${existingId} or --keep-both.`;
    error.message = [error.message, describeClash(clash), ways].join('\n');
  }
  throw error;
}
