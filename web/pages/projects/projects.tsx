import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Project } from '../../../domain/projects/project.js';
import { useList, useRead } from '../../server/queries.js';
import { count, dollars, pageOf, percent, shareOf, sum } from '../../ui/format.js';
import { Meter } from '../../ui/meter.js';
import { Page } from '../../ui/page.js';
import { Empty, Listed } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Time } from '../../ui/text.js';

export function useProjectIds(): string[] {
  return useRead('listProjects', { limit: 1_000 }).data?.projects.map(({ id }) => id) ?? [];
}

export const taskCount = ({ tasks }: Project): number => sum(Object.values(tasks));

/** Of the tasks whose outcome is known. */
export const successRate = ({ tasks: { succeeded = 0, failed = 0 } }: Project): number | null =>
  shareOf(succeeded, succeeded + failed);

const COLUMNS: Column<Project>[] = [
  {
    head: 'Project',
    cell: ({ id }) => (
      <Link className="row-link strong" href={pageOf('projects', id)}>
        {id}
      </Link>
    ),
  },
  {
    head: 'Succeeded',
    optional: true,
    cell: (project) => <Meter share={successRate(project)}>{percent(successRate(project))}</Meter>,
  },
  { head: 'Tasks', number: true, cell: (project) => count(taskCount(project)) },
  { head: 'Memories', number: true, optional: true, cell: ({ memories }) => count(memories) },
  { head: 'Cost', number: true, cell: ({ costUsd }) => dollars(costUsd) },
  {
    head: 'Last active',
    number: true,
    optional: true,
    cell: (project) => <Time at={project.lastActivityAt} />,
  },
];

export function ProjectsPage(): ReactNode {
  const empty = (
    <Empty title="No projects yet">
      A project appears with its first task, or when you run <code>lessonloop scan</code> in its repository.
    </Empty>
  );
  return (
    <Page title="Projects" lead="Each keeps its own lessons. Only what holds everywhere crosses over.">
      <div className="card">
        <Listed list={useList('listProjects', {}, ({ projects }) => projects)} empty={empty}>
          {(rows) => <Table even rows={rows} keyOf={({ id }) => id} columns={COLUMNS} />}
        </Listed>
      </div>
    </Page>
  );
}
