import { newId } from '../../adapters/crypto.js';
import { lock, type Queries } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { domainOf, statesPreference } from '../../domain/memory/classify.js';
import { firstStatus } from '../../domain/memory/standing.js';
import { providerOf } from '../../domain/providers.js';
import { isPersonal } from '../../domain/scopes.js';
import { placeAfterMerges } from '../store/project-aliases.js';
import type { Work } from '../store/write.js';
import { confirm } from './confirm.js';
import { contest } from './contest.js';
import type { Admitted, Draft } from './draft.js';
import { addSources, originOf } from './evidence.js';
import { overruledIn } from './overruled.js';
import { isLive } from './read.js';
import { recordRevision } from './revisions.js';
import { admitUnderKey, admitUnderSignature } from './subjects.js';
import { refuseIfForgotten } from './tombstones.js';
import { type Subject, twinsAndOpponents } from './twins.js';
import { keptReach, wordingOf } from './wording.js';

/** Writers of one scope take turns, so that two of them cannot both find their text to be new. */
export function lockScope(tx: Queries, { org, scope }: { org: string; scope: string }): Promise<void> {
  return lock(tx, 'scope', org, scope);
}

/** The one way into memory: redacts, checks tombstones and corrections, then replaces, merges, contests or creates. It refuses before it writes. */
export async function admit(work: Work, given: Draft): Promise<Admitted> {
  const draft = await placeAfterMerges(work.tx, given);
  const { org, scope, kind, relatedScopes = [] } = draft;
  requireProvider(work, draft);
  refuseStrayPreference(draft);
  const wording = wordingOf(kind, draft);
  await lockScope(work.tx, draft);
  // An earlier version may have stored, and forgotten, what this one redacts.
  for (const text of new Set([wording.text, draft.text]))
    await refuseIfForgotten(work, { ...draft, ...wording, text, scopes: [scope, ...relatedScopes] });

  const { paths = [], operations = [], stages = [] } = keptReach(draft);
  const { step = null, project = null, signature = null } = draft;
  const subject = { org, scope, kind, step, project, signature, paths, operations, stages, ...wording };
  const known =
    (await admitUnderSignature(work, draft, wording)) ??
    (await dropIfOverruled(work, draft, subject)) ??
    (await admitUnderKey(work, draft, wording));
  if (known) return known;

  const {
    twins: [twin],
    opponents,
  } = await twinsAndOpponents(work.tx, subject);
  if (twin) return { row: await confirm(work, twin, draft), result: 'duplicate' };

  const contested = opponents.length > 0;
  const { owner, sourceType, sources, actor } = draft;
  const { domain = domainOf(kind, `${wording.title} ${wording.text}`), citations = [originOf(draft)] } =
    keptReach(draft);
  const row = await work.tx.memory.create({
    data: {
      id: newId('mem'),
      ...subject,
      ...{ owner, sourceType, domain, citations, contested },
      status: firstStatus(sourceType),
      createdAt: work.now,
      updatedAt: work.now,
    },
  });
  await recordRevision(work, row, draft);
  await contest(work, row, opponents, actor);
  return { row: await addSources(work, row, sources, actor), result: contested ? 'contested' : 'created' };
}

/** A machine does not bring back what a person corrected or settled against, unless a live memory says it again. */
async function dropIfOverruled({ tx }: Work, draft: Draft, subject: Subject): Promise<Admitted | undefined> {
  if (draft.saidAnew || firstStatus(draft.sourceType) === 'proven') return undefined;
  const row = await overruledIn(tx, subject);
  if (!row || (await twinsAndOpponents(tx, subject)).twins.some(isLive)) return undefined;
  return { row, result: 'duplicate', overruled: true };
}

/** For playbooks. That someone forgot it, or turned its provider off, is an answer and no error. */
export async function admitUnlessForgotten(work: Work, draft: Draft): Promise<Admitted | undefined> {
  try {
    return await admit(work, draft);
  } catch (error) {
    if (error instanceof Refusal && (error.code === 'FORGOTTEN' || error.code === 'PROVIDER_OFF'))
      return undefined;
    throw error;
  }
}

/** Whether this is one person's taste, which only a person may make the team's. */
export function isPreference({
  kind,
  text,
  sourceType,
}: Pick<Draft, 'kind' | 'text' | 'sourceType'>): boolean {
  const unreviewed = sourceType === 'agent' || sourceType === 'model';
  return kind === 'preference' || (unreviewed && statesPreference(text));
}

function refuseStrayPreference(draft: Draft): void {
  if (!isPreference(draft) || isPersonal(draft.scope)) return;
  throw new Refusal(
    'INVALID',
    `scope: a preference belongs in user:${draft.owner}. Name a project to limit it to one.`,
  );
}

/** A reviewer's decision is never lost, so a rule is written whatever is off. */
export function requireProvider({ providers }: Work, { scope, kind }: { scope: string; kind: string }): void {
  const provider = providerOf(scope);
  if (kind === 'rule' || providers.includes(provider)) return;
  const setting = `LESSONLOOP_${provider.toUpperCase().replace('-', '_')}`;
  throw new Refusal('PROVIDER_OFF', `Nothing can be written to ${scope} while ${setting} is off.`, {
    provider,
  });
}
