import type { Deps } from '../services/deps.js';
import { syncShared } from '../services/sharing/pull.js';
import { activity } from './activity.js';

export const sharingActivities = (deps: Deps) => ({ syncShared: activity(deps, syncShared) });
