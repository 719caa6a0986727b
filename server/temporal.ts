import { join } from 'node:path';
import type { ServerFile } from '../adapters/home.js';
import type { Log } from '../adapters/log.js';
import { findTemporal } from '../adapters/temporal/binary.js';
import { databaseIn, type Ports, USUAL_PORTS } from '../adapters/temporal/dev-server.js';
import { startOnUsableDatabase } from '../adapters/temporal/schema.js';
import { sqliteBytesUsed } from '../adapters/temporal/sqlite-file.js';
import type { TemporalTarget } from '../adapters/temporal/temporal.js';
import type { Settings } from './settings.js';

export interface TemporalServer extends TemporalTarget {
  address: string;
  uiUrl: string | null;
  stop(): Promise<void>;
}

/** The ports that the embedded Temporal had. */
export function portsOf({ temporalAddress, temporalUiUrl }: Partial<ServerFile>): Ports {
  const portOf = (address?: string | null): number => Number(address?.split(':').at(-1));
  return { service: portOf(temporalAddress), ui: portOf(temporalUiUrl) };
}

export async function temporalFor(
  settings: Settings,
  log: Log,
  say: (message: string) => void,
  ports: Ports | undefined = settings.LESSONLOOP_PORT === 0 ? undefined : USUAL_PORTS,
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
  const folder = join(settings.home, 'temporal');
  const server = await startOnUsableDatabase(
    {
      binary,
      folder,
      ports,
      log,
    },
    say,
  );
  const isFull = (): boolean => sqliteBytesUsed(databaseIn(folder)) > settings.LESSONLOOP_TEMPORAL_MB * 1e6;
  return { ...server, connection: { address: server.address }, namespace: 'default', embedded: true, isFull };
}
