import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { compact } from '../../ui/format.js';

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted)', fontSize: 11 } };
const TOOLTIP = {
  contentStyle: { background: 'var(--surface)', borderColor: 'var(--edge)', borderRadius: 8, fontSize: 12 },
  labelStyle: { fontWeight: 600 },
  itemStyle: { color: 'var(--ink)', padding: 0 },
};

export function WeeklyBars({ weeks, series }: { weeks: string[]; series: Series[] }): ReactNode {
  const data = weeks.map((week, at) => ({
    at,
    day: new Date(week).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' }),
  }));
  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      data={data}
      margin={{ top: 8 }}
      aria-label="New memories by week"
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="day" {...AXIS} minTickGap={24} height={22} />
      <YAxis {...AXIS} allowDecimals={false} tickFormatter={compact} width={36} niceTicks="snap125" />
      <Tooltip
        {...TOOLTIP}
        cursor={{ fill: 'var(--hover)' }}
        labelFormatter={(day) => `Week of ${day}`}
        separator=": "
        isAnimationActive={false}
      />
      {series.map(({ name, colour, byWeek }) => (
        <Bar
          key={name}
          name={name}
          dataKey={({ at }: { at: number }) => byWeek[at]}
          stackId="week"
          fill={colour}
          stroke="var(--surface)"
          radius={2}
          maxBarSize={26}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}

export interface Series {
  name: string;
  colour: string;
  byWeek: number[];
}
