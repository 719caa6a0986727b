// Reflection merges and retires its own lessons, and never one that a person has touched.
import type { Rows } from '../../adapters/database/database.js';
import type { Lesson } from '../../domain/learning/lesson.js';
import { projectScope, userScope } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { isBypass } from '../../domain/text/safety.js';
import { lockMemory } from '../memory/change.js';
import { merge } from '../memory/merge.js';
import { isLive, LIVE } from '../memory/read.js';
import type { Author } from '../memory/revisions.js';
import { setStatus } from '../memory/status.js';
import type { Work } from '../store/write.js';
import { byReflection, fixOf, REFLECTION, wasTouched } from './learn.js';

/** False if it is not ours to retire, or is retired already. */
export async function retireOwn(work: Work, stale: Rows.Memory, by: Author): Promise<boolean> {
  const memory = await lockMemory(work, stale, by);
  if (!isLive(memory) || (await wasTouched(work.tx, memory))) return false;
  await setStatus(work, memory, 'superseded', by);
  return true;
}

/** Gives `kept` the evidence of `twin`. False if a person has touched that, or either is retired. The caller holds their scope's lock. */
export async function mergeOwn(work: Work, keptId: string, twinId: string): Promise<boolean> {
  const pair = await work.tx.memory.findMany({ where: { id: { in: [keptId, twinId] }, ...LIVE } });
  const [kept, twin] = [keptId, twinId].map((wanted) => pair.find(({ id }) => id === wanted));
  if (!kept || !twin || kept === twin || kept.scope !== twin.scope || (await wasTouched(work.tx, twin)))
    return false;
  await merge(work, kept, twin, REFLECTION);
  return true;
}

/** Two complaints that one fix cures are one lesson. That of the model stays, or else the one that more tasks bear out. */
export async function mergeSameFix(work: Work, lesson: Rows.Memory): Promise<void> {
  const key = fixOf(lesson)?.key;
  if (key === undefined || !isLive(lesson)) return;
  const { org, scope, project } = lesson;
  const same = await work.tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Memory" m
    WHERE org = ${org} AND scope = ${scope} AND project IS NOT DISTINCT FROM ${project} AND cardinality(triggers) > 0
      AND status IN ('trial', 'proven') AND fix ->> 'key' = ${key}
    ORDER BY "sourceType" = 'reflection', signature LIKE 'habit:%',
      (SELECT count(*) FROM "Source" WHERE "memoryId" = m.id AND proves) DESC, "createdAt", id`;
  const [kept, ...twins] = same;
  for (const twin of twins) await mergeOwn(work, kept?.id ?? '', twin.id);
}

/** A lesson that counting drew from a family, and that the family no longer supports, is no longer known to be true. */
export async function retireUnsupported(
  work: Work,
  { org, project, family }: Pick<Rows.Observation, 'org' | 'project' | 'family'>,
  rows: Rows.Observation[],
  supported: Lesson[],
): Promise<void> {
  const signatures = unique([family, ...rows.map(({ signature }) => signature)]);
  const lessons = await work.tx.memory.findMany({
    where: {
      ...{ org, sourceType: 'reflection', cost: { not: null }, triggers: { isEmpty: false }, ...LIVE },
      signature: {
        in: signatures.filter((signature) => !supported.some((lesson) => lesson.signature === signature)),
      },
      OR: [
        { scope: projectScope(project) },
        { scope: { in: unique(rows.map(({ user }) => userScope(user))) }, project },
      ],
    },
  });
  for (const lesson of lessons)
    await retireOwn(work, lesson, byReflection('The tasks no longer agree on it'));
}

/** How 0.1.0 said that it knew no fix, or named none. */
const EMPTY = /\bno fix (?:was|has been) seen|trying again (?:unchanged|with a different)/i;
const PAGE = 100;

/** Looks once at each lesson of 0.1.0 that reflection has not drawn again, and retires the empty and the harmful. */
export async function retireEmptyLessons(
  work: Work,
  org: string,
): Promise<{ retired: number; more: boolean }> {
  const lessons = await work.tx.memory.findMany({
    where: {
      org,
      cost: null,
      kind: 'insight',
      signature: { not: null },
      sourceType: { in: ['reflection', 'model'] },
      ...LIVE,
    },
    orderBy: { scope: 'asc' },
    take: PAGE,
  });
  let retired = 0;
  for (const lesson of lessons) {
    const advice = lesson.text.replace(/“.*?”/g, '');
    const reason = isBypass(advice)
      ? 'It goes round a safeguard'
      : EMPTY.test(advice)
        ? 'It names no fix'
        : undefined;
    if (reason && (await retireOwn(work, lesson, byReflection(reason)))) retired += 1;
  }
  await work.tx.memory.updateMany({ where: { id: { in: lessons.map(({ id }) => id) } }, data: { cost: 0 } });
  return { retired, more: lessons.length === PAGE };
}
