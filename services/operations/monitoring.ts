import { setTimeout as sleep } from 'node:timers/promises';
import type { Prisma } from '../../adapters/database/database.js';
import type { Reading } from '../../adapters/metrics.js';
import { SECOND } from '../../domain/time.js';
import type { Deps } from '../store/deps.js';
import { tokensSpentToday } from '../store/model-budget.js';

export { isDatabaseOutage, isFullDisk } from '../../adapters/database/outage.js';

/** Shorter than probes wait, so that they hear which part is away. */
const PATIENCE = 2 * SECOND;

export function databaseAnswers({ db }: Pick<Deps, 'db'>): Promise<boolean> {
  const answered = db.queries.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
  return Promise.race([answered, sleep(PATIENCE, false, { ref: false })]);
}

export async function takesWrites({ db }: Pick<Deps, 'db'>): Promise<boolean> {
  const [session] = await db.queries.$queryRaw<{ writable: boolean }[]>`
    SELECT NOT current_setting('transaction_read_only')::boolean AS writable`;
  return session?.writable === true;
}

/** What this process can reach, and what waits in the whole installation. */
export async function readGauges(
  deps: Pick<Deps, 'db' | 'temporal' | 'embedder' | 'now'>,
): Promise<Reading[]> {
  const [database, temporal] = await Promise.all([databaseAnswers(deps), deps.temporal.reachable()]);
  return [
    { name: 'database_up', help: 'Whether the database answers', value: Number(database) },
    { name: 'temporal_up', help: 'Whether Temporal answers', value: Number(temporal) },
    ...(database ? await backlogs(deps) : []),
  ];
}

function backlogs(deps: Pick<Deps, 'db' | 'embedder' | 'now'>): Promise<Reading[]> {
  const { outbox, task, proposal, embedding, diagnosis, setAside } = deps.db.queries;
  const gauge = async (name: string, help: string, value: Promise<number>): Promise<Reading> => ({
    name,
    help,
    value: await value,
  });
  const tasks = (where: Prisma.TaskWhereInput): Promise<number> => task.count({ where });
  const unembedded = deps.embedder ? embedding.count({ where: { space: '' } }) : Promise.resolve(0);
  const parked = setAside.count({ where: { kind: 'message' } }).then(Number);
  const backlog = Promise.all([outbox.count(), parked]).then(([all, aside]) => Math.max(0, all - aside));
  return Promise.all([
    gauge('outbox_backlog', 'Messages that wait for Temporal', backlog),
    gauge('outbox_parked', 'Messages that keep failing', parked),
    gauge('tasks_running', 'Running tasks', tasks({ status: 'running' })),
    gauge('tasks_needing_human', 'Tasks that wait for a person', tasks({ status: 'needs-human' })),
    gauge('tasks_unreflected', 'Tasks that wait for reflection', tasks({ reflectionPending: true })),
    gauge(
      'proposals_pending',
      'Proposals that wait for a reviewer',
      proposal.count({ where: { status: 'pending' } }),
    ),
    gauge('memories_unembedded', 'Memories that wait for a vector', unembedded),
    gauge('diagnoses', 'Parts that are failing', diagnosis.count()),
    gauge('items_set_aside', 'Items that could not be processed', setAside.count()),
    gauge('model_tokens_today', 'Tokens spent in this UTC day', tokensSpentToday(deps)),
  ]);
}
