import { operationEndpoints as api } from '../../domain/contract/operations.js';
import { notFound } from '../../domain/errors.js';
import { PlaybookName } from '../../domain/playbooks.js';
import { createToken } from '../../services/access/tokens.js';
import { readHealth } from '../../services/operations/health.js';
import { retrySetAside } from '../../services/operations/retry.js';
import { readRun, requestRun } from '../../services/playbooks/runs.js';
import { listPlaybooks, schedulePlaybook } from '../../services/playbooks/schedules.js';
import { type Route, route } from '../route.js';

function playbookNamed(name: string): PlaybookName {
  const playbook = PlaybookName.safeParse(name).data;
  if (!playbook) throw notFound('playbook', name, `There are: ${PlaybookName.options.join(', ')}.`);
  return playbook;
}

export const operationRoutes: Route[] = [
  route(api.listPlaybooks, async (deps, caller) => ({ playbooks: await listPlaybooks(deps, caller) })),
  route(api.schedulePlaybook, async (deps, caller, change, { name }) => ({
    playbook: await schedulePlaybook(deps, caller, playbookNamed(name), change),
  })),
  route(
    api.runPlaybook,
    async (deps, caller, { wait }, { name }) => ({
      run: await requestRun(deps, caller, playbookNamed(name), wait),
    }),
    ({ run }) => (run.endedAt ? 200 : 202),
  ),
  route(api.getRun, async (deps, caller, _, { id }) => ({ run: await readRun(deps, caller, id) })),
  route(api.createToken, createToken),
  route(api.retrySetAside, retrySetAside),
  route(api.getHealth, async (deps, caller) => ({ health: await readHealth(deps, caller) })),
];
