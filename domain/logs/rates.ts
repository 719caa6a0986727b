import { DAY, MINUTE, SECOND } from '../time.js';
import type { Anomaly } from './finding.js';
import { bestStretch, FALSE_ALARM, logLikelihoodRatio, ratioNeeded, rounded } from './statistics.js';
import { BASELINE_LINES, type Point } from './timeline.js';

/** Fewer lines than these are an incident, not a pattern. */
export const LEAST_LINES = { newError: 3, spike: 10, flood: 100 };
/** A spike runs at this many times the usual rate. */
const SPIKE_RATIO = 3;
/** A harmless line must also take this many times its usual share of the traffic. */
const SHARE_RATIO = 4;
/** About how many stretches are tried from each line. */
const LENGTHS_TRIED = 20;
/** A line that comes in bursts is in a spike only at this many times its busiest earlier stretch. */
const BURST_RATIO = 2;
/** A finding has ended once this many of its lines would have come, and did not. */
const MISSED_LINES = 5;
/** Harmless lines at a higher rate for this long are the new baseline. */
const NEW_NORMAL = 7 * DAY;

export type Evidence = Pick<Anomaly, 'since' | 'until' | 'numbers'>;

/** The lines of one template, and what surrounds them. */
export interface Series {
  points: Point[];
  all: Point[];
  /** How many series are tested beside it. */
  peers: number;
  /** The last finding about it, which has ended. */
  earlier?: Evidence;
}

const perMinute = (count: number, ms: number): number => rounded((count * MINUTE) / Math.max(ms, SECOND));

export function evidenceOf(points: Point[], numbers: Record<string, number>): Evidence {
  return {
    since: points[0]?.at ?? 0,
    until: points.at(-1)?.at ?? 0,
    numbers: { count: points.length, ...numbers },
  };
}

/** All of `points`, where none is usual. */
export function evidenceOfNew(points: Point[]): Evidence {
  const span = (points.at(-1)?.at ?? 0) - (points[0]?.at ?? 0);
  return evidenceOf(points, {
    perMinute: perMinute(points.length, Math.max(span, MINUTE)),
    usualPerMinute: 0,
  });
}

/** A rare line is bound to be missing from some baseline. A new one comes too late, or too close together, for luck. */
export function findNew({ points, all, peers, earlier }: Series): Evidence | undefined {
  const [first, last] = [points[0], points.at(-1)];
  if (earlier || !first || !last || points.length < LEAST_LINES.newError) return undefined;
  if (first.position < BASELINE_LINES || !points.some(({ fresh }) => fresh)) return undefined;
  const late = (1 - first.position / all.length) ** points.length;
  const close = points.length * ((last.position - first.position + 1) / all.length) ** (points.length - 1);
  return 2 * Math.min(late, close) * peers < FALSE_ALARM ? evidenceOfNew(points) : undefined;
}

/** The stretch in which the line came most surprisingly often, against all the time before that stretch. */
export function findSpike(series: Series, failing: boolean): Evidence | undefined {
  const { points, all, earlier } = series;
  const from = points.findIndex(
    ({ position, at }) => position >= BASELINE_LINES && at > (earlier?.until ?? 0),
  );
  if (from < 0) return undefined;
  const usualGap = (all.at(-1)?.clock ?? 0) / all.length;
  const clockAt = (index: number): number => points[index]?.clock ?? 0;
  const lengthOf = (start: number, end: number): number =>
    Math.max(clockAt(end - 1) - clockAt(start) + usualGap, SECOND);

  const { start, end, score } = bestStretch(
    { from, to: points.length, least: LEAST_LINES.spike },
    (start, end) => {
      const [count, length, before] = [end - start, lengthOf(start, end), clockAt(start)];
      const steep = count * before > SPIKE_RATIO * start * length;
      return steep ? logLikelihoodRatio(count, end, length / (length + before)) : 0;
    },
  );
  const spike = points.slice(start, end);
  if (score < ratioNeeded(all.length * LENGTHS_TRIED) || !spike.some(({ fresh }) => fresh)) return undefined;

  const length = lengthOf(start, end);
  const baseline = points
    .slice(0, start)
    .filter(({ at }) => !earlier || at < earlier.since || at > earlier.until);
  if (spike.length < BURST_RATIO * busiest(baseline, length)) return undefined;
  if (!failing && !outgrowsTraffic(spike, start)) return undefined;
  return evidenceOf(spike, {
    perMinute: perMinute(spike.length, length),
    usualPerMinute: perMinute(baseline.length, clockAt(start)),
  });
}

/** The most points in any `length` of time. */
function busiest(points: Point[], length: number): number {
  let [most, first] = [0, 0];
  for (const [last, { clock }] of points.entries()) {
    while (clock - (points[first]?.clock ?? clock) > length) first += 1;
    most = Math.max(most, last - first + 1);
  }
  return most;
}

/** A busy hour raises every harmless line alike, and a program's next phase brings lines of its own. */
function outgrowsTraffic(spike: Point[], countBefore: number): boolean {
  const linesBefore = spike[0]?.position ?? 0;
  const others = (spike.at(-1)?.position ?? 0) + 1 - linesBefore - spike.length;
  if (countBefore < LEAST_LINES.spike) return spike.length >= Math.max(LEAST_LINES.flood, others);
  return spike.length * (linesBefore - countBefore) >= SHARE_RATIO * countBefore * others;
}

/** Judges fresh lines by the baseline that the finding began with, which a long incident would otherwise become. */
export function followRate(open: Anomaly, points: Point[], now: number): Evidence | undefined {
  const { count = 0, perMinute: rate = 0, usualPerMinute = 0 } = open.numbers;
  const fresh = points.filter(({ fresh, at }) => fresh && at >= open.since);
  const minutes = Math.max(now - open.until, 0) / MINUTE;
  const usual = usualPerMinute * minutes;
  const lasts = fresh.length > (usual > 0 ? Math.max(SPIKE_RATIO * usual, usual + 2) : 0);
  if (!lasts) return (rate - usualPerMinute) * minutes >= MISSED_LINES ? undefined : open;

  const until = Math.max(fresh.at(-1)?.at ?? 0, open.until);
  if (open.kind === 'spike' && open.measure === 'lines' && until - open.since > NEW_NORMAL) return undefined;
  const total = count + fresh.length;
  const span = Math.max(until - open.since, usualPerMinute > 0 ? SECOND : MINUTE);
  return {
    since: open.since,
    until,
    numbers: { count: total, perMinute: perMinute(total, span), usualPerMinute },
  };
}
