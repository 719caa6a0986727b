import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { asksTheSame } from '../../domain/rules/paraphrase.js';
import type { SimilarRule } from '../../domain/rules/proposal.js';
import type { Settlement } from '../../domain/rules/rule.js';
import {
  covers,
  type Directive,
  NEAR_DUPLICATE_SIMILARITY,
  similarityTo,
  similarRules,
} from '../../domain/rules/similarity.js';
import { LIVE } from './read.js';
import { lookupFor } from './wording.js';

export interface Place {
  org: string;
  step: string;
  project?: string | null;
}

function inPlace({ org, step, project }: Place): Prisma.MemoryWhereInput {
  return { org, step, kind: 'rule', ...LIVE, ...(project && { OR: [{ project: null }, { project }] }) };
}

const OLDEST_FIRST = [{ createdAt: 'asc' as const }, { id: 'asc' as const }];

/** A step's rules, oldest first. Given a project, it leaves out those that are limited to another. */
export function rulesOf(queries: Queries, place: Place): Promise<Rows.Memory[]> {
  return queries.memory.findMany({ where: inPlace(place), orderBy: OLDEST_FIRST });
}

export type Neighbour = Pick<Rows.Memory, 'id' | 'text' | 'project' | 'paths' | 'lookup'>;

/** Of the same rules, only what a comparison needs. */
export function neighboursIn(queries: Queries, place: Place): Promise<Neighbour[]> {
  return queries.memory.findMany({
    select: { id: true, text: true, project: true, paths: true, lookup: true },
    where: inPlace(place),
    orderBy: OLDEST_FIRST,
  });
}

/** Reading a rule is slow, so it reads only those that are `similar` enough, or that the write gate would look up. */
export function rulesLike(own: Directive, rules: Neighbour[], similar: number): SimilarRule[] {
  const [keys, similarityOf] = [new Set(lookupFor(own.text)), similarityTo(own.text)];
  const close = rules.filter(
    ({ text, lookup }) => lookup.some((key) => keys.has(key)) || similarityOf(text) >= similar,
  );
  return similarRules(own, close);
}

interface Newcomer extends Place, Settlement {
  text: string;
  paths?: string[];
  /** Its own id, if it is an edit. */
  id?: string;
}

interface Clash extends SimilarRule {
  /** It already asks the same, wherever the newcomer would apply. */
  suffices: boolean;
}

/** The rule that stands in a newcomer's way, unless the reviewer has settled that. */
export async function clashOf(queries: Queries, newcomer: Newcomer): Promise<Clash | undefined> {
  const { step, text, paths = [], replaces, keepBoth } = newcomer;
  const others = (await neighboursIn(queries, newcomer)).filter(({ id }) => id !== newcomer.id);
  if (replaces && !others.some(({ id }) => id === replaces))
    throw new Refusal('INVALID', `replaces: ${replaces} is not another current rule of the step ${step}`);
  if (keepBoth) return undefined;
  const staying = others.filter(({ id }) => id !== replaces);
  const clashes = rulesLike({ text, paths }, staying, NEAR_DUPLICATE_SIMILARITY)
    .filter(({ clash }) => clash)
    .map((similar): Clash => {
      const reaches = staying.some((rule) => rule.id === similar.id && covers(rule, newcomer));
      const agrees = similar.clash === 'NEAR_DUPLICATE' && asksTheSame(text, similar.text);
      return { ...similar, suffices: reaches && agrees };
    });
  return clashes.find(({ clash, suffices }) => clash === 'CONFLICTING_RULE' || suffices) ?? clashes[0];
}

export function clashRefusal({ step, text }: Newcomer, rule: SimilarRule): Refusal {
  const details = { existingId: rule.id, similarity: rule.similarity, existingText: rule.text, text, step };
  return rule.clash === 'CONFLICTING_RULE'
    ? new Refusal('CONFLICTING_RULE', `This contradicts ${rule.id}, a rule of the step ${step}.`, details)
    : new Refusal(
        'NEAR_DUPLICATE',
        `The step ${step} already has a rule much like this: ${rule.id}.`,
        details,
      );
}

export async function refuseClash(queries: Queries, newcomer: Newcomer): Promise<void> {
  const rule = await clashOf(queries, newcomer);
  if (rule) throw clashRefusal(newcomer, rule);
}
