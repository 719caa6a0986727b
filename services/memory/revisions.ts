import { isDeepStrictEqual } from 'node:util';
import { newId } from '../../adapters/crypto.js';
import { Prisma, type Rows } from '../../adapters/database/database.js';
import { CLIPS } from '../../domain/limits.js';
import type { Experience, ExperienceKind } from '../../domain/memory/experience.js';
import type { SourceType } from '../../domain/memory/memory.js';
import { type Json, redact, redactJson } from '../../domain/text/redact.js';
import type { Work } from '../store/write.js';

export interface Why {
  actor: string;
  reason: string;
}

/** Who changes a memory and why, and on what authority. */
export interface Author extends Why {
  sourceType: SourceType;
}

/** Changes a memory and records who did, when and why. The caller holds its scope's lock. */
export async function revise(
  work: Work,
  { id }: Rows.Memory,
  change: Prisma.MemoryUpdateInput,
  why: Why,
): Promise<Rows.Memory> {
  const row = await work.tx.memory.update({
    where: { id },
    data: {
      ...change,
      ...(change.text !== undefined && { mergePending: true }),
      revision: { increment: 1 },
      updatedAt: work.now,
    },
  });
  await recordRevision(work, row, why);
  return row;
}

export async function recordRevision(
  { tx, now, revised }: Work,
  { id, revision, text, status }: Rows.Memory,
  { actor, reason }: Why,
): Promise<void> {
  revised?.add(id);
  await tx.revision.createMany({
    data: { memoryId: id, number: revision, text, status, actor, reason: redact(reason), createdAt: now },
  });
}

/** Whether every field that `change` gives is already so. */
export function isUnchanged(memory: Rows.Memory, change: object): boolean {
  const stored = new Map(Object.entries(memory));
  const given = Object.entries<unknown>(JSON.parse(JSON.stringify(change)));
  return given.every(([field, value]) => isDeepStrictEqual(stored.get(field), value));
}

interface Event {
  id?: string;
  org: string;
  kind: ExperienceKind;
  actor: string;
  summary: string;
  evidence: Json;
  project?: string;
  taskId?: string;
  memoryId?: string;
}

export async function addExperience({ tx, now }: Work, event: Event): Promise<Experience> {
  const { kind, actor, project = null, taskId = null } = event;
  const kept = {
    id: event.id ?? newId('exp'),
    summary: redact(event.summary),
    evidence: redactJson(event.evidence, CLIPS.description),
  };
  await tx.experience.createMany({
    data: { ...event, ...kept, evidence: kept.evidence ?? Prisma.JsonNull, createdAt: now },
  });
  return { ...kept, kind, actor, project, taskId, createdAt: now.toISOString() };
}

/** Records what someone did to a memory. The words stay in its revisions. */
export function noteChange(
  work: Work,
  actor: string,
  kind: ExperienceKind,
  memory: Rows.Memory,
  taskId?: string,
): Promise<Experience> {
  const evidence = { revision: memory.revision };
  return addExperience(work, {
    org: memory.org,
    kind,
    actor,
    summary: `${kind} ${memory.id}`,
    evidence,
    memoryId: memory.id,
    taskId,
  });
}
