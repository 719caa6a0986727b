import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { FailureOrder, type RecurringFailure, sortedBy } from '../../../domain/learning/recurring.js';
import { useList, useRead } from '../../server/queries.js';
import { Select } from '../../ui/controls.js';
import { anyOr, oneOf, useFilters } from '../../ui/filters.js';
import { compact, count, NOTHING, pageOf, plural, shareOf } from '../../ui/format.js';
import { Meter } from '../../ui/meter.js';
import { Card, Page } from '../../ui/page.js';
import { Empty, Listed, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Text } from '../../ui/text.js';
import { AwaitsReflection } from '../measures/awaits-reflection.js';
import { useProjectIds } from '../projects/projects.js';

const GLANCED = 6;
const PAGE = 20;
const TWICE = 2;

const duration = (seconds: number): string =>
  seconds < 120 ? `${seconds} s` : `${count(Math.round(seconds / 60))} min`;

const FIGURES: Record<FailureOrder, { head: string; show(value: number): string }> = {
  tasks: { head: 'Tasks', show: count },
  actions: { head: 'Actions lost', show: count },
  tokens: { head: 'Tokens lost', show: compact },
  seconds: { head: 'Time lost', show: duration },
};

const NONE = (
  <Empty title="No failure recurs">
    This counts the actions that are kept: those of the last 30 days, and any that a lesson cites.
  </Empty>
);

export function FailuresPage(): ReactNode {
  const [{ project, sort: asked }, setFilters] = useFilters();
  const sort = oneOf(FailureOrder.options, asked) ?? 'actions';
  const list = useList(
    'listFailures',
    { project, sort, least: TWICE, limit: PAGE },
    ({ failures }) => failures,
  );
  const unread = useRead('getHealth', {}).data?.health.pending.reflection ?? 0;
  return (
    <Page
      title="Recurring failures"
      lead="What keeps going wrong, what it has cost, and what got agents past it."
    >
      <div className="filters">
        <Select
          label="Project"
          value={project}
          options={anyOr('All projects', useProjectIds())}
          onChange={(project) => setFilters({ project })}
        />
        <Select
          label="Sort by"
          value={sort}
          options={FailureOrder.options.map((order) => [order, `Most ${FIGURES[order].head.toLowerCase()}`])}
          onChange={(sort) => setFilters({ sort })}
        />
      </div>
      {unread > 0 && (
        <AwaitsReflection>
          Reflection has yet to read {plural(unread, 'task')}, so these costs may rise.
        </AwaitsReflection>
      )}
      <div className="card">
        <Listed list={list} empty={NONE}>
          {(failures) => <FailureTable rows={sortedBy(sort, failures)} sort={sort} project={project} />}
        </Listed>
      </div>
    </Page>
  );
}

export function Failures({ project }: { project?: string }): ReactNode {
  const all = (
    <Link href={project ? `/failures?project=${encodeURIComponent(project)}` : '/failures'}>
      All, by cost
    </Link>
  );
  return (
    <Card title="Failures that recur" note="And what got agents past them" action={all}>
      <Loaded read={useRead('listFailures', { project, least: TWICE, limit: GLANCED })}>
        {({ failures }) =>
          failures.length > 0 ? <FailureTable rows={failures} sort="tasks" project={project} /> : NONE
        }
      </Loaded>
    </Card>
  );
}

/** The figure that it is sorted by has a bar, and is the one that a phone keeps. */
function FailureTable({
  rows,
  sort,
  project,
}: {
  rows: RecurringFailure[];
  sort: FailureOrder;
  project?: string;
}): ReactNode {
  const figure = (order: FailureOrder): Column<RecurringFailure> => {
    const { head, show } = FIGURES[order];
    const amount = ({ tasks, cost }: RecurringFailure): number => (order === 'tasks' ? tasks : cost[order]);
    const shown = (row: RecurringFailure): string => (amount(row) > 0 ? show(amount(row)) : NOTHING);
    if (order !== sort) return { head, number: true, optional: true, cell: shown };
    const most = Math.max(...rows.map(amount));
    return { head, cell: (row) => <Meter share={shareOf(amount(row), most)}>{shown(row)}</Meter> };
  };
  return (
    <Table
      rows={rows}
      keyOf={(failure) => `${failure.project} ${failure.signature}`}
      columns={[
        { head: 'Failure', cell: (failure) => <Failure of={failure} named={!project} /> },
        ...FailureOrder.options.map(figure),
      ]}
    />
  );
}

function Failure({ of: failure, named }: { of: RecurringFailure; named: boolean }): ReactNode {
  const { excerpt, signature, fix, lessonId, project, occurrences, tasks, taskIds } = failure;
  return (
    <>
      <Link
        className="row-link mono two-lines"
        href={lessonId ? pageOf('memories', lessonId) : pageOf('tasks', taskIds[0] ?? '')}
      >
        {excerpt || signature}
      </Link>
      <span className="note two-lines">
        <Text>{fix ?? 'No fix is known yet.'}</Text>
      </span>
      <span className="note two-lines">
        {plural(occurrences, 'time')} in {plural(tasks, 'task')}
        {named && ` of ${project}`}
      </span>
    </>
  );
}
