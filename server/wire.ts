import type { Database } from '../adapters/database/database.js';
import type { Log } from '../adapters/log.js';
import { openMetrics } from '../adapters/metrics.js';
import { connectTemporal, type TemporalTarget } from '../adapters/temporal/temporal.js';
import { openWebhook } from '../adapters/webhook.js';
import { DASHBOARD_PATH } from '../domain/contract/dashboard.js';
import { Provider } from '../domain/providers.js';
import { rateLimit } from '../domain/rate-limit.js';
import { installationOf } from '../services/access/installation.js';
import { rereadStatements } from '../services/memory/reread.js';
import { openTombstoneKey } from '../services/memory/tombstone-key.js';
import { startBackground } from '../services/store/background.js';
import type { Deps } from '../services/store/deps.js';
import { keepOwnWarnings } from '../services/store/log-records.js';
import { requestPriority } from '../services/store/request-priority.js';
import { embedderFor } from './embeddings.js';
import { modelFor } from './model.js';
import type { Settings } from './settings.js';

/** The one place where dependencies meet. */
export async function wire(
  settings: Settings,
  db: Database,
  temporal: TemporalTarget,
  log: Log,
  ownUrl = `http://127.0.0.1:${settings.LESSONLOOP_PORT}`,
): Promise<Deps> {
  const installation = await installationOf(db);
  await rereadStatements(db);
  const { LESSONLOOP_WEBHOOK_URL: webhookUrl, LESSONLOOP_WEBHOOK_SECRET: secret } = settings;
  const isOn = {
    'personal-memory': settings.LESSONLOOP_PERSONAL_MEMORY,
    'project-knowledge': settings.LESSONLOOP_PROJECT_KNOWLEDGE,
  };
  const deps: Deps = {
    db,
    temporal: connectTemporal(temporal, installation),
    model: modelFor(settings),
    embedder: embedderFor(settings),
    webhook: webhookUrl && secret ? openWebhook(webhookUrl, secret) : undefined,
    metrics: settings.LESSONLOOP_METRICS_PORT === undefined ? undefined : openMetrics(),
    log,
    background: startBackground(log),
    priority: requestPriority(),
    rateLimit: rateLimit(settings.LESSONLOOP_RATE_LIMIT ?? 0),
    now: () => new Date(),
    installation,
    dashboardUrl: new URL(DASHBOARD_PATH, settings.LESSONLOOP_PUBLIC_URL ?? ownUrl).href,
    tombstoneKey: await openTombstoneKey(db, settings.LESSONLOOP_TOMBSTONE_SECRET),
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
      evidence: settings.LESSONLOOP_EVIDENCE,
      asksAfterFailure: settings.LESSONLOOP_ASK_AFTER_FAILURE,
      providers: Provider.options.filter((provider) => isOn[provider]),
    },
  };
  keepOwnWarnings(deps);
  return deps;
}
