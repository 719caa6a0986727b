import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Task, TaskStatus } from '../../../domain/tasks/task.js';
import { useList, useRead } from '../../server/queries.js';
import { SearchBox, Select } from '../../ui/controls.js';
import { anyOr, oneOf, useFilters } from '../../ui/filters.js';
import { count, NOTHING, pageOf, words } from '../../ui/format.js';
import { Page } from '../../ui/page.js';
import { Empty, Listed, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Badge, Text, Time } from '../../ui/text.js';
import { useProjectIds } from '../projects/projects.js';

const MOST_RANKED = 100;

export function TaskBadge({ task: { status, outcome } }: { task: Task }): ReactNode {
  return <Badge>{status === 'done' && outcome && outcome !== 'unknown' ? outcome : status}</Badge>;
}

const COLUMNS: Column<Task>[] = [
  {
    head: 'Task',
    cell: ({ id, title }) => (
      <Link className="row-link two-lines" href={pageOf('tasks', id)}>
        <Text>{title}</Text>
      </Link>
    ),
  },
  {
    head: 'Project',
    optional: true,
    cell: ({ project }) => <span className="clipped muted">{project}</span>,
  },
  {
    head: 'Agent type',
    optional: true,
    cell: ({ agentType }) => <span className="clipped muted">{agentType}</span>,
  },
  { head: 'Status', cell: (task) => <TaskBadge task={task} /> },
  { head: 'Attempts', number: true, optional: true, cell: ({ attemptCount }) => attemptCount || NOTHING },
  { head: 'Actions', number: true, optional: true, cell: ({ actionCount }) => count(actionCount) },
  { head: 'Started', number: true, optional: true, cell: ({ startedAt }) => <Time at={startedAt} /> },
];

const table = (rows: Task[]): ReactNode => <Table rows={rows} keyOf={({ id }) => id} columns={COLUMNS} />;

const NO_MATCH = <Empty title="No task matches">Try other words, or fewer filters.</Empty>;

interface Filter {
  project?: string;
  status?: TaskStatus;
}

export function TasksPage(): ReactNode {
  const [{ q, project, status }, setFilters] = useFilters();
  const filter = { project, status: oneOf(TaskStatus.options, status) };
  return (
    <Page title="Tasks" lead="What agents have worked on, newest first.">
      <div className="filters">
        <SearchBox label="Search tasks and journals" value={q} onChange={(q) => setFilters({ q })} />
        <Select
          label="Project"
          value={project}
          options={anyOr('All projects', useProjectIds())}
          onChange={(project) => setFilters({ project })}
        />
        <Select
          label="Status"
          value={status}
          options={anyOr('Any status', TaskStatus.options, words)}
          onChange={(status) => setFilters({ status })}
        />
      </div>
      <div className="card">{q ? <Found query={q} filter={filter} /> : <Newest filter={filter} />}</div>
    </Page>
  );
}

function Newest({ filter }: { filter: Filter }): ReactNode {
  const nothingYet = (
    <Empty title="No tasks yet">
      Connect your agents with <code>lessonloop init</code>, or bring in past work with{' '}
      <code>lessonloop import</code>.
    </Empty>
  );
  return (
    <Listed
      list={useList('listTasks', filter, ({ tasks }) => tasks)}
      empty={filter.project || filter.status ? NO_MATCH : nothingYet}
    >
      {table}
    </Listed>
  );
}

function Found({ query, filter: { project, status } }: { query: string; filter: Filter }): ReactNode {
  return (
    <Loaded read={useRead('searchTasks', { query, project, limit: MOST_RANKED }, { keep: true })}>
      {({ results }) => {
        const tasks = results.map(({ task }) => task).filter((task) => !status || task.status === status);
        return tasks.length > 0 ? table(tasks) : NO_MATCH;
      }}
    </Loaded>
  );
}
