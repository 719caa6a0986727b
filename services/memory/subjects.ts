import type { Rows } from '../../adapters/database/database.js';
import { isSameText } from '../../domain/language/compare.js';
import { firstStatus, mayReword } from '../../domain/memory/standing.js';
import type { Work } from '../store/write.js';
import { confirm, revive } from './confirm.js';
import { retire } from './contest.js';
import type { Admitted, Draft } from './draft.js';
import { addSources, originOf } from './evidence.js';
import { reconcile } from './merge.js';
import { isLive } from './read.js';
import { isUnchanged, revise } from './revisions.js';
import { keptReach, type Wording } from './wording.js';

/** A scope has one lesson for a failure. New words for it are the same lesson, unless someone has worded it better. */
export async function admitUnderSignature(
  work: Work,
  draft: Draft,
  wording: Wording,
): Promise<Admitted | undefined> {
  const [lesson] = draft.signature ? await holders(work, draft, { signature: draft.signature }) : [];
  if (!lesson) return undefined;
  const rewords =
    !draft.keepsWords &&
    lesson.text !== wording.text &&
    mayReword(draft.sourceType, lesson.sourceType) &&
    lesson.judgedBy !== 'person';

  let row = lesson;
  if (!isLive(lesson)) {
    // A refuted lesson returns with its error, and a harmful one with another fix. What a person retired stays so.
    const returns =
      lesson.status === 'archived' || lesson.judgedBy === 'reflection' || (rewords && !lesson.mergedInto);
    if (!returns || !(await hasNewSource(work, lesson, draft))) return { row, result: 'duplicate' };
    row = await revive(work, lesson, draft);
  }
  if (!rewords) return { row: await confirm(work, row, draft), result: 'duplicate' };
  return { row: await confirm(work, await update(work, row, draft, wording), draft), result: 'replaced' };
}

/** A key has one value. A new one replaces it if its writer has the authority; otherwise the gate goes on to contest it. */
export async function admitUnderKey(
  work: Work,
  draft: Draft,
  wording: Wording,
): Promise<Admitted | undefined> {
  const all = wording.key ? await holders(work, draft, { key: wording.key }) : [];
  const current = all.filter((held) => isLive(held) || held.status === 'archived');
  const same = (held: Rows.Memory): boolean =>
    draft.maintained ? held.text === wording.text : isSameText(held.text, wording.text);
  const yields = (held: Rows.Memory): boolean => mayReword(draft.sourceType, held.sourceType);
  const retired = draft.maintained
    ? all.find((held) => same(held) || (current.length === 0 && yields(held)))
    : undefined;
  const holder = current.find(same) ?? current.find(yields) ?? retired;
  if (!holder) {
    // Two values of a fact are a dispute. A page that a person has rewritten is simply theirs.
    const theirs = draft.maintained && draft.kind !== 'fact' ? current[0] : undefined;
    return theirs && { row: theirs, result: 'duplicate' };
  }
  if (same(holder) && holder.status === 'superseded' && holder.judgedBy === 'person')
    return { row: holder, result: 'duplicate' };

  const settles = firstStatus(draft.sourceType) === 'proven';
  for (const other of settles ? current.filter((held) => held !== holder && yields(held)) : []) {
    const why = { actor: draft.actor, reason: `Its key now has the value of ${holder.id}` };
    await retire(work, other, { status: 'superseded', judgedBy: draft.sourceType }, why);
  }
  let row = await work.tx.memory.findUniqueOrThrow({ where: { id: holder.id } });
  if (same(row) || draft.maintained) {
    if (draft.maintained && yields(row)) row = await update(work, row, draft, wording);
    if (!isLive(row)) row = await revive(work, row, draft);
    return { row: await confirm(work, row, draft), result: same(holder) ? 'duplicate' : 'replaced' };
  }
  row = await replaceValue(work, row, draft, wording);
  return { row, result: row.contested ? 'contested' : 'replaced' };
}

/** Live ones first, then the oldest. */
async function holders(
  { tx }: Work,
  { org, scope, kind, step, project }: Draft,
  subject: { key: string } | { signature: string },
): Promise<Rows.Memory[]> {
  const kinds = kind === 'preference' ? kind : ({ not: 'preference' } as const);
  const rows = await tx.memory.findMany({
    where: {
      org,
      scope,
      step: step ?? null,
      project: project ?? null,
      kind: kinds,
      ...subject,
      status: { not: 'forgotten' },
    },
    orderBy: { createdAt: 'asc' },
  });
  return rows.sort((a, b) => Number(isLive(b)) - Number(isLive(a)));
}

async function hasNewSource({ tx }: Work, { id }: Rows.Memory, { sources }: Draft): Promise<boolean> {
  const refs = new Set(sources.map((source) => source.id));
  return (await tx.source.count({ where: { memoryId: id, ref: { in: [...refs] } } })) < refs.size;
}

/** New words or reach for the same subject. Its evidence stays, and what changes nothing adds no revision. */
async function update(work: Work, memory: Rows.Memory, draft: Draft, wording: Wording): Promise<Rows.Memory> {
  const change = { ...wording, ...keptReach(draft), sourceType: draft.sourceType };
  if (isUnchanged(memory, change)) return memory;
  const row = await revise(work, memory, change, draft);
  return isLive(row) && row.text !== memory.text ? reconcile(work, row, draft) : row;
}

/** What stood behind a fact's old value says nothing for its new one. */
async function replaceValue(
  work: Work,
  memory: Rows.Memory,
  draft: Draft,
  wording: Wording,
): Promise<Rows.Memory> {
  const { sourceType, actor, sources } = draft;
  await work.tx.source.deleteMany({ where: { memoryId: memory.id } });
  await work.tx.memoryResult.deleteMany({ where: { memoryId: memory.id } });
  const { citations = [originOf(draft)], ...reach } = keptReach(draft);
  const standing = {
    sourceType,
    status: firstStatus(sourceType),
    taskCount: 0,
    judgedAt: null,
    judgedBy: null,
  };
  const row = await revise(
    work,
    memory,
    { ...wording, ...reach, citations, ...standing },
    { actor, reason: 'A new value for its key' },
  );
  return addSources(work, await reconcile(work, row, draft), sources, actor);
}
