import type { Queries } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import type { ImpactFilter } from '../../domain/contract/measures.js';
import { compareGroups, type Impact, type Trial } from '../../domain/measures/impact.js';
import { DAY, later } from '../../domain/time.js';
import { IS_LIVE } from '../memory/read.js';
import type { Deps } from '../store/deps.js';
import { visibleIn } from './memory-health.js';

/** More tasks than this would not narrow an interval that anyone could see. */
const MOST_TRIALS = 50_000;
const OBSERVED_LESSONS = 20;

export async function readImpact(
  { db, now, policy }: Pick<Deps, 'db' | 'now' | 'policy'>,
  who: Identity,
  filter: ImpactFilter,
): Promise<Impact> {
  const since = filter.days ? later(now(), -filter.days * DAY) : new Date(0);
  return {
    holdout: policy.holdout,
    experiment: await experiment(db.queries, who, filter, since),
    observed: await observed(db.queries, who, filter),
  };
}

/** Tasks drawn under another share are left out: mixed in, any drift over time would pass for an effect. */
async function experiment(
  queries: Queries,
  { org }: Identity,
  { project, agentType }: ImpactFilter,
  since: Date,
): Promise<Impact['experiment']> {
  const latest = await queries.task.findFirst({
    select: { holdoutShare: true },
    where: { org, project, agentType, holdoutShare: { not: null } },
    orderBy: { arrival: 'desc' },
  });
  const share = latest?.holdoutShare;
  if (!share) return null;
  // An agent with hooks and MCP keeps its journal, and states its outcome, in a part of its conversation.
  const trials = await queries.$queryRaw<Trial[]>`
    WITH parts AS (
      SELECT "wholeId" AS id, sum("knownErrors") AS "knownErrors", sum(corrections) AS corrections,
        sum("attemptCount") AS attempts, sum("inputTokens" + "outputTokens") AS tokens,
        (array_agg(outcome ORDER BY "endedAt" DESC, arrival DESC) FILTER (WHERE outcome <> 'unknown'))[1] AS outcome
      FROM "Task" WHERE org = ${org} AND "wholeId" IS NOT NULL GROUP BY 1)
    SELECT "heldOut", coalesce(nullif(t.outcome, 'unknown'), p.outcome) AS outcome,
      (t."knownErrors" + coalesce(p."knownErrors", 0))::int AS "knownErrors",
      (t.corrections + coalesce(p.corrections, 0))::int AS corrections,
      ("attemptCount" + coalesce(p.attempts, 0))::int AS attempts,
      ("inputTokens" + "outputTokens" + coalesce(p.tokens, 0))::float8 AS tokens
    FROM "Task" t LEFT JOIN parts p USING (id)
    WHERE org = ${org} AND "holdoutShare" = ${share} AND "endedAt" IS NOT NULL AND "startedAt" >= ${since}
      AND project = coalesce(${project ?? null}::text, project) AND "agentType" = coalesce(${agentType ?? null}::text, "agentType")
    ORDER BY arrival DESC LIMIT ${MOST_TRIALS}`;
  return { share, tasks: trials.length, comparisons: compareGroups(trials) };
}

/** An imported task was never given the lesson, so it counts as before. A held-out one counts as neither. */
function observed(
  queries: Queries,
  who: Identity,
  { project, agentType }: ImpactFilter,
): Promise<Impact['observed']> {
  return queries.$queryRaw`
    WITH lessons AS (
      SELECT m.id, m.text, m.scope, m.signature, m."createdAt", m."taskCount" FROM "Memory" m
      WHERE ${visibleIn('m', who)} AND ${IS_LIVE} AND m.signature !~ '^(habit|baseline|journal):'
        AND m.scope LIKE 'project:%' AND m.scope = coalesce('project:' || ${project ?? null}::text, m.scope)
      ORDER BY m."taskCount" DESC, m.id LIMIT ${OBSERVED_LESSONS}
    ), tasks AS (
      SELECT l.id, NOT t.imported AND t."startedAt" > l."createdAt" AS after, EXISTS (
        SELECT FROM "Observation" o WHERE o.org = t.org AND o."taskId" = t.id AND l.signature IN (o.signature, o.family)
      ) AS met
      FROM lessons l JOIN "Task" t ON t.org = ${who.org} AND t.project = substr(l.scope, 9)
      WHERE t."endedAt" IS NOT NULL AND NOT t."reflectionPending" AND NOT t."heldOut"
        AND t."agentType" = coalesce(${agentType ?? null}::text, t."agentType")
    ), counts AS (
      SELECT id,
        json_build_object('tasks', count(*) FILTER (WHERE NOT after), 'met', count(*) FILTER (WHERE met AND NOT after)) AS before,
        json_build_object('tasks', count(*) FILTER (WHERE after), 'met', count(*) FILTER (WHERE met AND after)) AS after
      FROM tasks GROUP BY id)
    SELECT id, text, scope, before, after FROM lessons JOIN counts USING (id) ORDER BY "taskCount" DESC, id`;
}
