import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { RecurringFailure } from '../../../domain/learning/recurring.js';
import { useRead } from '../../server/queries.js';
import { compact, count, NOTHING, pageOf } from '../../ui/format.js';
import { Meter } from '../../ui/meter.js';
import { Card } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Text } from '../../ui/text.js';

function Failure({ excerpt, signature, fix, lessonId, taskIds: [taskId = ''] }: RecurringFailure): ReactNode {
  return (
    <>
      <Link
        className="row-link mono two-lines"
        href={lessonId ? pageOf('memories', lessonId) : pageOf('tasks', taskId)}
      >
        {excerpt || signature}
      </Link>
      <span className="note two-lines">
        <Text>{fix ?? 'No fix is known yet.'}</Text>
      </span>
    </>
  );
}

const columns = (most: number): Column<RecurringFailure>[] => [
  { head: 'Failure', cell: Failure },
  {
    head: 'Project',
    optional: true,
    cell: ({ project }) => <span className="clipped muted">{project}</span>,
  },
  { head: 'Tasks', cell: ({ tasks }) => <Meter share={tasks / most}>{count(tasks)}</Meter> },
  { head: 'Actions lost', number: true, optional: true, cell: ({ cost }) => count(cost.actions) },
  {
    head: 'Tokens lost',
    number: true,
    optional: true,
    cell: ({ cost }) => (cost.tokens ? compact(cost.tokens) : NOTHING),
  },
];

export function Failures({ project }: { project?: string }): ReactNode {
  return (
    <Card title="Failures that recur" note="And what got agents past them">
      <Loaded read={useRead('listFailures', { project, limit: 6 })}>
        {({ failures }) => {
          const rows = failures.filter(({ occurrences }) => occurrences > 1);
          if (rows.length === 0) return <Empty title="No failure has happened twice" />;
          const all = columns(Math.max(...rows.map(({ tasks }) => tasks)));
          return (
            <Table
              rows={rows}
              keyOf={(failure) => `${failure.project} ${failure.signature}`}
              columns={all.filter(({ head }) => !project || head !== 'Project')}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
