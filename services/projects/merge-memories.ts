import type { Prisma, Rows } from '../../adapters/database/database.js';
import { mayReword } from '../../domain/memory/standing.js';
import type { ProjectMerge } from '../../domain/projects/project.js';
import { projectScope } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { fixOf, wasTouched } from '../learning/learn.js';
import { contest, retire } from '../memory/contest.js';
import { forget } from '../memory/forget.js';
import { lockScope } from '../memory/gate.js';
import { merge } from '../memory/merge.js';
import { isLive, LIVE } from '../memory/read.js';
import type { Author } from '../memory/revisions.js';
import { findClashes } from '../memory/rule-clashes.js';
import { isForgotten } from '../memory/tombstones.js';
import { twinsAndOpponents } from '../memory/twins.js';
import type { Work } from '../store/write.js';

export interface Move {
  org: string;
  from: string;
  into: string;
}

/** Not the reviewer: reflection leaves alone each lesson that a person has revised. */
const ACTOR = 'playbook:project-merge';

/** A project's own scope, and what other scopes hold about it, such as preferences and rules. */
const about = (org: string, project: string) =>
  ({ org, OR: [{ scope: projectScope(project) }, { project }] }) satisfies Prisma.MemoryWhereInput;

/** Moves a project's memories under their ids. Where they meet the other's, the write gate's checks decide. */
export async function mergeMemories(
  work: Work,
  move: Move,
  by: Author,
): Promise<Omit<ProjectMerge, 'from' | 'into' | 'tasks'>> {
  const { tx } = work;
  const { org, from, into } = move;
  const limited = await tx.memory.groupBy({ by: ['scope'], where: { org, project: { in: [from, into] } } });
  const scopes = unique([projectScope(from), projectScope(into), ...limited.map(({ scope }) => scope)]);
  for (const scope of scopes.sort()) await lockScope(tx, { org, scope });

  const barred = [
    ...(await forgottenInTarget(work, move)),
    ...(await forgottenInTarget(work, { org, from: into, into: from })),
  ];
  const residents = await tx.memory.count({ where: { ...about(org, into), ...LIVE } });
  const arrivals = (await relocate(work, move, by.reason)).filter(isLive);
  for (const memory of barred) await forget(work, memory, by);

  const counts = { duplicates: 0, contested: 0 };
  const arrived = new Set(arrivals.map(({ id }) => id));
  for (const id of residents > 0 ? arrived : []) {
    const memory = await tx.memory.findUniqueOrThrow({ where: { id } });
    const result = isLive(memory) && (await mergeOrContest(work, memory, arrived));
    if (result) counts[result] += 1;
  }
  const clashingRules = await clashesOf(work, [...arrived]);
  return { memories: arrivals.length, ...counts, forgotten: barred.length, clashingRules };
}

/** The memories of `from` that were forgotten in `into`. */
async function forgottenInTarget(work: Work, { org, from, into }: Move): Promise<Rows.Memory[]> {
  const { tx } = work;
  if ((await tx.tombstone.count({ where: about(org, into) })) === 0) return [];
  const barred: Rows.Memory[] = [];
  for (const memory of await tx.memory.findMany({ where: { ...about(org, from), forgottenAt: null } })) {
    const { scope, project, signature, sourceType } = memory;
    const own = scope === projectScope(from);
    // A lesson about one person's set-up lies in their scope, and is barred by the project's too.
    const scopes = own ? [projectScope(into)] : [scope, ...(signature ? [projectScope(into)] : [])];
    const suspect = { ...memory, maintained: sourceType === 'repository' };
    if (!(await isForgotten(work, { ...suspect, scopes, project: project && into }))) continue;
    // A tombstone that holds for every project is no news to it.
    if (own || !(await isForgotten(work, { ...suspect, scopes: [scope] }))) barred.push(memory);
  }
  return barred;
}

/** In a few statements, since a project may have thousands of memories. */
async function relocate(
  { tx, now }: Work,
  { org, from, into }: Move,
  reason: string,
): Promise<Rows.Memory[]> {
  const moved = await tx.memory.updateManyAndReturn({
    where: { ...about(org, from), forgottenAt: null },
    data: { revision: { increment: 1 }, mergePending: true },
  });
  await tx.revision.createMany({
    data: moved.map(({ id: memoryId, revision: number, text, status }) => ({
      ...{ memoryId, number, text, status },
      ...{ actor: ACTOR, reason, createdAt: now },
    })),
  });
  const scope = { where: { org, scope: projectScope(from) }, data: { scope: projectScope(into) } };
  const project = { where: { org, project: from }, data: { project: into } };
  await tx.memory.updateMany(scope);
  await tx.memory.updateMany(project);
  await tx.tombstone.updateMany(scope);
  await tx.tombstone.updateMany(project);
  const applied = await tx.procedureFile.findMany({ where: scope.where });
  await tx.procedureFile.deleteMany({ where: scope.where });
  await tx.procedureFile.createMany({
    data: applied.map((file) => ({ ...file, ...scope.data })),
    skipDuplicates: true,
  });
  return moved;
}

/** Holds an arrival against those that were there: one of two that say the same is kept, and opponents are contested. */
async function mergeOrContest(
  work: Work,
  memory: Rows.Memory,
  arrived: Set<string>,
): Promise<'duplicates' | 'contested' | undefined> {
  const isResident = (other: Rows.Memory): boolean => isLive(other) && !arrived.has(other.id);
  const { org, scope, project, signature } = memory;
  const kin = await twinsAndOpponents(work.tx, memory);
  const opponents = kin.opponents.filter(isResident);
  const sameFailure = signature
    ? (await work.tx.memory.findMany({ where: { org, scope, project, signature } })).find(isResident)
    : undefined;

  const hasSameFix = sameFailure && fixOf(memory) && fixOf(memory)?.key === fixOf(sameFailure)?.key;
  const twin = kin.twins.find(isResident) ?? (hasSameFix ? sameFailure : undefined);
  if (twin) {
    await join(work, ...byStanding(twin, memory));
    return 'duplicates';
  }
  // A scope has one lesson for a failure, which reflection now draws from the tasks of both.
  const [kept, weaker] = sameFailure ? byStanding(sameFailure, memory) : [];
  if (kept && weaker && !(await wasTouched(work.tx, weaker))) return replace(work, kept, weaker);
  // Two scans of one repository are no dispute: the later is right.
  const scanned = memory.key && memory.sourceType === 'repository';
  const other = scanned && opponents.find(({ sourceType }) => sourceType === 'repository');
  if (other)
    return other.updatedAt >= memory.updatedAt ? replace(work, other, memory) : replace(work, memory, other);

  if (opponents.length === 0) return undefined;
  await contest(work, memory, opponents, ACTOR);
  return 'contested';
}

/** The one to keep comes first: an enforced policy, else the one on higher authority, else the one that was there. */
function byStanding(resident: Rows.Memory, arrival: Rows.Memory): [Rows.Memory, Rows.Memory] {
  const outranks = arrival.status === 'enforced' || !mayReword(resident.sourceType, arrival.sourceType);
  return outranks && resident.status !== 'enforced' ? [arrival, resident] : [resident, arrival];
}

async function join(work: Work, kept: Rows.Memory, twin: Rows.Memory): Promise<void> {
  await merge(work, kept, twin, ACTOR);
  await work.tx.$executeRaw`
    INSERT INTO "HotEntry" (org, project, "memoryId", rank, why, "pinnedBy")
    SELECT org, project, ${kept.id}, rank, why, "pinnedBy" FROM "HotEntry"
    WHERE org = ${twin.org} AND "memoryId" = ${twin.id} AND "pinnedBy" IS NOT NULL
    ON CONFLICT (org, project, "memoryId") DO UPDATE SET "pinnedBy" = excluded."pinnedBy"`;
  await work.tx.hotEntry.deleteMany({ where: { org: twin.org, memoryId: twin.id } });
}

async function replace(work: Work, kept: Rows.Memory, dropped: Rows.Memory): Promise<'duplicates'> {
  const why = {
    actor: ACTOR,
    reason: `${kept.id} is about the same, in the project that it was merged with`,
  };
  await retire(work, dropped, { status: 'superseded', judgedBy: dropped.sourceType }, why);
  return 'duplicates';
}

/** Only a reviewer can choose between two rules, so both stay. */
async function clashesOf({ tx }: Work, ids: string[]): Promise<[string, string][]> {
  const pairs: [string, string][] = [];
  const rules = await tx.memory.findMany({ where: { id: { in: ids }, kind: 'rule', ...LIVE } });
  for (const rule of rules) {
    const clash = rule.step && (await findClashes(tx, { ...rule, step: rule.step })).blocker;
    if (clash && !ids.includes(clash.id)) pairs.push([rule.id, clash.id]);
  }
  return pairs;
}
