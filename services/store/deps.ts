import type { ChatModel } from '../../adapters/chat-model.js';
import type { Database } from '../../adapters/database/database.js';
import type { Embedder } from '../../adapters/embedder/embedder.js';
import type { Log } from '../../adapters/log.js';
import type { Metrics } from '../../adapters/metrics.js';
import type { Temporal } from '../../adapters/temporal/temporal.js';
import type { Webhook } from '../../adapters/webhook.js';
import type { Provider } from '../../domain/providers.js';
import type { RateLimit } from '../../domain/rate-limit.js';
import type { Patience } from '../../domain/workflow-contract.js';
import type { Background } from './background.js';
import type { RequestPriority } from './request-priority.js';

/** All that services need from outside. It is wired once, where the server starts. A service names the part that it uses. */
export interface Deps {
  db: Database;
  temporal: Temporal;
  /** Absent unless one is configured. */
  model?: ChatModel;
  /** Absent where embeddings are off. */
  embedder?: Embedder;
  /** Absent unless one is configured. */
  webhook?: Webhook;
  /** Absent unless a port is set for them. */
  metrics?: Metrics;
  log: Log;
  background: Background;
  priority: RequestPriority;
  /** By token, in this process. */
  rateLimit: RateLimit;
  now(): Date;
  installation: string;
  /** Where people open the dashboard, for links to it. */
  dashboardUrl: string;
  /** Keys the hashes of what was forgotten. */
  tombstoneKey: string;
  policy: {
    /** A running task with no activity for this long is abandoned. */
    idleMs: number;
    patience: Patience;
    /** How many proposals of machines enter an organisation's queue in a week. */
    proposalsPerWeek: number;
    /** The share of new tasks that is given no lessons. */
    holdout: number;
    dailyTokenBudget: number;
    /** A trial memory that is unused for this long is archived. */
    staleMs: number;
    /** The most facts, insights and procedures that the audit leaves in a scope. */
    scopeLimit: number;
    /** Whether excerpts are kept around failures, or only one line of each. */
    evidence: 'full' | 'minimal';
    /** Whether an agent that gets past a new failure is asked to save the fix. */
    asksAfterFailure: boolean;
    /** Those that are on. */
    providers: Provider[];
  };
}

/** What it takes to read and write: the database, the clock, the settings, and what embeds a memory once it is written. */
export type Store = Pick<Deps, 'db' | 'now' | 'log' | 'policy' | 'background' | 'embedder' | 'tombstoneKey'>;

export type StoreWith<More extends keyof Deps> = Store & Pick<Deps, More>;
