import type { Identity } from '../../domain/access.js';
import { withinHotIndex } from '../../domain/context/hot-index.js';
import { pathsMentioned, whyOutOfReach } from '../../domain/context/reach.js';
import type { Reader } from '../../domain/context/reader.js';
import {
  ANSWERS,
  ANSWERS_PER_PART,
  jointAnswer,
  type Layer,
  type Recall,
  type RecalledPart,
  SETTLES,
  splitRequest,
  TASK_ANSWERS,
} from '../../domain/context/recall.js';
import { Refusal } from '../../domain/errors.js';
import type { Memory } from '../../domain/memory/memory.js';
import type { Provider } from '../../domain/providers.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import { projectScope } from '../../domain/scopes.js';
import type { ScoredMemory } from '../../domain/search/search.js';
import { matchAmong } from '../search/match.js';
import { queryFor } from '../search/query.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { recordAfterReply } from './deliveries.js';
import { hotEntries } from './hot-index.js';
import { fromProviders } from './providers.js';
import { askingTask, loadFor, readerFor } from './reader.js';
import { findMemories } from './search.js';
import { matchTasks } from './search-tasks.js';
import { standingFor } from './standing.js';

/** The layers that are small enough to hold whole. */
type SmallLayers = [Layer, Memory[]][];

/** Splits a request into parts, and answers each from the cheapest layer that can. */
export async function recall(
  deps: StoreWith<'installation'>,
  who: Identity,
  request: Recall,
): Promise<{ parts: RecalledPart[]; unavailable?: Provider[] }> {
  const task = await askingTask(deps, who, request);
  const { steps = task?.steps, paths = task?.paths } = request;
  const reader = await readerFor(deps, deps.db.queries, who, request, task);
  const { found, unavailable } = await fromProviders(deps, reader, async (available) => {
    const layers = await searchSmallLayers(deps, available, { ...request, steps, paths });
    const parts: RecalledPart[] = [];
    for (const query of splitRequest(request.query)) parts.push(await answer(deps, available, layers, query));
    return parts;
  });
  const parts = found.at(-1);
  if (!parts) throw new Refusal('UNAVAILABLE', 'Memory could not be read.', { unavailable });

  const items = parts.flatMap(({ layer, memories }) =>
    memories.map(({ id }) => ({ id, whyApplied: `It answered a recall from ${layer}` })),
  );
  recordAfterReply(deps, reader, 'search', items);
  return { parts, ...(unavailable.length > 0 && { unavailable }) };
}

async function searchSmallLayers(
  { db }: Pick<Deps, 'db'>,
  reader: Reader,
  request: Recall,
): Promise<SmallLayers> {
  const { project, query, paths = [] } = request;
  const here = { ...request, paths: [...paths, ...pathsMentioned(query)] };
  const inReach = (entries: { memory: Memory }[]): Memory[] =>
    entries.map(({ memory }) => memory).filter((memory) => !whyOutOfReach(memory, here));
  const standing = inReach(await standingFor(db, reader, request));
  const isLocal = ({ kind, step, paths }: Memory): boolean =>
    kind !== 'preference' && (step !== GLOBAL_STEP || paths.length > 0);
  const hot = reader.scopes.includes(projectScope(project))
    ? await hotEntries(db.queries, { org: reader.org, project })
    : [];
  return [
    ['L0', standing.filter((memory) => !isLocal(memory))],
    ['L1', standing.filter(isLocal)],
    ['L2', inReach(withinHotIndex(hot))],
  ];
}

async function answer(
  deps: StoreWith<'installation'>,
  reader: Reader,
  layers: SmallLayers,
  text: string,
): Promise<RecalledPart> {
  const query = queryFor(deps, text);
  const nothing = { query: text, layer: null, memories: [], tasks: [] };
  const consulted: [Layer, ScoredMemory[]][] = [];
  for (const [layer, held] of layers) {
    const matches = await matchAmong(
      deps.db,
      reader,
      query,
      held.map(({ id }) => id),
    );
    const memories = await loadFor(deps.db.queries, reader, matches);
    consulted.push([layer, memories]);
    if (memories.some(({ score }) => score >= SETTLES)) break;
  }
  const cheap = jointAnswer(consulted);
  if (cheap) return { ...nothing, ...cheap };

  // A task that left neither a summary nor a journal only asked the same question.
  const past = (await matchTasks(deps, reader, text, 4 * ANSWERS_PER_PART))
    .filter(({ task, attempts }) => task.summary !== null || attempts.length > 0)
    .slice(0, ANSWERS_PER_PART);
  const tasks = past.filter(({ score }) => score >= TASK_ANSWERS);
  if (tasks.length > 0) return { ...nothing, layer: 'L3', tasks };

  const memories = await findMemories(deps, reader, query, ANSWERS_PER_PART);
  if (memories.length > 0) return { ...nothing, ...fromLayerOfBest(memories, layers) };
  const partial = past.filter(({ score }) => score >= ANSWERS);
  return partial.length > 0 ? { ...nothing, layer: 'L3', tasks: partial } : nothing;
}

/** A cheap layer's weak match is the answer after all if the whole store has no better. */
function fromLayerOfBest(
  memories: ScoredMemory[],
  layers: SmallLayers,
): { layer: Layer; memories: ScoredMemory[] } {
  for (const [layer, held] of layers) {
    const within = memories.filter(({ id }) => held.some((memory) => memory.id === id));
    if (within[0] === memories[0]) return { layer, memories: within };
  }
  return { layer: 'L4', memories };
}
