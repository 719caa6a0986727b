import { conversationEndpoints as api } from '../../domain/contract/conversations.js';
import { importCorrections } from '../../services/conversations/past-corrections.js';
import { recurringFailures } from '../../services/learning/recurring-failures.js';
import { receiveWithMergeAdvice } from '../../services/projects/related.js';
import { asBulk } from '../../services/store/bulk.js';
import { type Route, route } from '../route.js';

export const conversationRoutes: Route[] = [
  route(api.sendEvents, receiveWithMergeAdvice),
  route(api.importCorrections, (deps, caller, { prompts }) => importCorrections(deps, caller, prompts)),
  route(api.listFailures, (deps, caller, filter) =>
    asBulk(deps, () => recurringFailures(deps, caller, filter)),
  ),
];
