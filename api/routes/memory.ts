import { memoryEndpoints as api } from '../../domain/contract/memory.js';
import { episodesBehind } from '../../services/learning/episodes.js';
import { recordExperience } from '../../services/memory/conclude.js';
import { correctMemory } from '../../services/memory/correct.js';
import { forgetMemory, restoreMemory } from '../../services/memory/forget.js';
import { listForgotten } from '../../services/memory/forgotten.js';
import { expandMemory, listMemories } from '../../services/memory/read.js';
import { remember, rememberBatch } from '../../services/memory/remember.js';
import { reportResult } from '../../services/memory/results.js';
import { listContradictions, settleContradiction } from '../../services/memory/settle.js';
import { archiveMemory, verifyMemory } from '../../services/memory/status.js';
import { type Route, route } from '../route.js';

export const memoryRoutes: Route[] = [
  route(api.remember, remember),
  route(api.rememberBatch, async (deps, caller, { memories }) => ({
    results: await rememberBatch(deps, caller, memories),
  })),
  route(api.listMemories, listMemories),
  route(api.expandMemory, async (deps, caller, _, { id }) => ({
    memory: await expandMemory(deps, caller, id),
  })),
  route(api.listEpisodes, (deps, caller, _, { id }) => episodesBehind(deps, caller, id)),
  route(api.correctMemory, async (deps, caller, correction, { id }) => ({
    memory: await correctMemory(deps, caller, id, correction),
  })),
  route(api.forgetMemory, async (deps, caller, { purge }, { id }) => ({
    memory: await forgetMemory(deps, caller, id, purge),
  })),
  route(api.listForgotten, listForgotten),
  route(api.restoreMemory, async (deps, caller, _, { id }) => ({
    memory: await restoreMemory(deps, caller, id),
  })),
  route(api.verifyMemory, async (deps, caller, { reason }, { id }) => ({
    memory: await verifyMemory(deps, caller, id, reason),
  })),
  route(api.archiveMemory, async (deps, caller, { reason }, { id }) => ({
    memory: await archiveMemory(deps, caller, id, reason),
  })),
  route(api.listContradictions, listContradictions),
  route(api.settleContradiction, async (deps, caller, settlement, { id }) => ({
    memories: await settleContradiction(deps, caller, id, settlement),
  })),
  route(api.reportResult, async (deps, caller, report, { id }) => ({
    memory: await reportResult(deps, caller, id, report),
  })),
  route(api.recordExperience, recordExperience),
];
