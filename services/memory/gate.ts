import { newId } from '../../adapters/crypto.js';
import { lock, type Queries, type Rows } from '../../adapters/database/database.js';
import {
  type Admission,
  type MemoryKind,
  type NewMemory,
  type Source,
  SourceType,
} from '../../domain/memory/memory.js';
import { firstStatus, mayReword } from '../../domain/memory/standing.js';
import { redact } from '../../domain/text/redact.js';
import type { Work } from '../write.js';
import { addSources, withoutEchoes } from './evidence.js';
import { LIVE } from './read.js';
import { recordRevision, revise, type Why } from './revisions.js';
import { refuseIfForgotten } from './tombstones.js';
import { type Wording, wordingOf } from './wording.js';

/** What someone wants remembered, and on whose word. */
export interface Draft extends Omit<NewMemory, 'kind' | 'taskId'>, Why {
  org: string;
  kind: MemoryKind;
  step?: string;
  owner: string;
  sourceType: SourceType;
  sources: Source[];
  /** The failure or habit that it is about. A scope holds one lesson for each. */
  signature?: string;
  /** Its tasks met the thing itself, so they count as evidence even if they were shown the memory. */
  firstHand?: boolean;
  /** A playbook keeps it current under its key: new words are an update, and forgetting it bars the key. */
  maintained?: boolean;
  /** Other scopes in which forgetting it also bars it here. */
  relatedScopes?: string[];
}

export interface Admitted {
  row: Rows.Memory;
  result: Admission['result'];
}

/** Writers of one scope take turns, so that two of them cannot both find their text to be new. */
export function lockScope(tx: Queries, { org, scope }: { org: string; scope: string }): Promise<void> {
  return lock(tx, 'scope', org, scope);
}

/** The one way into memory: redacts, checks tombstones, then creates, merges, replaces or contests. It refuses before it writes. */
export async function admit(work: Work, draft: Draft): Promise<Admitted> {
  const { org, scope, signature, relatedScopes = [] } = draft;
  const wording = wordingOf(draft.kind, draft);
  await lockScope(work.tx, draft);
  await refuseIfForgotten(work.tx, { org, scopes: [scope, ...relatedScopes], ...wording, signature });

  const place = { org, scope, step: draft.step ?? null, project: draft.project ?? null };
  const kinds = draft.kind === 'preference' ? { kind: draft.kind } : { kind: { not: 'preference' } };
  const twin = await work.tx.memory.findFirst({
    where: { ...place, ...kinds, ...LIVE, textHash: wording.textHash },
  });
  if (twin) return { row: await confirm(work, twin, draft), result: 'duplicate' };

  const subject = signature
    ? { signature, status: { not: 'forgotten' } }
    : wording.key && { key: wording.key, ...LIVE };
  const rivals = subject
    ? await work.tx.memory.findMany({ where: { ...place, ...subject }, orderBy: { createdAt: 'asc' } })
    : [];
  const yielding = rivals.find((rival) => mayReword(draft.sourceType, SourceType.parse(rival.sourceType)));
  if (yielding) return { row: await replace(work, yielding, rivals, draft, wording), result: 'replaced' };

  const [rival] = rivals;
  if (!rival) return { row: await create(work, draft, wording, false), result: 'created' };
  // A lesson that someone has worded better keeps that wording, and gains the evidence.
  if (signature) return { row: await confirm(work, rival, draft), result: 'duplicate' };
  await revise(
    work,
    rival,
    { contested: true },
    { actor: draft.actor, reason: 'Another value was given for its key' },
  );
  return { row: await create(work, draft, wording, true), result: 'contested' };
}

const statusFor = ({ sourceType }: Draft): string => firstStatus(sourceType);
const whyOf = ({ actor, reason }: Draft): Why => ({ actor, reason });

type Reach = Pick<NewMemory, 'domain' | 'paths' | 'operations' | 'stages' | 'citations'>;

/** Where a memory applies and what it cites, redacted. What is absent stays absent. */
export function keptReach({ domain, paths, operations, stages, citations }: Reach): Reach {
  return {
    domain,
    paths: paths?.map(redact),
    operations: operations?.map(redact),
    stages: stages?.map(redact),
    citations: citations?.map((citation) => ({ ...citation, ref: redact(citation.ref) })),
  };
}

async function create(work: Work, draft: Draft, wording: Wording, contested: boolean): Promise<Rows.Memory> {
  const { org, scope, kind, step, project, owner, sourceType, signature } = draft;
  const { paths = [], operations = [], stages = [], citations = [], domain } = keptReach(draft);
  const row = await work.tx.memory.create({
    data: {
      id: newId('mem'),
      ...{ org, scope, kind, step, project, owner, sourceType, signature, contested },
      ...{ paths, operations, stages, citations, domain },
      ...wording,
      status: statusFor(draft),
      createdAt: work.now,
      updatedAt: work.now,
    },
  });
  await recordRevision(work, row, whyOf(draft));
  return addSources(work, row, draft.sources, draft.actor);
}

async function confirm(work: Work, memory: Rows.Memory, draft: Draft): Promise<Rows.Memory> {
  const vouched = draft.sourceType === 'person' && memory.status === 'trial';
  const why = { actor: draft.actor, reason: 'A person said the same' };
  const row = vouched ? await revise(work, memory, { status: 'proven', sourceType: 'person' }, why) : memory;
  return addSources(
    work,
    row,
    draft.firstHand ? draft.sources : await withoutEchoes(work, row, draft.sources),
    draft.actor,
  );
}

/** A lesson in new words is the same lesson. A fact's new value starts again, and a person's ends any dispute. */
async function replace(
  work: Work,
  memory: Rows.Memory,
  rivals: Rows.Memory[],
  draft: Draft,
  wording: Wording,
): Promise<Rows.Memory> {
  const change = { ...wording, ...keptReach(draft), sourceType: draft.sourceType };
  if (draft.signature || draft.maintained)
    return confirm(work, await revise(work, memory, change, whyOf(draft)), draft);

  const settles = draft.sourceType === 'person';
  for (const rival of settles ? rivals.filter(({ id }) => id !== memory.id) : []) {
    await revise(
      work,
      rival,
      { status: 'superseded', contested: false },
      { actor: draft.actor, reason: 'A person gave its key a value' },
    );
  }
  await work.tx.source.deleteMany({ where: { memoryId: memory.id } });
  await work.tx.memoryResult.deleteMany({ where: { memoryId: memory.id } });
  const standing = { status: statusFor(draft), taskCount: 0, contested: memory.contested && !settles };
  const row = await revise(
    work,
    memory,
    { ...change, ...standing },
    { actor: draft.actor, reason: 'A new value for its key' },
  );
  return addSources(work, row, draft.sources, draft.actor);
}
