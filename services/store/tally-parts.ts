// What one task `t` or one memory `m` adds to each tally. The first of the sums counts things, and is never zero.
// A part that reads another table or column needs a trigger on it, and a migration that has everything counted again.

import { Prisma } from '../../adapters/database/database.js';
import { UNWRITTEN_MODULE } from '../../domain/actions/diagnostics.js';
import type { MeasureName } from '../../domain/measures/impact.js';
import type { Counted } from '../../domain/measures/memory-health.js';

const { sql } = Prisma;

/** No two tallies have keys of one shape. Days are in UTC, and written as `2026-01-31`. */
export interface TallyKeys {
  tasks: { status: string };
  /** `scope` is that of a memory which not everyone may see, and else `org`. */
  memories: { scope: string; status: string; week: string; agentType: string | null };
  /** The days of the last delivery to a task, and of the last by a search. Sums: lessons given, and used. */
  given: { scope: string; day: string; searchDay: string | null };
  /** Sums: tasks, occurrences, and the actions, tokens and seconds lost. */
  failures: { project: string; family: string; work: boolean };
  /** Sums: those of `Sample`. */
  trials: { share: number; heldOut: boolean; measure: MeasureName };
  /** `met` is a project with a signature, or with '' for all its tasks. An imported task has no day. Sums: tasks, and those that wait for reflection. */
  finished: { met: [project: string, signature: string]; day: string | null };
}

export const TALLY_NAMES = ['tasks', 'memories', 'given', 'failures', 'trials', 'finished'] as const;
export type TallyName = (typeof TALLY_NAMES)[number];

export const dayOf = (time: Date): string => time.toISOString().slice(0, 10);

const AUDIENCE = sql`CASE WHEN m.scope LIKE 'user:%' OR m.scope = 'orchestrator' THEN m.scope ELSE 'org' END`;

/** Rules and preferences are always given, so their retrievals say nothing about them. */
export const IS_LESSON = sql`m.kind NOT IN ('rule', 'preference')`;

/** What a diagnostic `d` is counted under. Failing tests are the work itself, and each stands alone. */
export const FAMILY = sql`d ->> CASE WHEN d ->> 'cause' = 'work' THEN 'signature' ELSE 'family' END`;

/** A memory belongs to the agent type of its scope, or else of the first task behind it. */
const memories = sql`
  SELECT jsonb_build_object('scope', ${AUDIENCE}, 'status', m.status, 'week', date_trunc('week', m."createdAt")::date,
    'agentType', CASE WHEN m.scope LIKE 'agent-type:%' THEN substr(m.scope, length('agent-type:') + 1) ELSE (
      SELECT t."agentType" FROM "Source" s, LATERAL (SELECT "agentType" FROM "Task" WHERE org = m.org AND id = s.ref LIMIT 1) t
      WHERE s."memoryId" = m.id AND s.type = 'task' ORDER BY s.arrival LIMIT 1) END), ARRAY[1]`;

const given = sql`
  SELECT jsonb_build_object('scope', ${AUDIENCE}, 'day', day, 'searchDay', "searchDay"),
    ARRAY[count(*), count(*) FILTER (WHERE result IN ('used-successfully', 'contributed-to-failure'))]
  FROM (
    SELECT "memoryId", max("createdAt")::date AS day, (max("createdAt") FILTER (WHERE channel = 'search'))::date AS "searchDay"
    FROM "Delivery" WHERE org = t.org AND "taskId" = t.id GROUP BY 1
  ) d, LATERAL (
    SELECT scope, (SELECT result FROM "MemoryResult" WHERE "memoryId" = m.id AND "taskId" = t.id)
    FROM "Memory" m WHERE id = d."memoryId" AND ${IS_LESSON} LIMIT 1
  ) m GROUP BY 1`;

/** Until reflection has found its episodes, a failure has cost only the actions that failed. */
const failures = sql`
  SELECT jsonb_build_object('project', t.project, 'family', met.family, 'work', work),
    ARRAY[1, times, greatest(times, actions), coalesce(tokens, 0), coalesce(seconds, 0)]
  FROM (
    SELECT ${FAMILY} AS family, bool_and(d ->> 'cause' = 'work') AS work, count(DISTINCT position) AS times
    FROM "Action", jsonb_array_elements(reading -> 'diagnostics') d
    WHERE org = t.org AND "taskId" = t.id AND signature IS NOT NULL GROUP BY 1
  ) met, LATERAL (
    SELECT sum(actions) AS actions, sum(tokens) AS tokens, sum(seconds) AS seconds
    FROM "Observation" o, jsonb_to_record(detail -> 'cost') AS cost(actions numeric, tokens numeric, seconds numeric)
    WHERE org = t.org AND "taskId" = t.id AND kind = 'failure' AND (met.family IN (o.family, o.signature)
      OR o.family = ${UNWRITTEN_MODULE} AND met.family = 'unavailable:' || (detail #>> '{diagnostic,subject}'))
  ) lost`;

/** An agent with hooks and MCP keeps its journal, and states its outcome, in a part of its conversation. */
const trials = sql`
  SELECT jsonb_build_object('share', t."holdoutShare", 'heldOut', t."heldOut", 'measure', measure),
    ARRAY[1, sign(value), value, value * value, value * value * value]
  FROM (
    SELECT sum("knownErrors") AS "knownErrors", sum(corrections) AS corrections, sum("attemptCount") AS attempts,
      sum("inputTokens" + "outputTokens") AS tokens,
      (array_agg(outcome ORDER BY "endedAt" DESC, arrival DESC) FILTER (WHERE outcome <> 'unknown'))[1] AS outcome
    FROM "Task" WHERE org = t.org AND "wholeId" = t.id
  ) parts, LATERAL (VALUES
    ('success', CASE coalesce(nullif(t.outcome, 'unknown'), parts.outcome) WHEN 'succeeded' THEN 1 WHEN 'failed' THEN 0 END),
    ('known-errors', t."knownErrors" + coalesce(parts."knownErrors", 0)),
    ('corrections', t.corrections + coalesce(parts.corrections, 0)),
    ('attempts', t."attemptCount" + coalesce(parts.attempts, 0)),
    ('tokens', nullif(t."inputTokens" + t."outputTokens" + coalesce(parts.tokens, 0), 0))
  ) measured(measure, value)
  WHERE t."holdoutShare" IS NOT NULL AND t."endedAt" IS NOT NULL AND value IS NOT NULL`;

const finished = sql`
  SELECT jsonb_build_object('met', ARRAY[t.project, signature], 'day', CASE WHEN NOT t.imported THEN t."startedAt"::date END),
    ARRAY[1, t."reflectionPending"::int]
  FROM (
    SELECT '' AS signature UNION SELECT unnest(ARRAY[signature, family]) FROM "Observation"
    WHERE org = t.org AND "taskId" = t.id AND kind = 'failure'
  ) met WHERE t."endedAt" IS NOT NULL AND NOT t."heldOut"`;

/** Each query gives rows of a key and its sums, with no key twice. */
export const PARTS: Record<TallyName, { of: Counted; query: Prisma.Sql }> = {
  memories: { of: 'memory', query: memories },
  tasks: { of: 'task', query: sql`SELECT jsonb_build_object('status', t.status), ARRAY[1]` },
  given: { of: 'task', query: given },
  failures: { of: 'task', query: failures },
  trials: { of: 'task', query: trials },
  finished: { of: 'task', query: finished },
};
