import { LessonloopError } from '../../clients/typescript/index.js';
import { differingWords, type Stretch } from '../../domain/language/differing-words.js';
import {
  ClashDetails,
  describeClashKind,
  describeReach,
  NARROWS,
  type Pair,
  reachesAllOf,
} from '../../domain/rules/clash.js';
import { limitsOf } from '../../domain/rules/learnings-file.js';
import type { Evidence, ExpandedProposal, NearRule, Proposal } from '../../domain/rules/proposal.js';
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
  const kept = rule.keptWith.map(({ id }) => `Kept on purpose beside ${id}`);
  return [heading, oneLine(limitsOf(rule) + rule.text) + below(rule.notice), ...kept].join('\n  ');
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

const differing = (stretches: Stretch[]): string =>
  stretches.flatMap(({ text, differs }) => (differs ? `“${oneLine(text)}”` : [])).join(' ') || 'nothing';

/** A rule beside the words that it is near. */
function describeNear(text: string, rule: NearRule): string {
  const [theirs, own] = differingWords(rule.text, text);
  const standing = [describeClashKind(rule) ?? [], percent(rule.similarity)].flat().join(', ');
  return [
    oneLine(rule.text),
    `${rule.id} (${standing}), for ${describeReach(rule)}.`,
    `It has ${differing(theirs)} where the new one has ${differing(own)}.`,
    ...(rule.why ? [`The model says: ${rule.why}`] : []),
  ].join('\n  ');
}

/** What speaks for a proposal and what stands near it, each as a heading and its lines. */
export function describeCase({ text, evidence, similarRules, reason }: ExpandedProposal): string {
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [[heading, ...lines.map((line) => `- ${line}`)].join('\n')] : [];
  return [
    ...section('Evidence', evidence.map(describeEvidence)),
    ...section(
      'Similar rules',
      similarRules.map((rule) => describeNear(text, rule)),
    ),
    ...(reason ? [oneLine(reason)] : []),
  ].join('\n\n');
}

export function describeResult({ id, status, step, ruleId, reason }: Proposal): string {
  if (status === 'approved') return `Approved ${id}. Its rule is ${ruleId}.`;
  if (status === 'duplicate') return `${id} repeats the rule ${ruleId}, so nothing was added to ${step}.`;
  if (status === 'pending') return `The decision on ${id} is stored, and applies once a worker takes it up.`;
  return `${status === 'rejected' ? 'Rejected' : 'Expired'} ${id}.${reason ? ` ${reason}` : ''}`;
}

export function clashIn(error: unknown): ClashDetails | undefined {
  return error instanceof LessonloopError ? ClashDetails.safeParse(error.details).data : undefined;
}

export function describeClash(clash: ClashDetails): string {
  const old = clash.clashes.map((rule) => {
    const warning = reachesAllOf(clash, rule) ? '' : `\n  ${NARROWS}`;
    return `Old: ${describeNear(clash.text, rule)}${warning}`;
  });
  return [...old, `New: ${oneLine(clash.text)}\n  For ${describeReach(clash)}.`].join('\n');
}

export function describePair({ rule, other }: Pair): string {
  const sides = [rule, other].map((side) => `${side.id}, for ${describeReach(side)}: ${oneLine(side.text)}`);
  const verb = other.suspected ? 'may contradict' : 'contradict';
  return [`A task can now get two rules that ${verb} each other. Edit or remove one.`, ...sides].join('\n  ');
}

/** Adds the rules, and the ways on, to the message of a 409. */
export function explainClash(error: unknown): never {
  const clash = clashIn(error);
  if (clash && error instanceof Error) {
    const replace = clash.clashes.map(({ id }) => `--replace ${id}`).join(' ');
    const ways = [
      `Refine it with \`rules edit ${clash.existingId} TEXT\`, or add ${replace} or --keep-both.`,
      ...(clash.clashes.length > 1
        ? ['To replace some and keep others, mix --replace ID and --keep ID.']
        : []),
      ...(clash.clashes.every((rule) => reachesAllOf(clash, rule))
        ? []
        : ['With --widen, the new rule also applies wherever those that it replaces did.']),
    ];
    error.message = [error.message, describeClash(clash), ...ways].join('\n');
  }
  throw error;
}
