import { createMonitor } from '../api/monitoring.js';
import type { Deps } from '../services/store/deps.js';
import type { Undo } from './lifetime.js';
import { listen } from './listen.js';
import type { Settings } from './settings.js';

/** Serves metrics and probes, where a port is set for them. Gives the metrics' URL. */
export async function startMonitor(
  { LESSONLOOP_HOST: host, LESSONLOOP_METRICS_PORT: port }: Settings,
  deps: Deps,
  undo: Undo,
  { needsTemporal = false } = {},
): Promise<string | undefined> {
  const { metrics } = deps;
  if (port === undefined || !metrics) return undefined;
  const listener = await listen(host, port, 'LESSONLOOP_METRICS_PORT');
  undo.push(listener.close);
  listener.serve(createMonitor(deps, metrics, needsTemporal));
  return `${listener.url}/metrics`;
}
