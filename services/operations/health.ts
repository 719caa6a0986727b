import { mayUseScope } from '../../domain/access.js';
import type { Health } from '../../domain/operations/health.js';
import type { ItemKind } from '../../domain/operations/set-aside.js';
import { type Counts, PlaybookName } from '../../domain/playbooks.js';
import { lastRun } from '../playbooks/runs.js';
import type { StoreWith } from '../store/deps.js';
import { tokensSpentToday } from '../store/model-budget.js';
import { readTally, type Tallied } from '../store/tallies.js';
import type { Caller } from '../store/write.js';
import { takesWrites } from './monitoring.js';
import { searchHealth } from './search-upkeep.js';

const SHOWN_ITEMS = 50;

function byStatus(rows: Tallied<'tasks' | 'memories'>[]): Counts {
  const counts: Counts = {};
  for (const { key, sums } of rows) counts[key.status] = (counts[key.status] ?? 0) + sums[0];
  return counts;
}

export async function readHealth(deps: StoreWith<'temporal' | 'model'>, caller: Caller): Promise<Health> {
  const {
    db: { queries },
    temporal,
    model,
    policy,
  } = deps;
  const { org, user, role } = caller;
  const tasks = await readTally(queries, org, 'tasks');
  const memories = (await readTally(queries, org, 'memories')).filter(({ key }) =>
    mayUseScope(caller, key.scope),
  );
  const runs = await Promise.all(PlaybookName.options.map((playbook) => lastRun(queries, org, playbook)));
  const diagnoses = await queries.diagnosis.findMany({ where: { org }, orderBy: { lastAt: 'desc' } });
  const setAside = await queries.setAside.findMany({ where: { org }, orderBy: { lastAt: 'desc' } });
  // These stay in their queues, but do not wait their turn there.
  const without = (kind: ItemKind, pending: number): number =>
    Math.max(0, pending - setAside.filter((item) => item.kind === kind).length);
  const messages = await queries.outbox.count({ where: { org } });
  const backlog = without('message', messages);

  return {
    caller: { org, user, role },
    database: { writable: await takesWrites(deps) },
    temporal: { reachable: await temporal.reachable() },
    tasks: byStatus(tasks),
    memories: byStatus(memories),
    pending: {
      reflection: without(
        'reflection',
        await queries.task.count({ where: { org, reflectionPending: true } }),
      ),
      distillation: model ? await queries.observation.count({ where: { org, distilPending: true } }) : 0,
      proposals: await queries.proposal.count({ where: { org, status: 'pending' } }),
    },
    outbox: { backlog, parked: messages - backlog },
    model: model
      ? { name: model.name, tokensToday: await tokensSpentToday(deps), dailyBudget: policy.dailyTokenBudget }
      : null,
    search: await searchHealth(deps, org),
    lastRuns: runs.filter((run) => run !== null),
    setAside: {
      count: setAside.length,
      items: setAside.slice(0, SHOWN_ITEMS).map(({ org: _, firstAt, lastAt, ...item }) => ({
        ...item,
        firstAt: firstAt.toISOString(),
        lastAt: lastAt.toISOString(),
      })),
    },
    diagnoses: diagnoses.map(({ part, message, count, firstAt, lastAt }) => ({
      part,
      message,
      count,
      firstAt: firstAt.toISOString(),
      lastAt: lastAt.toISOString(),
    })),
  };
}
