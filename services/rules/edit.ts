import { isDeepStrictEqual } from 'node:util';
import type { Rows } from '../../adapters/database/database.js';
import type { OneRule } from '../../domain/contract/rules.js';
import { Refusal } from '../../domain/errors.js';
import type { Source } from '../../domain/memory/memory.js';
import type { NewRule, Reversion, RuleEdit } from '../../domain/rules/rule.js';
import { covers } from '../../domain/rules/similarity.js';
import { redact } from '../../domain/text/redact.js';
import { authorOf } from '../memory/change.js';
import { noteChange } from '../memory/experiences.js';
import { admit, lockScope } from '../memory/gate.js';
import { type Author, revise } from '../memory/revisions.js';
import { refuseClash } from '../memory/rule-clashes.js';
import { setStatus } from '../memory/status.js';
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
}

/** It refuses before it writes. */
export async function makeRule(work: Work, draft: RuleDraft, by: Author): Promise<Rows.Memory> {
  const { org, step, project, paths, owner, sources, replaces } = draft;
  const text = redact(draft.text);
  await lockScope(work.tx, { org, scope: RULE_SCOPE });
  await refuseClash(work.tx, { ...draft, text });
  const place = { org, scope: RULE_SCOPE, step, project: project ?? undefined, paths };
  const { row } = await admit(work, { ...place, ...by, kind: 'rule', text, owner, sources });
  // The very same words are one rule, so replacing it can only narrow where it applies.
  const reach = (paths ?? []).map(redact);
  if (replaces === row.id && !isDeepStrictEqual(reach, row.paths))
    await revise(work, row, { paths: reach }, by);
  if (replaces && replaces !== row.id) await retireFor(work, row, replaces, by);
  return row;
}

async function retireFor(work: Work, successor: Rows.Memory, id: string, by: Author): Promise<void> {
  const rule = await findRule(work.tx, { org: successor.org, id });
  await setStatus(work, rule, 'superseded', { ...by, reason: `Replaced by ${successor.id}` });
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

export function addRule(
  deps: StoreWith<'webhook'>,
  caller: Caller,
  step: string,
  { memoryId, ...rule }: NewRule & { memoryId?: string },
): Promise<OneRule> {
  const { org, user } = caller;
  const draft: RuleDraft = { ...rule, org, step, owner: user, sources: [{ type: 'user', id: user }] };
  return changeRules(deps, caller, async (work) => {
    const sources = [...(memoryId ? await tasksBehind(work.tx, caller, memoryId) : []), ...draft.sources];
    return makeRule(
      work,
      { ...draft, sources },
      authorOf(caller, memoryId ? `Made of ${memoryId}` : 'Added'),
    );
  });
}

export function editRule(
  deps: StoreWith<'webhook'>,
  caller: Caller,
  id: string,
  edit: RuleEdit,
): Promise<OneRule> {
  return changeRules(deps, caller, async (work) => {
    const rule = await findRule(work.tx, { org: caller.org, id });
    if (edit.ifRevision !== undefined && edit.ifRevision !== rule.revision) {
      const message = `This rule is at revision ${rule.revision}, not ${edit.ifRevision}.`;
      throw new Refusal('STALE_REVISION', message, { revision: rule.revision });
    }
    if (isRemoved(rule)) throw new Refusal('INVALID', `${id} was removed. Revert it first.`);
    return rewrite(work, rule, edit, authorOf(caller, edit.reason ?? 'Edited'));
  });
}

export function revertRule(
  deps: StoreWith<'webhook'>,
  caller: Caller,
  id: string,
  reversion: Reversion,
): Promise<OneRule> {
  return changeRules(deps, caller, async (work) => {
    const rule = await findRule(work.tx, { org: caller.org, id });
    const { revision: number } = reversion;
    const undone = isRemoved(rule) ? { number: { lt: rule.revision } } : { text: { not: rule.text } };
    const earlier = await work.tx.revision.findFirst({
      where: { memoryId: id, ...(number ? { number } : undone) },
      orderBy: { number: 'desc' },
    });
    if (!earlier)
      throw new Refusal('INVALID', `${id} has no ${number ? `revision ${number}` : 'earlier wording'}.`);
    const by = authorOf(caller, `Reverted to revision ${earlier.number}`);
    return rewrite(work, rule, { ...reversion, text: earlier.text }, by);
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

async function rewrite(work: Work, rule: RuleRow, edit: RuleEdit, by: Author): Promise<Rows.Memory> {
  const { id, org, step } = rule;
  if (rule.status === 'forgotten') throw forgotten(id);
  const { text = rule.text, project = rule.project, paths = rule.paths, replaces, keepBoth } = edit;
  const wording = wordingOf('rule', { text, tags: rule.tags });
  const widens = !covers(rule, { project, paths });
  const meetsOthersAnew = isRemoved(rule) || wording.text !== rule.text || widens;
  if (meetsOthersAnew || replaces) {
    await refuseIfForgotten(work, { org, project, scopes: [RULE_SCOPE], ...wording });
    await refuseClash(work.tx, { id, org, step, project, paths, text: wording.text, replaces, keepBoth });
  }
  if (replaces) await retireFor(work, rule, replaces, by);
  if (!meetsOthersAnew && project === rule.project && isDeepStrictEqual(paths, rule.paths)) return rule;

  const change = {
    ...wording,
    project,
    paths: paths.map(redact),
    ...(isRemoved(rule) && { status: 'proven' as const }),
  };
  const row = await revise(work, rule, change, by);
  await noteChange(work, by.actor, 'correct', row);
  return row;
}
