import { Prisma, type Queries } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import type { ImpactFilter } from '../../domain/contract/measures.js';
import {
  compareGroups,
  compareOccurrences,
  type Impact,
  MeasureName,
  type Occurrence,
} from '../../domain/measures/impact.js';
import type { Sample } from '../../domain/measures/intervals.js';
import { projectScope } from '../../domain/scopes.js';
import { DAY, later } from '../../domain/time.js';
import { IS_LIVE } from '../memory/read.js';
import type { Deps } from '../store/deps.js';
import { countTally, readTally, type Tallied } from '../store/tallies.js';
import { dayOf } from '../store/tally-parts.js';

const { sql, empty, join } = Prisma;

export async function readImpact(
  { db, now, policy }: Pick<Deps, 'db' | 'now' | 'policy'>,
  { org }: Identity,
  filter: ImpactFilter,
): Promise<Impact> {
  const { project, agentType, days } = filter;
  const conditions = [
    ...(project ? [sql`project = ${project}`] : []),
    ...(agentType ? [sql`"agentType" = ${agentType}`] : []),
    ...(days ? [sql`"startedAt" >= ${later(now(), -days * DAY)}`] : []),
  ];
  const chosen = conditions.length > 0 ? join(conditions, ' AND ') : undefined;
  return {
    holdout: policy.holdout,
    experiment: await experiment(db.queries, org, filter, chosen),
    observed: await observed(db.queries, org, filter, chosen),
  };
}

/** Tasks drawn under another share are left out: mixed in, any drift over time would pass for an effect. */
async function experiment(
  queries: Queries,
  org: string,
  { project, agentType }: ImpactFilter,
  chosen: Prisma.Sql | undefined,
): Promise<Impact['experiment']> {
  const latest = await queries.task.findFirst({
    select: { holdoutShare: true },
    where: { org, project, agentType, holdoutShare: { not: null } },
    orderBy: { arrival: 'desc' },
  });
  const share = latest?.holdoutShare;
  if (!share) return null;
  const rows = await (chosen
    ? countTally(queries, org, 'trials', chosen)
    : readTally(queries, org, 'trials'));
  const sample = (measure: MeasureName, heldOut: boolean): Sample =>
    rows.find(({ key }) => key.share === share && key.measure === measure && key.heldOut === heldOut)
      ?.sums ?? [0, 0, 0, 0, 0];
  return {
    share,
    tasks: sample('attempts', false)[0] + sample('attempts', true)[0], // Every task has a count of them.
    comparisons: MeasureName.options.map((name) =>
      compareGroups(name, sample(name, false), sample(name, true)),
    ),
  };
}

interface Lesson {
  id: string;
  text: string;
  scope: string;
  project: string;
  signature: string;
  createdAt: Date;
}

/** An imported task was never given the lesson, so it counts as before. A held-out one counts as neither. */
async function observed(
  queries: Queries,
  org: string,
  { project, lessons: limit }: ImpactFilter,
  chosen: Prisma.Sql | undefined,
): Promise<Impact['observed']> {
  const lessons = await queries.$queryRaw<Lesson[]>`
    SELECT id, text, scope, substr(scope, length('project:') + 1) AS project, signature, "createdAt" FROM "Memory"
    WHERE org = ${org} AND ${IS_LIVE} AND scope LIKE 'project:%' AND signature !~ '^(habit|baseline|journal):'
      ${project ? sql`AND scope = ${projectScope(project)}` : empty}
    ORDER BY "taskCount" DESC, id LIMIT ${limit}`;
  const errors = lessons.flatMap(({ project, signature }) =>
    ['', signature].map((met) => JSON.stringify([project, met])),
  );
  const byDay = await (chosen
    ? countTally(
        queries,
        org,
        'finished',
        sql`${chosen} AND project = ANY(${lessons.map((each) => each.project)}::text[])`,
      )
    : readTally(queries, org, 'finished', { where: sql`key -> 'met' = ANY(${errors}::jsonb[])` }));

  const observations: Impact['observed'] = [];
  for (const lesson of lessons) {
    const { id, text, scope, project, createdAt } = lesson;
    const day = dayOf(createdAt);
    const restOfDay = await countTally(
      queries,
      org,
      'finished',
      sql`${chosen ?? sql`true`} AND project = ${project} AND NOT imported
      AND "startedAt" > ${createdAt} AND "startedAt" < ${later(new Date(day), DAY)}`,
    );
    const all = occurrenceIn(byDay, lesson);
    const after = occurrenceIn([...restOfDay, ...byDay.filter(({ key }) => (key.day ?? '') > day)], lesson);
    const rest = (count: keyof Occurrence): number => Math.max(0, all[count] - after[count]); // A task may end between the two reads.
    const before = { tasks: rest('tasks'), met: rest('met'), waiting: rest('waiting') };
    observations.push({ id, text, scope, before, after, verdict: compareOccurrences(before, after) });
  }
  return observations;
}

function occurrenceIn(rows: Tallied<'finished'>[], lesson: Lesson): Occurrence {
  const occurrence = { tasks: 0, met: 0, waiting: 0 };
  for (const { key, sums } of rows) {
    const [[project, signature], [tasks, waiting]] = [key.met, sums];
    if (project !== lesson.project) continue;
    if (signature === lesson.signature) occurrence.met += tasks - waiting;
    if (signature !== '') continue;
    occurrence.tasks += tasks - waiting;
    occurrence.waiting += waiting;
  }
  return occurrence;
}
