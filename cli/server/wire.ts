import { join } from 'node:path';
import { loadClientConnectConfig } from '@temporalio/envconfig';
import { openChatModel } from '../../adapters/chat-model.js';
import type { Database } from '../../adapters/database/database.js';
import type { Log } from '../../adapters/log.js';
import { openMetrics } from '../../adapters/metrics.js';
import { findTemporal } from '../../adapters/temporal/binary.js';
import { startDevServer } from '../../adapters/temporal/dev-server.js';
import { connectTemporal, type TemporalTarget } from '../../adapters/temporal/temporal.js';
import { openWebhook } from '../../adapters/webhook.js';
import { Provider } from '../../domain/providers.js';
import { rateLimit } from '../../domain/rate-limit.js';
import { installationOf } from '../../services/access/installation.js';
import { startBackground } from '../../services/background.js';
import type { Deps } from '../../services/deps.js';
import { keepOwnWarnings } from '../../services/logs/own.js';
import { embedderFor } from './embeddings.js';
import type { Settings } from './settings.js';

export interface TemporalServer extends TemporalTarget {
  address: string;
  uiUrl: string | null;
  stop(): Promise<void>;
}

export async function temporalFor(
  settings: Settings,
  log: Log,
  say: (message: string) => void,
): Promise<TemporalServer> {
  if (settings.externalTemporal) {
    const { connectionOptions: connection, namespace = 'default' } = loadClientConnectConfig();
    const uiUrl = settings.LESSONLOOP_TEMPORAL_UI_URL ?? null;
    return {
      connection,
      namespace,
      embedded: false,
      address: connection.address ?? 'localhost:7233',
      uiUrl,
      stop: async () => {},
    };
  }
  const binary = await findTemporal(settings.LESSONLOOP_TEMPORAL_BIN, say);
  const server = await startDevServer({
    binary,
    folder: join(settings.home, 'temporal'),
    usualPorts: settings.LESSONLOOP_PORT !== 0,
    log,
  });
  return { ...server, connection: { address: server.address }, namespace: 'default', embedded: true };
}

/** The one place where dependencies meet. */
export async function wire(
  settings: Settings,
  db: Database,
  temporal: TemporalTarget,
  log: Log,
): Promise<Deps> {
  const installation = await installationOf(db);
  const { LESSONLOOP_MODEL: name, OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseUrl } = settings;
  const { LESSONLOOP_WEBHOOK_URL: webhookUrl, LESSONLOOP_WEBHOOK_SECRET: secret } = settings;
  const isOn = {
    'personal-memory': settings.LESSONLOOP_PERSONAL_MEMORY,
    'project-knowledge': settings.LESSONLOOP_PROJECT_KNOWLEDGE,
  };
  const deps: Deps = {
    db,
    temporal: connectTemporal(temporal, installation),
    model: name ? openChatModel({ name, apiKey, baseUrl }) : undefined,
    embedder: embedderFor(settings),
    webhook: webhookUrl && secret ? openWebhook(webhookUrl, secret) : undefined,
    metrics: settings.LESSONLOOP_METRICS_PORT === undefined ? undefined : openMetrics(),
    log,
    background: startBackground(log),
    rateLimit: rateLimit(settings.LESSONLOOP_RATE_LIMIT ?? 0),
    now: () => new Date(),
    installation,
    policy: {
      idleMs: settings.LESSONLOOP_IDLE_TIMEOUT,
      patience: {
        remindEveryMs: settings.LESSONLOOP_REMIND_EVERY,
        giveUpAfterMs: settings.LESSONLOOP_REVIEW_TIMEOUT,
      },
      proposalsPerWeek: settings.LESSONLOOP_PROPOSALS_PER_WEEK,
      staleMs: settings.LESSONLOOP_STALE_AFTER,
      scopeLimit: settings.LESSONLOOP_SCOPE_LIMIT,
      holdout: settings.LESSONLOOP_HOLDOUT,
      dailyTokenBudget: settings.LESSONLOOP_MODEL_DAILY_TOKENS,
      providers: Provider.options.filter((provider) => isOn[provider]),
    },
  };
  keepOwnWarnings(deps);
  return deps;
}
