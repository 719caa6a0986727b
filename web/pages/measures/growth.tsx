import { lazy, type ReactNode, Suspense } from 'react';
import { GROWTH_WEEKS, type MemoryHealth } from '../../../domain/measures/memory-health.js';
import { DAY } from '../../../domain/time.js';
import { count, sum } from '../../ui/format.js';
import { Empty, Loading } from '../../ui/states.js';
import type { Series } from './weekly-bars.js';

// The chart library is half of all the code, and the first paint need not wait for it.
const WeeklyBars = lazy(async () => ({ default: (await import('./weekly-bars.js')).WeeklyBars }));

export const GROWTH_NOTE = `Last ${GROWTH_WEEKS} weeks, by agent type`;

/** More colours than this are hard to tell apart. */
const MOST_AGENT_TYPES = 4;

/** The Mondays of the last weeks, in UTC. */
function lastWeeks(): string[] {
  const monday = Date.now() - ((new Date().getUTCDay() + 6) % 7) * DAY;
  return Array.from({ length: GROWTH_WEEKS }, (_, i) =>
    new Date(monday - (GROWTH_WEEKS - 1 - i) * 7 * DAY).toISOString().slice(0, 10),
  );
}

function seriesOf(growth: MemoryHealth['growth'], weeks: string[]): Series[] {
  const series = (name: string, colour: string, has: (agentType: string | null) => boolean): Series => ({
    name,
    colour: `var(--series-${colour})`,
    byWeek: weeks.map((week) =>
      sum(growth.filter((row) => row.week === week && has(row.agentType)).map(({ memories }) => memories)),
    ),
  });
  const totalOf = (name: string): number =>
    sum(growth.map((row) => (row.agentType === name ? row.memories : 0)));
  const named = [...new Set(growth.flatMap(({ agentType }) => agentType ?? []))]
    .sort((a, b) => totalOf(b) - totalOf(a))
    .slice(0, MOST_AGENT_TYPES);
  return [
    ...named.map((name, i) => series(name, String(i + 1), (agentType) => agentType === name)),
    series('Other types', '5', (agentType) => agentType !== null && !named.includes(agentType)),
    series('From no task', 'rest', (agentType) => agentType === null),
  ].filter(({ byWeek }) => sum(byWeek) > 0);
}

export function Growth({ of: growth }: { of: MemoryHealth['growth'] }): ReactNode {
  const weeks = lastWeeks();
  const series = seriesOf(growth, weeks);
  if (series.length === 0) return <Empty title={`No new memories in ${GROWTH_WEEKS} weeks`} />;
  return (
    <div className="chart">
      <div className="plot">
        <Suspense fallback={<Loading />}>
          <WeeklyBars weeks={weeks} series={series} />
        </Suspense>
      </div>
      <ul className="legend">
        {series.map(({ name, colour, byWeek }) => (
          <li key={name}>
            <i style={{ background: colour }} />
            {name} <strong>{count(sum(byWeek))}</strong>
          </li>
        ))}
      </ul>
    </div>
  );
}
