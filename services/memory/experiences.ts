import { newId } from '../../adapters/crypto.js';
import { Prisma, type Rows } from '../../adapters/database/database.js';
import { CLIPS } from '../../domain/limits.js';
import type { Experience, ExperienceKind } from '../../domain/memory/experience.js';
import { type Json, redact, redactJson } from '../../domain/text/redact.js';
import type { Work } from '../store/write.js';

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
