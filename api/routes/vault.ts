import { vaultEndpoints as api } from '../../domain/contract/vault.js';
import { decideDeletions, readVault } from '../../services/vault/status.js';
import { type Route, route } from '../route.js';

export const vaultRoutes: Route[] = [
  route(api.getVault, async (deps, caller) => ({ vault: await readVault(deps, caller) })),
  route(api.decideDeletions, decideDeletions),
];
