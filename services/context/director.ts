import type { Prisma, Queries } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import { assembleContext } from '../../domain/context/assemble.js';
import { type Context, type ContextRequest, DEFAULT_BUDGET } from '../../domain/context/context.js';
import { type Candidate, rankLessons } from '../../domain/context/rank.js';
import type { Memory } from '../../domain/memory/memory.js';
import { RECURRING_TASKS } from '../../domain/reflection/pitfalls.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import { scopesFor, userScope } from '../../domain/scopes.js';
import type { Deps } from '../deps.js';
import { LIVE } from '../memory/read.js';
import { memoryViews } from '../memory/views.js';
import { keywordSearch } from '../search/search.js';
import { findOwnTask } from '../tasks/rows.js';
import { type Caller, transact, type Work } from '../write.js';
import { recordDeliveries } from './deliveries.js';

/** More of either kind than a default budget can show, so that ranking has a choice. */
const CANDIDATES = 25;
const MOST_PREFERENCES = 200;

export function getContext(deps: Deps, caller: Caller, request: ContextRequest): Promise<Context> {
  return transact(deps, async (work) => {
    const task = request.taskId ? await findOwnTask(work.tx, caller, request.taskId) : undefined;
    return deliverContext(work, caller, { ...request, steps: request.steps ?? task?.steps });
  });
}

/** Chooses what a task should know, and records that it was told. */
export async function deliverContext(work: Work, who: Identity, request: ContextRequest): Promise<Context> {
  const candidates = {
    rules: await rulesFor(work.tx, who, request),
    preferences: await preferencesFor(work.tx, who, request),
    lessons: await lessonsFor(work.tx, who, request),
  };
  const context = assembleContext(candidates, request.budget ?? DEFAULT_BUDGET);
  await recordDeliveries(work, who.org, request.taskId, 'context', context.items);
  return context;
}

async function liveIn(
  queries: Queries,
  project: string,
  query: Prisma.MemoryFindManyArgs,
): Promise<Memory[]> {
  const where = { AND: [query.where ?? {}, LIVE, { OR: [{ project: null }, { project }] }] };
  return memoryViews(queries, await queries.memory.findMany({ ...query, where }));
}

async function rulesFor(
  queries: Queries,
  { org }: Identity,
  { project, steps = [] }: ContextRequest,
): Promise<Candidate[]> {
  const rules = await liveIn(queries, project, {
    where: { org, kind: 'rule', step: { in: [GLOBAL_STEP, ...steps] } },
    orderBy: { createdAt: 'asc' },
  });
  const rank = ({ step }: Memory): number => steps.indexOf(step ?? '');
  return rules
    .sort((a, b) => rank(a) - rank(b))
    .map((memory) => ({ memory, why: `It is a rule of the step ${memory.step}` }));
}

async function preferencesFor(
  queries: Queries,
  { org, user }: Identity,
  { project }: ContextRequest,
): Promise<Candidate[]> {
  const preferences = await liveIn(queries, project, {
    where: { org, scope: userScope(user), kind: 'preference' },
    orderBy: { updatedAt: 'desc' },
    take: MOST_PREFERENCES,
  });
  return preferences.map((memory) => ({ memory, why: `It is a preference of ${user}` }));
}

async function lessonsFor(
  queries: Queries,
  who: Identity,
  { project, agentType, title }: ContextRequest,
): Promise<Candidate[]> {
  const scopes = scopesFor({ user: who.user, project, agentType });
  const kinds = ['insight', 'fact', 'procedure'];
  const matches = await keywordSearch(queries, who, {
    query: title,
    scopes,
    project,
    kinds,
    limit: CANDIDATES,
  });
  // What many tasks have met, the next is likely to meet too, whatever its title says.
  const hot = await liveIn(queries, project, {
    where: {
      org: who.org,
      scope: { in: scopes },
      kind: 'insight',
      OR: [{ taskCount: { gte: RECURRING_TASKS } }, { status: { not: 'trial' } }],
    },
    orderBy: [{ taskCount: 'desc' }, { updatedAt: 'desc' }],
    take: CANDIDATES,
  });
  return rankLessons(matches, hot, scopes);
}
