import type { Queries, Rows } from '../../adapters/database/database.js';
import { actorOf } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import type { Memory, Source } from '../../domain/memory/memory.js';
import { renderLearnings } from '../../domain/rules/learnings-file.js';
import { nearDuplicateOf } from '../../domain/rules/similarity.js';
import { redact } from '../../domain/text/redact.js';
import type { Deps } from '../deps.js';
import { admit, lockScope } from '../memory/gate.js';
import { LIVE } from '../memory/read.js';
import type { Why } from '../memory/revisions.js';
import { memoryView } from '../memory/views.js';
import { type Caller, type Work, write } from '../write.js';

export const RULE_SCOPE = 'org';

export function rulesOf(queries: Queries, org: string, step: string): Promise<Rows.Memory[]> {
  return queries.memory.findMany({
    where: { org, step, kind: 'rule', ...LIVE },
    orderBy: { createdAt: 'asc' },
  });
}

export async function readLearnings({ db }: Deps, { org }: Caller, step: string): Promise<string> {
  return renderLearnings(step, await rulesOf(db.queries, org, step));
}

export async function refuseNearDuplicate(
  queries: Queries,
  org: string,
  step: string,
  text: string,
  exceptId?: string,
): Promise<void> {
  const others = (await rulesOf(queries, org, step)).filter(({ id }) => id !== exceptId);
  const near = nearDuplicateOf(text, others);
  if (!near) return;
  const details = { existingId: near.existing.id, similarity: near.similarity };
  throw new Refusal(
    'NEAR_DUPLICATE',
    `The step ${step} already has a rule much like this: ${near.existing.id}.`,
    details,
  );
}

interface RuleDraft extends Why {
  org: string;
  step: string;
  text: string;
  /** The reviewer on whose word it stands. */
  owner: string;
  sources: Source[];
}

export async function makeRule(work: Work, draft: RuleDraft): Promise<Rows.Memory> {
  await lockScope(work.tx, { org: draft.org, scope: RULE_SCOPE });
  await refuseNearDuplicate(work.tx, draft.org, draft.step, redact(draft.text));
  return (await admit(work, { ...draft, scope: RULE_SCOPE, kind: 'rule', sourceType: 'person' })).row;
}

export function addRule(deps: Deps, caller: Caller, step: string, text: string): Promise<Memory> {
  const { org, user } = caller;
  const draft = { org, step, text, owner: user, actor: actorOf(caller), reason: 'Added' };
  return write(deps, caller, async (work) =>
    memoryView(work.tx, await makeRule(work, { ...draft, sources: [{ type: 'user', id: user }] })),
  );
}
