import type { SqlDriverAdapterFactory } from '@prisma/client/runtime/client';
import { messageOf } from '../../domain/errors.js';
import { MINUTE } from '../../domain/time.js';
import { backUp } from './backup.js';
import { type BulkTurns, bulkTurns, takingTurns } from './bulk-turns.js';
import { Prisma, PrismaClient } from './generated/client.js';
import type { Session } from './migrate.js';

export type * as Rows from './generated/client.js';
export { Prisma };

/** Runs queries, inside a transaction or not. */
export type Queries = Prisma.TransactionClient;

/** What `Queries` and `Database.direct` can both do. */
export interface RawQueries {
  $queryRaw<Rows extends object[]>(
    query: TemplateStringsArray | Prisma.Sql,
    ...values: unknown[]
  ): Promise<Rows[number][]>;
}

export interface Database extends Pick<BulkTurns, 'asBulk'> {
  /** PGlite has one connection: inside a transaction, a query through this waits for ever. */
  queries: Queries;
  /** Goes straight to the driver, at half the work, for what an agent waits for. A bigint or numeric comes as text. */
  direct: RawQueries;
  /** Commits when `work` resolves. `work` may run again, so it must do nothing but query. */
  transaction<T>(work: (tx: Queries) => Promise<T>): Promise<T>;
  /** Calls `wake` after a commit that notified `channel`. Notices can be lost, so callers also poll. */
  listen(channel: string, wake: () => void): Promise<void>;
  /** Takes a lock that one process holds at a time, until it lets go or dies. Undefined if another has it. */
  tryLock(name: string): Promise<SessionLock | undefined>;
  /** Differs once anyone has written. On PostgreSQL, a write that commits after a later one leaves it as it is. */
  writeMark(): Promise<string>;
  /** Analyses the tables that have doubled. A plan that was made for an empty table may read all of a large one. */
  analyseGrown(): Promise<void>;
  /** Vacuums and analyses where no autovacuum does. */
  maintain(): Promise<void>;
  /** Leaves no bytes of deleted rows in the embedded database's files, and counts the tables. On PostgreSQL it does nothing. */
  scrub(): Promise<number>;
  /** Writes all data, as it is at one moment. */
  backUp(file: string): Promise<void>;
  close(): Promise<void>;
}

export interface SessionLock {
  /** False once the connection that held it has broken. */
  held(): boolean;
  release(): Promise<void>;
}

/** What PGlite and PostgreSQL each provide. */
export interface Engine
  extends Pick<
    Database,
    'listen' | 'tryLock' | 'writeMark' | 'analyseGrown' | 'maintain' | 'scrub' | 'close'
  > {
  adapter: SqlDriverAdapterFactory;
  oneConnection: boolean;
  rowsOf<Row extends object>(query: Prisma.Sql): Promise<Row[]>;
  /** Commits when `work` resolves. */
  withSession<T>(work: (session: Session) => Promise<T>): Promise<T>;
}

const DEADLOCK_TRIES = 5;

export function openDatabase(engine: Engine): Database {
  const turns = bulkTurns(engine);
  // Errors that quote their query's arguments would carry users' text into logs.
  const prisma = new PrismaClient({ adapter: takingTurns(engine.adapter, turns), errorFormat: 'minimal' });
  return {
    queries: prisma,
    direct: {
      $queryRaw: (query, ...values) =>
        turns.inTurn(() => engine.rowsOf('raw' in query ? Prisma.sql(query, ...values) : query)),
    },
    asBulk: turns.asBulk,
    async transaction(work) {
      for (let tries = 1; ; tries++) {
        try {
          return await turns.inTurn(() =>
            prisma.$transaction(work, { maxWait: 2 * MINUTE, timeout: 2 * MINUTE }),
          );
        } catch (error) {
          if (tries === DEADLOCK_TRIES || !/deadlock/i.test(messageOf(error))) throw error;
        }
      }
    },
    listen: engine.listen,
    tryLock: engine.tryLock,
    writeMark: engine.writeMark,
    analyseGrown: () => turns.inTurn(engine.analyseGrown),
    maintain: engine.maintain,
    scrub: engine.scrub,
    backUp: (file) => engine.withSession((session) => backUp(session, file)),
    async close() {
      await prisma.$disconnect();
      await engine.close();
    },
  };
}

/** Makes other transactions that name the same `parts` wait until this one ends. */
export async function lock(tx: Queries, ...parts: string[]): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${JSON.stringify(parts)}, 0))`;
}
