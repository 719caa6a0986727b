import { isDeepStrictEqual } from 'node:util';
import { Prisma, type Queries, type Rows } from '../../adapters/database/database.js';
import { Fix } from '../../domain/learning/candidate.js';
import type { Lesson } from '../../domain/learning/lesson.js';
import type { Admission } from '../../domain/memory/memory.js';
import { mayReword, PROVING_TASKS } from '../../domain/memory/standing.js';
import type { Draft } from '../memory/draft.js';
import { addSources, type NewSource, updateStanding } from '../memory/evidence.js';
import { admitUnlessForgotten, isPreference, lockScope } from '../memory/gate.js';
import { isLive } from '../memory/read.js';
import { type Author, revise } from '../memory/revisions.js';
import type { Work } from '../store/write.js';

/** Where a lesson belongs. */
export type Home = Pick<Draft, 'org' | 'scope' | 'project' | 'relatedScopes'>;

export interface Learned {
  result: Admission['result'] | 'refused';
  row?: Rows.Memory;
}

export const REFLECTION = 'playbook:reflection';
export const byReflection = (reason: string): Author => ({
  actor: REFLECTION,
  sourceType: 'reflection',
  reason,
});

const REASONS = {
  reflection: 'Drawn from what recurs in tasks',
  journal: 'Drawn from a journal that led to a pass',
  model: 'Distilled by the model',
};
type Writer = keyof typeof REASONS;

/** Takes a playbook's words through the write gate. That they were forgotten, or may not be kept, is an answer and no error. */
export async function remember(
  work: Work,
  sourceType: Writer,
  lesson: Home & Pick<Draft, 'text' | 'signature' | 'aliases' | 'sources' | 'firstHand' | 'keepsWords'>,
): Promise<Learned> {
  const actor = sourceType === 'journal' ? 'playbook:task-outcome' : REFLECTION;
  const draft: Draft = {
    ...lesson,
    kind: 'insight',
    sourceType,
    owner: actor,
    actor,
    reason: REASONS[sourceType],
  };
  return (isPreference(draft) ? undefined : await admitUnlessForgotten(work, draft)) ?? { result: 'refused' };
}

export const sourcesOf = (taskIds: string[], provenBy = taskIds): NewSource[] =>
  taskIds.map((id) => ({ type: 'task', id, proves: provenBy.includes(id) }));

export const fixOf = ({ fix }: Pick<Rows.Memory, 'fix'>): Fix | undefined =>
  Fix.nullable().parse(fix) ?? undefined;

/** Stores a lesson with its triggers and fix. Where better words stand, it only adds its evidence to them. */
export async function learn(
  work: Work,
  home: Home,
  lesson: Lesson,
  writer: 'reflection' | 'model',
): Promise<Learned> {
  const { signature, aliases, text, taskIds, provenBy } = lesson;
  await lockScope(work.tx, home);
  const earlier = await lessonUnder(work.tx, home, signature);
  const kept =
    earlier?.mergedInto && (await work.tx.memory.findUnique({ where: { id: earlier.mergedInto } }));
  const proves = (other: Rows.Memory): string[] => (fixOf(other)?.key === lesson.fix?.key ? provenBy : []);
  if (earlier && kept) {
    const stillSame =
      isLive(kept) && (kept.sourceType !== 'reflection' || fixOf(kept)?.key === lesson.fix?.key);
    if (stillSame)
      return {
        result: 'duplicate',
        row: await addSources(work, kept, sourcesOf(taskIds, proves(kept)), REFLECTION),
      };
    if (kept.judgedBy !== 'person')
      await work.tx.memory.update({
        where: { id: earlier.id },
        data: { mergedInto: null, judgedBy: 'reflection' },
      });
  }

  const rewords =
    !earlier || (mayReword(writer, earlier.sourceType) && !(await wasTouched(work.tx, earlier)));
  const sources = sourcesOf(taskIds, rewords ? provenBy : proves(earlier));
  const learned = await remember(work, writer, {
    ...home,
    text,
    signature,
    aliases,
    sources,
    firstHand: true,
    keepsWords: !rewords,
  });
  if (!learned.row || learned.row.signature !== signature) return learned;
  const own = rewords && learned.row.sourceType === writer;
  const row = await describe(work, learned.row, lesson, own);
  const changedFix = own && earlier !== undefined && !isDeepStrictEqual(fixOf(earlier)?.key, lesson.fix?.key);
  return { ...learned, row: changedFix && isLive(row) ? await restartProof(work, row, provenBy) : row };
}

/** The lesson of a scope that is filed under a signature: a live one first. */
export async function lessonUnder(
  queries: Queries,
  { org, scope, project }: Home,
  signature: string,
): Promise<Rows.Memory | undefined> {
  const rows = await queries.memory.findMany({
    where: { org, scope, project: project ?? null, signature, status: { not: 'forgotten' } },
    orderBy: { createdAt: 'asc' },
  });
  return rows.find(isLive) ?? rows[0];
}

/** Whether a person has worded, judged, moved, restored or pinned it. Then reflection leaves it as it is. */
export async function wasTouched(
  queries: Queries,
  { id, sourceType, judgedBy }: Rows.Memory,
): Promise<boolean> {
  if (!mayReword('agent', sourceType) || judgedBy === 'person') return true;
  const deeds = await queries.$queryRaw<unknown[]>`
    SELECT 1 FROM "Revision" WHERE "memoryId" = ${id} AND actor !~ '^(playbook|agent|orchestrator):'
    UNION ALL SELECT 1 FROM "HotEntry" WHERE "memoryId" = ${id} AND "pinnedBy" IS NOT NULL LIMIT 1`;
  return deeds.length > 0;
}

/** Triggers and cost follow the evidence, whoever worded the lesson. The fix belongs to the words. */
async function describe(
  { tx }: Work,
  row: Rows.Memory,
  { triggers, cost, fix }: Lesson,
  own: boolean,
): Promise<Rows.Memory> {
  const unchanged =
    isDeepStrictEqual([row.triggers, row.cost], [triggers, cost]) &&
    (!own || isDeepStrictEqual(fixOf(row), fix));
  if (unchanged) return row;
  return tx.memory.update({
    where: { id: row.id },
    data: { triggers, cost, ...(own && { fix: fix ?? Prisma.DbNull }) },
  });
}

/** The tasks that proved one fix say nothing for another. */
async function restartProof(work: Work, memory: Rows.Memory, provenBy: string[]): Promise<Rows.Memory> {
  await work.tx.source.updateMany({
    where: { memoryId: memory.id, type: 'task', ref: { notIn: provenBy } },
    data: { proves: false },
  });
  const unproven = memory.status === 'proven' && provenBy.length < PROVING_TASKS;
  const row = unproven
    ? await revise(
        work,
        memory,
        { status: 'trial', judgedAt: work.now },
        byReflection('Its fix has yet to work in three tasks'),
      )
    : memory;
  return updateStanding(work, row, REFLECTION);
}
