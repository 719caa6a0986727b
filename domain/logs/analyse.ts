import { tally, unique } from '../tally.js';
import { findFailingSize } from './failing-size.js';
import type { Anomaly, FindingKind, Measure } from './finding.js';
import { isRetry } from './measures.js';
import { templatesOf } from './miner.js';
import { evidenceOfNew, findNew, findSpike, followRate, LEAST_LINES, type Series } from './rates.js';
import { AMOUNTS, findRise, followRise } from './rises.js';
import { type Entry, type Point, timelineOf } from './timeline.js';

/** One outage can upset dozens of templates, and the largest few tell its story. */
const MOST_CURRENT = 12;

const MEASURES = ['failures', 'lines', 'duration', 'tokens'] as const;
type LineMeasure = (typeof MEASURES)[number];

export interface History {
  open: Anomaly[];
  /** Oldest first. */
  ended: Anomaly[];
  /** The source reports no failure while all is well, so its failures need no baseline. */
  silentWhenWell?: boolean;
}

/** What is out of the ordinary in one source now. An open finding that is not given back has ended. */
export function analyse(entries: Entry[], { open, ended, silentWhenWell = false }: History): Anomaly[] {
  const all = timelineOf(entries);
  const now = all.findLast(({ fresh }) => fresh)?.at;
  if (now === undefined) return open;
  const earlierOnes = [...ended, ...open].filter(({ measure }) => measure !== 'size');
  const templateOf = templatesOf(
    all.map(({ shape }) => shape),
    earlierOnes.map(({ subject }) => subject),
  );
  const byTemplate = new Map(
    tally(all, ({ shape }) => templateOf(shape)).map((points) => [templateOf(points[0].shape), points]),
  );
  const peers = [...byTemplate.values()].filter(
    (points) => points.filter(({ failing }) => failing).length >= LEAST_LINES.newError,
  ).length;

  const lasting: Anomaly[] = [];
  const found: Anomaly[] = [];
  for (const template of unique([...byTemplate.keys(), ...open.map(({ subject }) => templateOf(subject))])) {
    for (const measure of MEASURES) {
      const points = pointsFor(measure, byTemplate.get(template) ?? []);
      const same = (other: Anomaly): boolean =>
        other.measure === measure && templateOf(other.subject) === template;
      const current = open.find(same);
      if (current) {
        const evidence = isRate(measure)
          ? followRate(current, points, now)
          : followRise(current, points, AMOUNTS[measure]);
        if (evidence) lasting.push({ ...current, ...evidence });
        continue;
      }
      const earlier = ended.findLast(same);
      const anomaly = detect(
        template,
        measure,
        { points, all, peers: Math.max(peers, 1), earlier },
        silentWhenWell,
      );
      // A template may have grown more general since. Its first wording keeps it one memory.
      if (anomaly) found.push({ ...anomaly, measure, subject: earlier?.subject ?? template });
    }
  }
  const spends = all.flatMap(({ at, tokens, failing }) => (tokens ? [{ at, tokens, failed: failing }] : []));
  const size = findFailingSize('', spends);
  const room = Math.max(MOST_CURRENT - lasting.length, 0);
  return [...lasting, ...found.sort(byImportance).slice(0, room), ...(size ? [size] : [])];
}

const isRate = (measure: Measure): measure is 'failures' | 'lines' =>
  measure === 'failures' || measure === 'lines';

/** One template can hold both, as an access log does with its statuses. */
function pointsFor(measure: LineMeasure, points: Point[]): Point[] {
  return isRate(measure) ? points.filter(({ failing }) => failing === (measure === 'failures')) : points;
}

function detect(
  template: string,
  measure: LineMeasure,
  series: Series,
  silentWhenWell: boolean,
): Omit<Anomaly, 'measure' | 'subject'> | undefined {
  const as = (kind: FindingKind, evidence?: ReturnType<typeof evidenceOfNew>) =>
    evidence && { kind, ...evidence };
  if (series.points.length < LEAST_LINES.newError) return undefined;
  if (!isRate(measure))
    return as(measure === 'duration' ? 'slowdown' : 'token-waste', findRise(series, AMOUNTS[measure]));

  const failing = measure === 'failures';
  const retries = isRetry(template) && series.points.length >= LEAST_LINES.spike;
  if (failing && silentWhenWell) {
    const points = series.points.filter(({ at }) => at > (series.earlier?.until ?? 0));
    const recurs = points.length >= LEAST_LINES.newError && points.some(({ fresh }) => fresh);
    return as(retries ? 'retry-storm' : 'new-error', recurs ? evidenceOfNew(points) : undefined);
  }
  if (retries) return as('retry-storm', findNew(series) ?? findSpike(series, true));
  return (failing && as('new-error', findNew(series))) || as('spike', findSpike(series, failing));
}

/** Harmless lines last, and otherwise the largest first. */
function byImportance(a: Anomaly, b: Anomaly): number {
  const harmless = ({ kind, measure }: Anomaly): number => Number(kind === 'spike' && measure === 'lines');
  return harmless(a) - harmless(b) || (b.numbers.count ?? 0) - (a.numbers.count ?? 0);
}
