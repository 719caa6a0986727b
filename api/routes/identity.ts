import { identityEndpoints as api } from '../../domain/contract/identity.js';
import { type Route, route } from '../route.js';

export const identityRoutes: Route[] = [
  route(api.getIdentity, async (_deps, { org, user, role }) => ({ identity: { org, user, role } })),
];
