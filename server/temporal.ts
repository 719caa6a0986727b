import { join } from 'node:path';
import type { Log } from '../adapters/log.js';
import { findTemporal } from '../adapters/temporal/binary.js';
import { startOnUsableDatabase } from '../adapters/temporal/schema.js';
import type { TemporalTarget } from '../adapters/temporal/temporal.js';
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
    const { loadClientConnectConfig } = await import('@temporalio/envconfig');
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
  const server = await startOnUsableDatabase(
    {
      binary,
      folder: join(settings.home, 'temporal'),
      usualPorts: settings.LESSONLOOP_PORT !== 0,
      log,
    },
    say,
  );
  return { ...server, connection: { address: server.address }, namespace: 'default', embedded: true };
}
