// The lessons that a task's own actions call for: at a known error, and when a lesson's trigger fires.
import { Prisma, type Queries, type RawQueries, type Rows } from '../../adapters/database/database.js';
import { type Diagnostic, signaturesOf } from '../../domain/actions/diagnostics.js';
import type { ReadAction } from '../../domain/actions/reading.js';
import { coveredByInstructions } from '../../domain/context/already-said.js';
import { type Candidate, nearestOfEach } from '../../domain/context/rank.js';
import { type Reader, whyWithheld } from '../../domain/context/reader.js';
import { type Activity, activityIn, whyTriggered } from '../../domain/learning/triggers.js';
import type { Memory } from '../../domain/memory/memory.js';
import { scopesFor } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { IS_LIVE } from '../memory/read.js';
import type { Deps } from '../store/deps.js';
import type { Work } from '../store/write.js';
import { recordDeliveries } from './deliveries.js';
import { loadMemories, readerFor } from './reader.js';

/** A reply about more failures than these would not be read. */
const MOST_DIAGNOSTICS = 200;
/** More lessons than fit in these characters wait for the next action that calls for them. */
const TRIGGERED_CHARACTERS = 2_400;
/** With those and a context, this stays under the 10,000 characters that agents take from a hook. */
const MOST_AT_ERRORS = 8;
const MOST_TRIGGERED = 500;

export type LessonCue = Pick<ReadAction, 'diagnostics' | 'tool' | 'input' | 'cwd' | 'invocations' | 'edited'>;

/** What a task has already heard, and so is not told again. */
export interface Heard {
  /** It has lost all that it was told before this. */
  since?: Date | null;
  /** Lessons that it must not be given. */
  withheld?: string[];
  /** Whether an error brings its lesson each time, or once. */
  repeatsErrors: boolean;
}

/** Chooses the lessons for a locked task's latest actions, and records that it was told. */
export async function deliverForActions(
  deps: Pick<Deps, 'policy'>,
  work: Work,
  task: Rows.Task,
  actions: LessonCue[],
  heard: Heard = { repeatsErrors: true },
): Promise<Memory[]> {
  const { tx } = work;
  const diagnostics = actions.flatMap((action) => action.diagnostics).slice(-MOST_DIAGNOSTICS);
  const due = await triggeredBy(tx, task, activityIn(actions), heard);
  if (diagnostics.length + due.length === 0) return [];

  const reader = await readerFor(deps, tx, { org: task.org, user: task.user, role: 'agent' }, {}, task);
  const told =
    heard.repeatsErrors || diagnostics.length === 0 ? [] : await deliveredAtErrors(tx, task, heard);
  const atErrors = (await lessonsAt(tx, reader, diagnostics))
    .filter(({ id }) => ![...told, ...(heard.withheld ?? [])].includes(id))
    .slice(0, heard.repeatsErrors ? undefined : MOST_AT_ERRORS);
  const memories = await loadMemories(
    tx,
    due.map(({ id }) => id),
  );
  let room = TRIGGERED_CHARACTERS;
  const triggered = due.flatMap(({ id, why }): Candidate[] => {
    const memory = memories.get(id);
    if (!memory || whyWithheld(memory, reader) || atErrors.some((other) => other.id === id)) return [];
    room -= memory.text.length;
    return room >= 0 ? [{ memory, why }] : [];
  });

  await recordDeliveries(
    work,
    reader,
    'failure',
    atErrors.map(({ id }) => ({ id, whyApplied: 'Its error recurred' })),
  );
  await recordDeliveries(
    work,
    reader,
    'context',
    triggered.map(({ memory, why }) => ({ id: memory.id, whyApplied: why })),
  );
  return [...atErrors, ...triggered.map(({ memory }) => memory)];
}

/** For a task that hears an error's lesson once. False for most actions, and it takes no transaction to see. */
export async function mayCallForLessons(
  queries: RawQueries,
  task: Rows.Task,
  action: LessonCue,
  heard: Heard & { repeatsErrors: false },
): Promise<boolean> {
  if ((await triggeredBy(queries, task, activityIn([action]), heard)).length > 0) return true;
  const signatures = action.diagnostics.flatMap(signaturesOf);
  if (signatures.length === 0) return false;
  const untold = await queries.$queryRaw<object[]>`
    SELECT FROM "Memory" m WHERE org = ${task.org} AND signature = ANY(${signatures}::text[]) AND NOT EXISTS (
      SELECT FROM "Delivery" WHERE org = m.org AND "taskId" = ${task.id} AND "memoryId" = coalesce(m."mergedInto", m.id)
        AND channel = 'failure' AND "createdAt" >= ${heard.since ?? new Date(0)}
    ) LIMIT 1`;
  return untold.length > 0;
}

/** The lessons that have triggers, dearest mistake first. The condition is that of a partial index. */
export function lessonsWithTriggers(
  queries: RawQueries,
  { org, scopes }: Pick<Reader, 'org' | 'scopes'>,
  condition: Prisma.Sql = Prisma.sql`true`,
): Promise<Pick<Rows.Memory, 'id' | 'triggers' | 'text' | 'cost'>[]> {
  return queries.$queryRaw<Rows.Memory[]>`
    SELECT id, triggers, text, cost FROM "Memory" m
    WHERE org = ${org} AND scope = ANY(${scopes}::text[]) AND cardinality(triggers) > 0 AND ${IS_LIVE} AND ${condition}
    ORDER BY "taskCount" * ln(2 + coalesce(cost, 0)) DESC, id LIMIT ${MOST_TRIGGERED}`;
}

/**
 * The lessons with triggers that a checkout's own instructions already give. The instructions are not kept, so this is
 * settled when they arrive. Its error still brings such a lesson.
 */
export async function lessonsInInstructions(
  queries: Queries,
  task: Pick<Rows.Task, 'org' | 'user' | 'project' | 'agentType'>,
  instructions: string | undefined,
): Promise<string[]> {
  if (!instructions) return [];
  const isSaid = coveredByInstructions(instructions);
  const lessons = await lessonsWithTriggers(queries, { org: task.org, scopes: scopesFor(task) });
  return lessons.filter(({ text }) => isSaid(text)).map(({ id }) => id);
}

/** The lessons whose trigger fires, and which the task has not heard. Most actions have none. */
async function triggeredBy(
  queries: RawQueries,
  task: Rows.Task,
  activity: Activity,
  { since, withheld = [] }: Heard,
): Promise<{ id: string; why: string }[]> {
  const unheard = Prisma.sql`id <> ALL(${[...task.knownIds, ...withheld]}::text[]) AND NOT EXISTS (
    SELECT FROM "Delivery" WHERE org = ${task.org} AND "taskId" = ${task.id} AND "memoryId" = m.id AND "createdAt" >= ${since ?? new Date(0)})`;
  const lessons = task.heldOut
    ? []
    : await lessonsWithTriggers(queries, { org: task.org, scopes: scopesFor(task) }, unheard);
  return lessons.flatMap(({ id, triggers }) => {
    const why = whyTriggered(triggers, activity);
    return why ? [{ id, why }] : [];
  });
}

async function deliveredAtErrors(
  queries: Queries,
  { org, id }: Rows.Task,
  { since }: Heard,
): Promise<string[]> {
  const rows = await queries.delivery.findMany({
    select: { memoryId: true },
    where: { org, taskId: id, channel: 'failure', createdAt: { gte: since ?? undefined } },
  });
  return rows.map(({ memoryId }) => memoryId);
}

/** The closest lesson for each diagnostic. One that was merged into another leads to that one. */
async function lessonsAt(queries: Queries, reader: Reader, diagnostics: Diagnostic[]): Promise<Memory[]> {
  if (diagnostics.length === 0) return [];
  const wanted = diagnostics.map(signaturesOf);
  const rows = await queries.memory.findMany({
    select: { id: true, signature: true, mergedInto: true },
    where: { org: reader.org, scope: { in: reader.scopes }, signature: { in: unique(wanted.flat()) } },
  });
  const memories = await loadMemories(
    queries,
    rows.map(({ id, mergedInto }) => mergedInto ?? id),
  );
  const readable = rows.flatMap(({ id, signature, mergedInto }) => {
    const memory = memories.get(mergedInto ?? id);
    return memory && !whyWithheld(memory, reader) ? [{ ...memory, signature }] : [];
  });
  const known = new Map(
    nearestOfEach(readable, reader.scopes).map(({ signature, id }) => [signature, memories.get(id)]),
  );
  return unique(
    wanted.flatMap((closestFirst) =>
      closestFirst.flatMap((signature) => known.get(signature) ?? []).slice(0, 1),
    ),
  );
}
