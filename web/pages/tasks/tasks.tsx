import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Outcome, type Task, TaskId, TaskStatus } from '../../../domain/tasks/task.js';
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
      <>
        <Link className="row-link two-lines" href={pageOf('tasks', id)}>
          <Text>{title}</Text>
        </Link>
        <span className="note two-lines">{id}</span>
      </>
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
  outcome?: Outcome;
}

export function TasksPage(): ReactNode {
  const [{ q, project, status, outcome }, setFilters] = useFilters();
  const filter = {
    project,
    status: oneOf(TaskStatus.options, status),
    outcome: oneOf(Outcome.options, outcome),
  };
  return (
    <Page title="Tasks" lead="What agents have worked on, the latest to arrive first.">
      <div className="filters">
        <SearchBox label="Search by words or id" value={q} onChange={(q) => setFilters({ q })} />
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
        <Select
          label="Outcome"
          value={outcome}
          options={anyOr('Any outcome', Outcome.options, words)}
          onChange={(outcome) => setFilters({ outcome })}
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
      empty={Object.values(filter).some(Boolean) ? NO_MATCH : nothingYet}
    >
      {table}
    </Listed>
  );
}

/** Tasks whose id starts with the query come first. The search by words knows, of the filters, only the project. */
function Found({ query, filter }: { query: string; filter: Filter }): ReactNode {
  const { project, status, outcome } = filter;
  const mayBeId = TaskId.safeParse(query).success;
  const byId = useRead('listTasks', { ...filter, idPrefix: query, limit: MOST_RANKED }, { enabled: mayBeId });
  const byWords = useRead('searchTasks', { query, project, limit: MOST_RANKED });
  const named = mayBeId ? byId.data?.tasks : [];
  const passes = (task: Task): boolean =>
    (!status || task.status === status) &&
    (!outcome || task.outcome === outcome) &&
    !named?.some(({ id }) => id === task.id);
  const ranked = byWords.data?.results.map(({ task }) => task);
  const found = named && ranked && [...named, ...ranked.filter(passes)];
  return (
    <>
      <Loaded read={{ data: found, error: byId.error ?? byWords.error }}>
        {(tasks) => (tasks.length > 0 ? table(tasks) : NO_MATCH)}
      </Loaded>
      {[named, ranked].some((tasks) => tasks?.length === MOST_RANKED) && (
        <p className="card-foot note">
          Only the first {MOST_RANKED} matches were read. More words narrow them.
        </p>
      )}
    </>
  );
}
