import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

export interface Metrics {
  contentType: string;
  timeRequest(labels: { method: string; route: string; status: number }, seconds: number): void;
  /** Prometheus's text: the process, its requests, and `gauges` as they are now. */
  render(gauges: Reading[]): Promise<string>;
}

export interface Reading {
  name: string;
  help: string;
  value: number;
}

const BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

export function openMetrics(): Metrics {
  const register = new Registry();
  collectDefaultMetrics({ register });
  const requests = new Histogram({
    name: 'lessonloop_http_request_duration_seconds',
    help: 'Requests that this process answered',
    labelNames: ['method', 'route', 'status'],
    buckets: BUCKETS,
    registers: [register],
  });
  return {
    contentType: register.contentType,
    timeRequest: (labels, seconds) => requests.observe(labels, seconds),
    render(gauges) {
      // Made anew, so that what could not be read this time is absent and not stale.
      const current = new Registry();
      for (const { name, help, value } of gauges)
        new Gauge({ name: `lessonloop_${name}`, help, registers: [current] }).set(value);
      return Registry.merge([register, current]).metrics();
    },
  };
}
