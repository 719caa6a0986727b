import { syncShared } from '../services/sharing/pull.js';
import type { Deps } from '../services/store/deps.js';
import { activity } from './activity.js';

export const sharingActivities = (deps: Deps) => ({ syncShared: activity(deps, syncShared) });
