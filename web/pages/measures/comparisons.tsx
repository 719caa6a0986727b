import type { ReactNode } from 'react';
import { type Comparison, MEASURES, type MeasureName, shortfallOf } from '../../../domain/measures/impact.js';
import { compact, NOTHING, percent, plural } from '../../ui/format.js';
import { type Column, Table } from '../../ui/table.js';
import { Badge } from '../../ui/text.js';

function figure(measure: MeasureName, value: number | null): string {
  if (value === null) return NOTHING;
  return measure === 'success' ? percent(value) : compact(value);
}

function signed(measure: MeasureName, value: number): string {
  const size = measure === 'success' ? (100 * Math.abs(value)).toFixed(0) : compact(Math.abs(value));
  return (value < 0 ? '−' : '+') + size;
}

function differenceOf({ measure, difference }: Comparison): string {
  return difference
    ? `${signed(measure, difference.estimate)}${measure === 'success' ? ' pts' : ''}`
    : NOTHING;
}

function rangeOf({ measure, difference }: Comparison): string {
  return difference ? `${signed(measure, difference.low)} to ${signed(measure, difference.high)}` : '';
}

/** Zero is in the middle. Each measure has its own unit, and so its own scale. */
function Interval({ of: comparison }: { of: Comparison }): ReactNode {
  const { difference, verdict } = comparison;
  if (!difference) return <span className="note">{shortfallOf(comparison)}</span>;
  const { estimate, low, high } = difference;
  const reach = 1.1 * Math.max(Math.abs(low), Math.abs(high)) || 1;
  const at = (value: number): string => `${50 + (50 * value) / reach}%`;
  const label = `${verdict.replaceAll('-', ' ')}: ${rangeOf(comparison)}`;
  return (
    <svg className="interval" data-verdict={verdict} role="img">
      <title>{label}</title>
      <line className="zero" x1="50%" x2="50%" y1="0" y2="100%" />
      <line x1={at(low)} x2={at(high)} y1="50%" y2="50%" />
      <circle cx={at(estimate)} cy="50%" r={4} />
    </svg>
  );
}

const group = (head: string, side: 'withLessons' | 'heldOut', brief: boolean): Column<Comparison> => ({
  head,
  number: true,
  cell: (row) => (
    <>
      {figure(row.measure, row[side].mean)}
      {!brief && <p className="note">{plural(row[side].tasks, 'task')}</p>}
    </>
  ),
});

export function Comparisons({ of: rows, brief = false }: { of: Comparison[]; brief?: boolean }): ReactNode {
  const columns: Column<Comparison>[] = [
    { head: 'Measure', cell: ({ measure }) => MEASURES[measure] ?? measure },
    group('Held out', 'heldOut', brief),
    group('Lessons', 'withLessons', brief),
    { head: '95% interval', cell: (row) => <Interval of={row} /> },
    {
      head: 'Difference',
      number: true,
      optional: true,
      cell: (row) => (
        <>
          <strong>{differenceOf(row)}</strong>
          <p className="note">{rangeOf(row)}</p>
        </>
      ),
    },
    { head: 'Verdict', optional: true, cell: ({ verdict }) => <Badge>{verdict}</Badge> },
  ];
  return (
    <Table
      even={!brief}
      rows={rows}
      keyOf={({ measure }) => measure}
      columns={brief ? columns.slice(0, 4) : columns}
    />
  );
}
