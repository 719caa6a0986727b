import type { Queries } from '../../adapters/database/database.js';
import { describeItem } from '../../domain/operations/set-aside.js';
import { OPEN_STATUSES } from '../../domain/tasks/task.js';
import { type Ledger, storedFacts } from './ledger.js';

export interface Execution {
  workflowId: string;
  status: string;
}

/** All that is left when a run has ended. */
export interface Remains {
  ledger: Ledger;
  queries: Queries;
  /** Of tasks, their outcomes and proposals. */
  executions: Execution[];
  /** The text of each of the vault's files, by its path. */
  vault: Map<string, string>;
  /** The name of a server, for each time that it ended by itself. */
  crashes: string[];
}

export interface Check {
  name: string;
  faultsIn(remains: Remains): Promise<string[]>;
  /** Adds one such fault, to show that it would have been found. */
  plant(remains: Remains): unknown;
}

/** What `a` has more often than `b`. */
function surplus(a: string[], b: string[]): string[] {
  const left = new Map<string, number>();
  for (const fact of b) left.set(fact, (left.get(fact) ?? 0) + 1);
  return a.filter((fact) => {
    const count = left.get(fact) ?? 0;
    left.set(fact, count - 1);
    return count <= 0;
  });
}

const mentions = (text: string, words: string[]): boolean => words.some((word) => text.includes(word));

const CHECKS: Check[] = [
  {
    name: 'Writes lost',
    faultsIn: async ({ ledger, queries }) => surplus(ledger.facts, await storedFacts(queries)),
    plant: ({ queries }) =>
      queries.$executeRaw`DELETE FROM "Action" WHERE ctid = (SELECT ctid FROM "Action" LIMIT 1)`,
  },
  {
    name: 'Writes doubled',
    faultsIn: async ({ ledger, queries }) => surplus(await storedFacts(queries), ledger.facts),
    async plant({ queries }) {
      const row = await queries.experience.findFirstOrThrow({ where: { kind: 'task-result' } });
      await queries.experience.create({ data: { ...row, id: 'twice', evidence: {} } });
    },
  },
  {
    name: 'Unfinished in the database',
    async faultsIn({ ledger: { endings }, queries }) {
      const [tasks, proposals] = [await queries.task.findMany(), await queries.proposal.findMany()];
      const open: string[] = [...OPEN_STATUSES, 'pending'];
      const astray = [...tasks, ...proposals].filter(
        ({ id, status }) => open.includes(status) || status !== (endings.get(id)?.status ?? status),
      );
      const unread = tasks.filter((task) => task.outcomePending || task.reflectionPending);
      return [
        ...astray.map(({ id, status }) => `${id} is ${status}`),
        ...unread.map(({ id }) => `${id} was not learned from`),
      ];
    },
    plant: ({ queries }) =>
      queries.task.updateMany({ where: { status: 'done' }, data: { status: 'running' }, limit: 1 }),
  },
  {
    // Every item is sound, so one that is set aside shows that an outage or awkward text was taken for a fault.
    name: 'Items set aside',
    faultsIn: async ({ queries }) => (await queries.setAside.findMany()).map(describeItem),
    plant: ({ queries }) =>
      queries.$executeRaw`INSERT INTO "SetAside" VALUES ('planted', '', 'event', '', '', 1, now(), now())`,
  },
  {
    name: 'Unfinished in Temporal',
    async faultsIn({ ledger, executions }) {
      const started = new Set(executions.map(({ workflowId }) => workflowId));
      // A task that has ended and been learned from before Temporal hears of it needs no workflow.
      const missing = [...ledger.endings.values()].filter(
        ({ status, workflowId }) =>
          !['done', 'cancelled'].includes(status) && !started.has(String(workflowId)),
      );
      const astray = executions.filter(({ status }) => !['COMPLETED', 'CONTINUED_AS_NEW'].includes(status));
      return [
        ...missing.map(({ workflowId }) => `${workflowId} never ran`),
        ...astray.map(({ workflowId, status }) => `${workflowId} is ${status}`),
      ];
    },
    plant: ({ executions }) => executions.push({ workflowId: 'task:planted', status: 'RUNNING' }),
  },
  {
    name: 'Forgotten, and back in memory',
    async faultsIn({ ledger, queries }) {
      const kept = await queries.memory.findMany({ where: { status: { not: 'forgotten' } } });
      return kept
        .filter(({ text }) => mentions(text, ledger.forgotten))
        .map(({ id, text }) => `${id}: ${text}`);
    },
    plant: ({ queries }) =>
      queries.memory.updateMany({
        where: { status: 'forgotten', erasedAt: null },
        data: { status: 'trial' },
      }),
  },
  {
    name: 'Forgotten, and still in the vault',
    faultsIn: async ({ ledger, vault }) =>
      [...vault].filter(([, text]) => mentions(text, ledger.forgotten)).map(([path]) => path),
    plant: ({ ledger, vault }) => vault.set('planted.md', `Restart ${ledger.forgotten[0]}`),
  },
  {
    name: 'Outages answered with 500',
    faultsIn: async ({ ledger }) => ledger.unanswered.filter((status) => status === 500).map(String),
    plant: ({ ledger }) => ledger.unanswered.push(500),
  },
  {
    name: 'Servers that crashed',
    faultsIn: async ({ crashes }) => [...crashes],
    plant: ({ crashes }) => crashes.push('planted'),
  },
];

export type Faults = Record<string, string[]>;

/** Runs every check, and then makes each find a planted fault. That spoils the remains. */
export async function judge(remains: Remains): Promise<Faults> {
  const faults: Faults = {};
  for (const { name, faultsIn } of CHECKS) faults[name] = await faultsIn(remains);
  for (const { name, faultsIn, plant } of CHECKS) {
    const before = (await faultsIn(remains)).length;
    await plant(remains);
    if ((await faultsIn(remains)).length <= before) faults[name]?.push('The check missed a planted fault.');
  }
  return faults;
}
