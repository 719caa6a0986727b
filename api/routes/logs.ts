import { logEndpoints as api } from '../../domain/contract/logs.js';
import { listFindings } from '../../services/logs/findings.js';
import { listLogs, receiveLogs } from '../../services/logs/records.js';
import { type Route, route } from '../route.js';

export const logRoutes: Route[] = [
  route(api.sendLogs, (deps, caller, batch) => receiveLogs(deps, caller, [batch])),
  route(api.listLogs, listLogs),
  route(api.listFindings, listFindings),
];
