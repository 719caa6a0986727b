import { cancellationSignal } from '@temporalio/activity';
import { curateHotIndexes } from '../services/context/curate-hot-index.js';
import { consolidateLessons } from '../services/learning/consolidate.js';
import { distilLessons } from '../services/learning/distil.js';
import { observeTasks } from '../services/learning/observe.js';
import { revalidateLessons } from '../services/learning/revalidate.js';
import { mergeSynonyms } from '../services/learning/synonyms.js';
import { archiveStale, boundScopes } from '../services/memory/archive.js';
import { eraseForgotten, expireActions } from '../services/memory/audit.js';
import { expireHistory } from '../services/memory/history.js';
import { scrubDatabase } from '../services/memory/scrub.js';
import type { Deps } from '../services/store/deps.js';
import { activity } from './activity.js';

export const memoryActivities = (deps: Deps) => ({
  observeTasks: activity(deps, observeTasks),
  consolidateLessons: activity(deps, consolidateLessons),
  distilLessons: activity(deps, (_, org: string) => distilLessons(deps, org, cancellationSignal())),
  curateHotIndexes: activity(deps, curateHotIndexes),
  revalidateLessons: activity(deps, revalidateLessons),
  mergeSynonyms: activity(deps, mergeSynonyms),
  archiveStale: activity(deps, archiveStale),
  boundScopes: activity(deps, boundScopes),
  eraseForgotten: activity(deps, eraseForgotten),
  expireActions: activity(deps, expireActions),
  expireHistory: activity(deps, expireHistory),
  scrubDatabase: activity(deps, (_, _org: string) => scrubDatabase(deps)),
});
