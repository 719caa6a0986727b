import type { Prisma, Queries } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import { coveredByInstructions } from '../../domain/context/already-said.js';
import { assembleContext } from '../../domain/context/assemble.js';
import { choose, type Occasion, whyLeftOut } from '../../domain/context/choose.js';
import type { Context, ContextRequest } from '../../domain/context/context.js';
import { pathsMentioned } from '../../domain/context/reach.js';
import { ORCHESTRATOR } from '../../domain/context/reader.js';
import { splitRequest } from '../../domain/context/recall.js';
import { Refusal } from '../../domain/errors.js';
import { CLIPS, DEFAULT_BUDGET } from '../../domain/limits.js';
import type { Memory } from '../../domain/memory/memory.js';
import { scopesFor } from '../../domain/scopes.js';
import { tally, unique } from '../../domain/tally.js';
import { head } from '../../domain/text/clip.js';
import { visibleTo } from '../memory/read.js';
import { memoryViews } from '../memory/views.js';
import { keywordQuery, queryFor } from '../search/query.js';
import type { Deps, Store } from '../store/deps.js';
import { alreadyGiven, recordAfterReply } from './deliveries.js';
import { findLessons } from './lessons.js';
import { fromProviders } from './providers.js';
import { type AskingTask, askingTask, orchestrates, readerFor } from './reader.js';
import { standingFor } from './standing.js';

/** Chooses what a task should know, and records that it was told. */
export async function getContext(deps: Store, who: Identity, request: ContextRequest): Promise<Context> {
  if (request.onlyNew && !request.taskId) throw new Refusal('INVALID', 'taskId: is required with onlyNew');
  const chosenAt = deps.now(); // Before the reading, so that a change during it counts as not yet given.
  const context = await composeContext(deps, who, request, await askingTask(deps, who, request));
  if (!request.preview && !request.explain)
    recordAfterReply(deps, { org: who.org, taskId: request.taskId }, 'context', context.items, chosenAt);
  return context;
}

/** Writes nothing. It may wait for the embedder, so it runs outside any transaction. */
export async function composeContext(
  deps: Store,
  who: Identity,
  request: ContextRequest,
  task?: AskingTask,
): Promise<Context> {
  const { queries } = deps.db;
  const { project, agentType, steps = task?.steps, lessons = 'all', budget = DEFAULT_BUDGET } = request;
  const title = lessons === 'all' ? queryFor(deps, request.title) : undefined;
  const sentences =
    lessons === 'matches' ? splitRequest(request.title).map((part) => queryFor(deps, part)) : [];
  const occasion = await occasionOf(deps, who, request, task);
  const { situation } = occasion;

  // An orchestrator is bound by rules and preferences like any agent, but learns from its own scope alone.
  const teaches = (scope: string): boolean => scope === ORCHESTRATOR || !orchestrates(who, agentType);
  const { found, unavailable } = await fromProviders(deps, occasion.reader, (reader) =>
    Promise.all([
      standingFor(deps.db, { ...reader, project }, { agentType, steps }),
      lessons === 'none'
        ? []
        : findLessons(
            deps,
            { ...reader, scopes: reader.scopes.filter(teaches) },
            { project, situation, title, sentences, paths: request.paths ?? task?.paths ?? [] },
          ),
    ]),
  );
  const standing = found
    .flatMap(([candidates]) => candidates)
    .filter(({ memory }) => (memory.project ?? project) === project);
  const learned = found.flatMap(([, candidates]) => candidates);
  const chosen = choose(standing, learned, occasion);
  const context = assembleContext(chosen, budget, unavailable);
  if (!request.explain) return context;

  const considered = request.explain === true ? [...standing, ...learned].map(({ memory }) => memory) : [];
  const missed = [...considered, ...(await likelyMissed(queries, who, occasion.reader.scopes, request))];
  const leftOut = tally(missed, ({ id }) => id)
    .filter(([{ id }]) => !context.items.some((item) => item.id === id))
    .map(([memory]) => ({ id: memory.id, title: memory.title, why: whyLeftOut(memory, chosen, occasion) }));
  return { ...context, leftOut };
}

async function occasionOf(
  deps: Pick<Deps, 'db' | 'background' | 'policy'>,
  who: Identity,
  request: ContextRequest,
  task?: AskingTask,
): Promise<Occasion> {
  const { queries } = deps.db;
  const { title, description = task?.description, paths = task?.paths ?? [], operation, stage } = request;
  const words = [title, description ?? ''].map((text) => head(text, CLIPS.description)).join('\n');
  const onlyNew = request.onlyNew && task;
  if (onlyNew) await deps.background.settled();
  const reader = await readerFor(deps, queries, who, request, task);
  const binding = orchestrates(who, request.agentType)
    ? (await readerFor(deps, queries, who, { scopes: scopesFor(who) })).scopes
    : [];
  return {
    reader: { ...reader, scopes: [...reader.scopes, ...binding] },
    situation: { paths: unique([...paths, ...pathsMentioned(words)]), operation, stage },
    excluded: new Set(request.exclude),
    isSaid: coveredByInstructions(request.instructions ?? ''),
    given: new Set(onlyNew ? await alreadyGiven(queries, who.org, onlyNew.id) : []),
  };
}

const MOST_OF_A_SORT = 25;

/** The memories whose absence from a context someone may wonder at: those that they name, or else the likely. */
async function likelyMissed(
  queries: Queries,
  who: Identity,
  scopes: string[],
  { explain, title }: ContextRequest,
): Promise<Memory[]> {
  const unforgotten = { status: { not: 'forgotten' } } as const;
  const alike = { ...unforgotten, terms: { hasSome: keywordQuery(title).terms } };
  const sorts: Prisma.MemoryWhereInput[] = Array.isArray(explain)
    ? [{ id: { in: explain } }]
    : [
        { ...unforgotten, kind: { in: ['rule', 'preference'] } },
        { ...alike, scope: { in: scopes } },
        { ...unforgotten, scope: { in: scopes } },
        alike,
      ];
  const take = Array.isArray(explain) ? explain.length : MOST_OF_A_SORT;
  const missed: Memory[] = [];
  for (const sort of sorts) {
    const where = { AND: [visibleTo(who), sort] };
    missed.push(
      ...(await memoryViews(
        queries,
        await queries.memory.findMany({ where, orderBy: { updatedAt: 'desc' }, take }),
      )),
    );
  }
  return missed;
}
