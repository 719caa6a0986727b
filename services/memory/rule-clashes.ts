// What stands in a new rule's way, and how its reviewer has settled that.
import type { Queries } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { type ClashDetails, type Pair, type Reach, reachesAllOf, widened } from '../../domain/rules/clash.js';
import { asksTheSame } from '../../domain/rules/paraphrase.js';
import { GLOBAL_STEP, type NearRule } from '../../domain/rules/proposal.js';
import type { Settlement } from '../../domain/rules/rule.js';
import { NEAR_DUPLICATE_SIMILARITY } from '../../domain/rules/similarity.js';
import type { Binding } from '../../domain/rules/step.js';
import { unique } from '../../domain/tally.js';
import { redact } from '../../domain/text/redact.js';
import { type Place, pathsMeet, type Rival, rivalsIn, rulesLike, stepsApartFrom } from './rivals.js';
import { type Judges, judgingDeadline, type Suspect, suspectsAmong } from './suspects.js';

export interface Newcomer extends Place, Settlement {
  text: string;
  paths?: string[];
  /** Its own id, if it is an edit. */
  id?: string;
  /** What `suspectsOf` found before the transaction. */
  suspects?: Suspect[];
}

export interface Clashes {
  text: string;
  /** Where the newcomer would apply, once it is widened. */
  reach: Reach;
  all: NearRule[];
  /** The first that is not settled. It `suffices` if it already asks the same wherever the newcomer would apply. */
  blocker?: NearRule & { suffices: boolean };
  replaced: string[];
  kept: string[];
}

/** A newcomer's reach, and the rules that it meets there. */
async function surroundingsOf(queries: Queries, newcomer: Newcomer): Promise<[Reach, Rival[]]> {
  const { org, id, step, project = null, paths = [], replaces, replacesAll = [], widen } = newcomer;
  const rivalsAt = async (reach: Reach): Promise<Rival[]> =>
    (await rivalsIn(queries, { org, ...reach })).filter((rule) => rule.id !== id);
  const given = { step, project, paths };
  const rivals = await rivalsAt(given);
  if (!widen) return [given, rivals];
  const reach = rivals
    .filter((rule) => rule.id === replaces || replacesAll.includes(rule.id))
    .reduce(widened, given);
  return [reach, await rivalsAt(reach)];
}

/** Asks the embedder and the model, so it must not run in a transaction. */
export async function suspectsOf(deps: Judges, newcomer: Newcomer, signal?: AbortSignal): Promise<Suspect[]> {
  if (!deps.embedder && !deps.model) return [];
  const { org, id = '', text } = newcomer;
  const [reach, rivals] = await surroundingsOf(deps.db.queries, newcomer);
  const open = rivals.filter((rule) => pathsMeet(reach, rule) && !rule.keptWith.includes(id));
  return suspectsAmong(deps, { org, text: redact(text) }, open, signal);
}

export async function findClashes(queries: Queries, newcomer: Newcomer): Promise<Clashes> {
  const { id = '', text, replaces, replacesAll = [], keepBoth, keeps = [], suspects } = newcomer;
  const [reach, rivals] = await surroundingsOf(queries, newcomer);
  const open = rivals.filter(({ keptWith }) => !keptWith.includes(id));
  const all = rulesLike({ text, ...reach }, open, NEAR_DUPLICATE_SIMILARITY, suspects).filter(
    ({ clash }) => clash,
  );

  const replaceable = [...rivals.filter(({ step }) => step === newcomer.step), ...all];
  if (replaces && !replaceable.some((rule) => rule.id === replaces))
    throw new Refusal(
      'INVALID',
      `replaces: ${replaces} is not another current rule of the step ${newcomer.step}`,
    );
  const stray = replacesAll.find((named) => !rivals.some((rule) => rule.id === named));
  if (stray) throw new Refusal('INVALID', `replacesAll: ${stray} is not a current rule that this one meets`);

  const replaced = unique([...(replaces ? [replaces] : []), ...replacesAll]);
  const kept = open
    .map((rule) => rule.id)
    .filter((other) => keeps.includes(other) || (keepBoth && all.some((rule) => rule.id === other)))
    .filter((other) => !replaced.includes(other));
  const unsettled = all
    .filter((rule) => !replaced.includes(rule.id) && !kept.includes(rule.id))
    .map((rule) => ({
      ...rule,
      suffices: rule.clash === 'NEAR_DUPLICATE' && reachesAllOf(rule, reach) && asksTheSame(text, rule.text),
    }));
  const [first] = unsettled;
  const blocker =
    first?.clash === 'NEAR_DUPLICATE' ? (unsettled.find((rule) => rule.suffices) ?? first) : first;
  return { text, reach, all, blocker, replaced, kept };
}

/** The rule of its step that asks the same wherever the newcomer would apply, however unlike the two are spelt. */
export async function twinOf(queries: Queries, newcomer: Newcomer): Promise<Rival | undefined> {
  const [reach, rivals] = await surroundingsOf(queries, newcomer);
  return rivals.find(
    (rule) => rule.step === reach.step && reachesAllOf(rule, reach) && asksTheSame(newcomer.text, rule.text),
  );
}

/** The contradicting rules that a binding would bring together. It asks the model, so it must not run in a transaction. */
export async function clashesOnBinding(deps: Judges, org: string, binding: Binding): Promise<Pair[]> {
  const { queries } = deps.db;
  const before = await queries.step.findMany({ where: { org } });
  const after = [...before.filter(({ name }) => name !== binding.name), binding];
  const stillApart = await stepsApartFrom(queries, org, binding.name, after);
  const joined = (await stepsApartFrom(queries, org, binding.name, before)).filter(
    (step) => !stillApart.includes(step),
  );
  if (joined.length === 0) return [];

  const [rules, deadline] = [await rivalsIn(queries, { org, step: GLOBAL_STEP }), judgingDeadline()];
  const pairs: Pair[] = [];
  for (const rule of rules.filter(({ step }) => step === binding.name)) {
    const { id, text, step, project, paths } = rule;
    const met = rules
      .filter(
        (other) => joined.includes(other.step) && !other.keptWith.includes(id) && pathsMeet(rule, other),
      )
      .filter((other) => !project || !other.project || other.project === project);
    const suspects = await suspectsAmong(deps, { org, text }, met, deadline);
    for (const other of rulesLike(rule, met, NEAR_DUPLICATE_SIMILARITY, suspects))
      if (other.clash) pairs.push({ rule: { id, text, step, project, paths }, other });
  }
  return pairs;
}

export function clashRefusal({ text, reach, all }: Clashes, rule: NearRule): Refusal {
  const { id, step, similarity, clash, suspected } = rule;
  const details: ClashDetails = {
    existingId: id,
    existingText: rule.text,
    similarity,
    text,
    ...reach,
    clashes: all,
  };
  const more = all.length > 1 ? ` It clashes with ${all.length} rules in all.` : '';
  if (clash === 'NEAR_DUPLICATE')
    return new Refusal(clash, `The step ${step} already has a rule much like this: ${id}.${more}`, details);
  const verb = suspected ? 'may contradict' : 'contradicts';
  return new Refusal('CONFLICTING_RULE', `This ${verb} ${id}, a rule of the step ${step}.${more}`, details);
}

export async function refuseClash(queries: Queries, newcomer: Newcomer): Promise<Clashes> {
  const clashes = await findClashes(queries, newcomer);
  if (clashes.blocker) throw clashRefusal(clashes, clashes.blocker);
  return clashes;
}
