// Bulk work gives way at each use of the database, whichever service makes it. All its other work lies between two such
// uses, so that pauses too.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { SqlDriverAdapterFactory } from '@prisma/client/runtime/client';

/** Resolves when bulk work may go on. */
export type GiveWay = () => Promise<unknown>;

export interface BulkTurns {
  /** Runs `work`, and all that it starts, as bulk work. */
  asBulk<T>(giveWay: GiveWay, work: () => T): T;
  /** Runs a transaction, or a query outside one: at once, unless it is bulk work's. */
  inTurn<T>(use: () => Promise<T>): Promise<T>;
}

export function bulkTurns({ oneConnection }: { oneConnection: boolean }): BulkTurns {
  const current = new AsyncLocalStorage<GiveWay>();
  let last: Promise<unknown> = Promise.resolve();
  return {
    asBulk: (giveWay, work) => current.run(giveWay, work),
    inTurn(use) {
      const giveWay = current.getStore();
      if (!giveWay) return use();
      const used = last.then(giveWay).then(use);
      // Bulk work queues here and not for the connection, so that a request never has more than one use before it.
      if (oneConnection) last = used.catch(() => {});
      return used.finally(giveWay); // Reading a large result is a step of its own.
    },
  };
}

/** The same driver, with each query that is outside a transaction made in its turn. */
export function takingTurns(
  factory: SqlDriverAdapterFactory,
  { inTurn }: BulkTurns,
): SqlDriverAdapterFactory {
  const { provider, adapterName } = factory;
  return {
    ...{ provider, adapterName },
    async connect() {
      const adapter = await factory.connect();
      const [query, execute] = [adapter.queryRaw.bind(adapter), adapter.executeRaw.bind(adapter)];
      adapter.queryRaw = (sql) => inTurn(() => query(sql));
      adapter.executeRaw = (sql) => inTurn(() => execute(sql));
      return adapter;
    },
  };
}
