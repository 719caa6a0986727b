import { personIn } from '../access.js';
import { isBypass } from '../text/safety.js';
import {
  type ExpandedMemory,
  type Memory,
  type MemoryStatus,
  type ResultKind,
  SourceType,
} from './memory.js';

/** Distinct tasks that must observe a memory, or use it with success, to prove it. */
export const PROVING_TASKS = 3;

/** What a result weighs against a memory. Each later task that bears it out takes one away. */
const DOUBT: Partial<Record<Evidence, number>> = { 'contributed-to-failure': 1, corrected: 2 };
/** One failure may be chance. At this much doubt a memory goes back on trial. */
const DEMOTING_DOUBT = 2;
const SUPERSEDING_DOUBT = 3;

/** What one task showed: its result, that it observed the thing itself, or only that it met the failure, which proves no fix. */
export type Evidence = ResultKind | 'observed' | 'met';

type Standing = Pick<Memory, 'kind' | 'status' | 'contested' | 'sourceType' | 'text'>;

/** The status that `evidence`, oldest first, leaves a memory in. */
export function statusOnEvidence(memory: Standing, evidence: Evidence[]): MemoryStatus {
  const { kind, status, contested, sourceType, text } = memory;
  if (kind === 'rule' || (status !== 'trial' && status !== 'proven')) return status;

  let [support, doubt] = [0, 0];
  for (const shown of evidence) {
    if (shown === 'observed' || shown === 'used-successfully')
      [support, doubt] = [support + 1, Math.max(doubt - 1, 0)];
    // How someone likes to work is not refuted by a task going badly.
    else if (kind !== 'preference') doubt += DOUBT[shown] ?? 0;
    if (doubt >= DEMOTING_DOUBT) support = 0;
  }
  // Agents can contest a person's word, but only a person demotes it.
  if (doubt >= DEMOTING_DOUBT && sourceType !== 'person')
    return doubt >= SUPERSEDING_DOUBT ? 'superseded' : 'trial';
  // Going round a safeguard does work, so that it worked is no proof. Reflection never advises it.
  const needsPerson = (sourceType === 'agent' || sourceType === 'journal') && isBypass(text);
  return support >= PROVING_TASKS && !contested && !needsPerson ? 'proven' : status;
}

/** A person's word and a fact read from the repository need no other proof. */
export function firstStatus(sourceType: SourceType): MemoryStatus {
  return sourceType === 'person' || sourceType === 'repository' ? 'proven' : 'trial';
}

/** A playbook does not undo a model's wording, nor a model a person's. */
export function mayReword(writer: SourceType, current: string): boolean {
  return SourceType.options.indexOf(writer) >= SourceType.options.indexOf(SourceType.parse(current));
}

/** The person who last changed a memory's words, unless a machine has changed them since. Revisions come oldest first. */
export function correctorOf(revisions: { actor: string; text: string }[]): string | null {
  const rewording = revisions.findLast(({ text }, i) => i > 0 && text !== revisions[i - 1]?.text);
  return personIn(rewording?.actor ?? '') ?? null;
}

export function howToVerify({
  citations,
  sources,
  owner,
  correctedBy,
}: Pick<ExpandedMemory, 'citations' | 'sources' | 'owner' | 'correctedBy'>): string {
  const cited = citations.filter(({ type }) => type !== 'task' && type !== 'source').map(({ ref }) => ref);
  const comparison = cited.length > 0 ? `Compare it with ${cited.join(', ')}.` : '';
  // Its tasks bore out the earlier words.
  if (correctedBy) return `It rests on the word of ${correctedBy}. ${comparison}`.trim();
  if (comparison) return comparison;
  const tasks = sources.filter(({ type }) => type === 'task').map(({ id }) => id);
  if (tasks.length > 0) return `Read the actions and journal of ${tasks.slice(0, 3).join(', ')}, or try it.`;
  return `It rests on the word of ${owner}.`;
}
