import { knowledgeEndpoints as api } from '../../domain/contract/scans.js';
import { Name } from '../../domain/scopes.js';
import { approveCheck, listChecks, removeCheck } from '../../services/scans/checks.js';
import { pruneScan, recordScan } from '../../services/scans/scans.js';
import { recordVerification } from '../../services/scans/verifications.js';
import { param, type Route, route } from '../route.js';

const project = (id: string): string => param('id', Name, id);

export const knowledgeRoutes: Route[] = [
  route(api.recordScan, async (deps, caller, scan, { id }) => ({
    results: await recordScan(deps, caller, project(id), scan),
  })),
  route(api.pruneScan, async (deps, caller, pruning, { id }) => ({
    retired: await pruneScan(deps, caller, project(id), pruning),
  })),
  route(api.recordVerification, async (deps, caller, verification, { id }) => ({
    results: await recordVerification(deps, caller, project(id), verification),
  })),
  route(api.listChecks, async (deps, caller, _, { id }) => ({
    checks: await listChecks(deps, caller, project(id)),
  })),
  route(api.approveCheck, (deps, caller, approval, { id }) => approveCheck(deps, caller, id, approval)),
  route(api.removeCheck, async (deps, caller, _, { id }) => ({
    memory: await removeCheck(deps, caller, id),
  })),
];
