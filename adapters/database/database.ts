import type { SqlDriverAdapterFactory } from '@prisma/client/runtime/client';
import { messageOf } from '../../domain/errors.js';
import { MINUTE } from '../../domain/time.js';
import { backUp } from './backup.js';
import { Prisma, PrismaClient } from './generated/client.js';
import type { Session } from './migrate.js';

export type * as Rows from './generated/client.js';
export { Prisma };

/** Runs queries, inside a transaction or not. */
export type Queries = Prisma.TransactionClient;

export interface Database {
  /** PGlite has one connection: inside a transaction, a query through this waits for ever. */
  queries: Queries;
  /** Commits when `work` resolves. `work` may run again, so it must do nothing but query. */
  transaction<T>(work: (tx: Queries) => Promise<T>): Promise<T>;
  /** Calls `wake` after a commit that notified `channel`. Notices can be lost, so callers also poll. */
  listen(channel: string, wake: () => void): Promise<void>;
  /** Takes a lock that one process holds at a time, until it lets go or dies. Undefined if another has it. */
  tryLock(name: string): Promise<SessionLock | undefined>;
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
  extends Pick<Database, 'listen' | 'tryLock' | 'analyseGrown' | 'maintain' | 'scrub' | 'close'> {
  adapter: SqlDriverAdapterFactory;
  /** Commits when `work` resolves. */
  withSession<T>(work: (session: Session) => Promise<T>): Promise<T>;
}

const DEADLOCK_TRIES = 5;

export function openDatabase(engine: Engine): Database {
  // Errors that quote their query's arguments would carry users' text into logs.
  const prisma = new PrismaClient({ adapter: engine.adapter, errorFormat: 'minimal' });
  return {
    queries: prisma,
    async transaction(work) {
      for (let tries = 1; ; tries++) {
        try {
          return await prisma.$transaction(work, { maxWait: 2 * MINUTE, timeout: 2 * MINUTE });
        } catch (error) {
          if (tries === DEADLOCK_TRIES || !/deadlock/i.test(messageOf(error))) throw error;
        }
      }
    },
    listen: engine.listen,
    tryLock: engine.tryLock,
    analyseGrown: engine.analyseGrown,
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
