import { sharingEndpoints as api } from '../../domain/contract/sharing.js';
import { prepareExport } from '../../services/sharing/export.js';
import { pullShared } from '../../services/sharing/pull.js';
import {
  connectSharedRepository,
  disconnectSharedRepository,
  readSharedRepository,
} from '../../services/sharing/repository.js';
import { type Route, route } from '../route.js';

export const sharingRoutes: Route[] = [
  route(api.getSharedRepository, async (deps, caller) => ({
    repository: await readSharedRepository(deps, caller),
  })),
  route(api.connectSharedRepository, async (deps, caller, connecting) => ({
    repository: await connectSharedRepository(deps, caller, connecting),
  })),
  route(api.disconnectSharedRepository, async (deps, caller) => ({
    repository: await disconnectSharedRepository(deps, caller),
  })),
  route(api.prepareExport, prepareExport),
  route(api.pullShared, async (deps, caller, { domains }) => ({
    pull: await pullShared(deps, caller, domains),
  })),
];
