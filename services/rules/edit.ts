import { isDeepStrictEqual } from 'node:util';
import type { Queries, Rows } from '../../adapters/database/database.js';
import type { OneRule } from '../../domain/contract/rules.js';
import { Refusal } from '../../domain/errors.js';
import type { Source } from '../../domain/memory/memory.js';
import type { Reach } from '../../domain/rules/clash.js';
import type { NewRule, Reversion, RuleEdit } from '../../domain/rules/rule.js';
import { covers } from '../../domain/rules/similarity.js';
import { redact } from '../../domain/text/redact.js';
import { authorOf } from '../memory/change.js';
import { keepTogether } from '../memory/contest.js';
import { admit, lockScope } from '../memory/gate.js';
import { type Author, isUnchanged, noteChange, revise } from '../memory/revisions.js';
import { type Clashes, type Newcomer, refuseClash, suspectsOf } from '../memory/rule-clashes.js';
import { setStatus } from '../memory/status.js';
import type { Judges, Suspect } from '../memory/suspects.js';
import { forgotten, refuseIfForgotten } from '../memory/tombstones.js';
import { wordingOf } from '../memory/wording.js';
import type { StoreWith } from '../store/deps.js';
import { type Caller, type Work, write } from '../store/write.js';
import { findRule, RULE_SCOPE, type RuleRow } from './find.js';
import { tasksBehind } from './from-memory.js';
import { ruleInStep } from './read.js';
import { watchingBudget } from './steps.js';

interface RuleDraft extends NewRule {
  org: string;
  step: string;
  /** The reviewer on whose word it stands. */
  owner: string;
  sources: Source[];
  suspects?: Suspect[];
}

/** It refuses before it writes. */
export async function makeRule(work: Work, draft: RuleDraft, by: Author): Promise<Rows.Memory> {
  const { org, owner, sources } = draft;
  const text = redact(draft.text);
  await lockScope(work.tx, { org, scope: RULE_SCOPE });
  const clashes = await refuseClash(work.tx, { ...draft, text });
  const { step, project, paths } = clashes.reach;
  const place = { org, scope: RULE_SCOPE, step, project: project ?? undefined, paths };
  const { row } = await admit(work, { ...place, ...by, kind: 'rule', text, owner, sources });
  // The very same words are one rule, so replacing it can only narrow where it applies.
  const reach = paths.map(redact);
  if (clashes.replaced.includes(row.id) && !isDeepStrictEqual(reach, row.paths))
    await revise(work, row, { paths: reach }, by);
  await settle(work, row, clashes, by);
  return row;
}

async function settle(work: Work, rule: Rows.Memory, { replaced, kept }: Clashes, by: Author): Promise<void> {
  for (const id of replaced.filter((id) => id !== rule.id)) {
    const old = await findRule(work.tx, { org: rule.org, id });
    await setStatus(work, old, 'superseded', { ...by, reason: `Replaced by ${rule.id}` });
  }
  await keepTogether(work, rule.id, kept);
}

/** Runs a reviewer's change as one request's write, and gives the rule and its step as they then are. */
function changeRules(
  deps: StoreWith<'webhook'>,
  caller: Caller,
  change: (work: Work) => Promise<Rows.Memory>,
): Promise<OneRule> {
  return write(deps, caller, async (work) => {
    await lockScope(work.tx, { org: caller.org, scope: RULE_SCOPE });
    return ruleInStep(work.tx, await watchingBudget(deps, work, caller.org, () => change(work)));
  });
}

export async function addRule(
  deps: StoreWith<'webhook' | 'model'>,
  caller: Caller,
  step: string,
  { memoryId, ...rule }: NewRule & { memoryId?: string },
): Promise<OneRule> {
  const { org, user } = caller;
  const draft: RuleDraft = { ...rule, org, step, owner: user, sources: [{ type: 'user', id: user }] };
  const suspects = await suspectsOf(deps, draft);
  return changeRules(deps, caller, async (work) => {
    const sources = [...(memoryId ? await tasksBehind(work.tx, caller, memoryId) : []), ...draft.sources];
    return makeRule(
      work,
      { ...draft, sources, suspects },
      authorOf(caller, memoryId ? `Made of ${memoryId}` : 'Added'),
    );
  });
}

export async function editRule(
  deps: StoreWith<'webhook' | 'model'>,
  caller: Caller,
  id: string,
  edit: RuleEdit,
): Promise<OneRule> {
  const suspects = await suspectsAfter(deps, await findRule(deps.db.queries, { org: caller.org, id }), edit);
  return changeRules(deps, caller, async (work) => {
    const rule = await findRule(work.tx, { org: caller.org, id });
    if (edit.ifRevision !== undefined && edit.ifRevision !== rule.revision) {
      const message = `This rule is at revision ${rule.revision}, not ${edit.ifRevision}.`;
      throw new Refusal('STALE_REVISION', message, { revision: rule.revision });
    }
    if (isRemoved(rule)) throw new Refusal('INVALID', `${id} was removed. Revert it first.`);
    return rewrite(work, rule, { ...edit, suspects }, authorOf(caller, edit.reason ?? 'Edited'));
  });
}

export async function revertRule(
  deps: StoreWith<'webhook' | 'model'>,
  caller: Caller,
  id: string,
  reversion: Reversion,
): Promise<OneRule> {
  const stale = await findRule(deps.db.queries, { org: caller.org, id });
  const likely = await revisionToRestore(deps.db.queries, stale, reversion);
  const suspects = likely ? await suspectsAfter(deps, stale, { ...reversion, text: likely.text }) : [];
  return changeRules(deps, caller, async (work) => {
    const rule = await findRule(work.tx, { org: caller.org, id });
    const { revision: number } = reversion;
    const earlier = await revisionToRestore(work.tx, rule, reversion);
    if (!earlier)
      throw new Refusal('INVALID', `${id} has no ${number ? `revision ${number}` : 'earlier wording'}.`);
    const by = authorOf(caller, `Reverted to revision ${earlier.number}`);
    return rewrite(work, rule, { ...reversion, text: earlier.text, suspects }, by);
  });
}

function revisionToRestore(
  queries: Queries,
  rule: RuleRow,
  { revision: number }: Reversion,
): Promise<Rows.Revision | null> {
  const undone = isRemoved(rule) ? { number: { lt: rule.revision } } : { text: { not: rule.text } };
  return queries.revision.findFirst({
    where: { memoryId: rule.id, ...(number ? { number } : undone) },
    orderBy: { number: 'desc' },
  });
}

export function removeRule(
  deps: StoreWith<'webhook'>,
  caller: Caller,
  id: string,
  reason = 'Removed',
): Promise<OneRule> {
  return changeRules(deps, caller, async (work) =>
    setStatus(work, await findRule(work.tx, { org: caller.org, id }), 'superseded', authorOf(caller, reason)),
  );
}

const isRemoved = ({ status }: RuleRow): boolean => status === 'superseded' || status === 'archived';

/** The rule that an edit asks for, and whether it has to be compared with the others again. */
function afterEdit(rule: RuleRow, edit: RuleEdit): [Newcomer & Reach, boolean] {
  const { id, org, step } = rule;
  const { text = rule.text, project = rule.project, paths = rule.paths } = edit;
  const edited = { ...edit, id, org, step, project, paths, text: redact(text) };
  const settles = Boolean(edit.replaces || edit.replacesAll || edit.keeps);
  return [edited, settles || isRemoved(rule) || edited.text !== rule.text || !covers(rule, edited)];
}

async function suspectsAfter(deps: Judges, rule: RuleRow, edit: RuleEdit): Promise<Suspect[]> {
  const [edited, meetsOthersAnew] = afterEdit(rule, edit);
  // What was forgotten is shown to no model.
  return meetsOthersAnew && rule.status !== 'forgotten' ? suspectsOf(deps, edited) : [];
}

async function rewrite(
  work: Work,
  rule: RuleRow,
  edit: RuleEdit & { suspects: Suspect[] },
  by: Author,
): Promise<Rows.Memory> {
  if (rule.status === 'forgotten') throw forgotten(rule.id);
  const [edited, meetsOthersAnew] = afterEdit(rule, edit);
  const wording = wordingOf('rule', { text: edit.text ?? rule.text, tags: rule.tags });
  let reach: Reach = edited;
  if (meetsOthersAnew) {
    await refuseIfForgotten(work, {
      org: rule.org,
      project: edited.project,
      scopes: [RULE_SCOPE],
      ...wording,
    });
    const clashes = await refuseClash(work.tx, edited);
    await settle(work, rule, clashes, by);
    reach = clashes.reach;
  }
  const { step, project, paths } = reach;
  const change = {
    step,
    project,
    paths: paths.map(redact),
    ...(isRemoved(rule) && { status: 'proven' as const }),
  };
  if (isUnchanged(rule, { ...change, text: wording.text })) return rule;
  const row = await revise(work, rule, { ...wording, ...change }, by);
  await noteChange(work, by.actor, 'correct', row);
  return row;
}
