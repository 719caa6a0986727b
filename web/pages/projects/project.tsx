import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Project } from '../../../domain/projects/project.js';
import { projectScope } from '../../../domain/scopes.js';
import { useRead } from '../../server/queries.js';
import { count, dollars, memoriesIn, percent, plural, when } from '../../ui/format.js';
import { Card, Page, Stat } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Summary } from '../../ui/text.js';
import { Failures } from '../overview/failures.js';
import { successRate, taskCount } from './projects.js';
import { ReadmeCard } from './readme.js';

export function ProjectPage({ id }: { id: string }): ReactNode {
  const name = encodeURIComponent(id);
  const links = Object.entries({
    Tasks: `/tasks?project=${name}`,
    Memories: memoriesIn(projectScope(id)),
    'Preview context': `/preview?project=${name}`,
  }).map(([text, href]) => (
    <Link key={text} className="button" href={href}>
      {text}
    </Link>
  ));
  return (
    <Page title={id} back={['/projects', 'Projects']} actions={links}>
      <Loaded read={useRead('getProject', { id })}>
        {({ project }) => (
          <>
            <Figures project={project} />
            <div className="halves top">
              <Card title="Summary" note="What the orchestrator knows">
                {project.summary ? (
                  <Summary text={project.summary.text} />
                ) : (
                  <Empty title="No summary yet">One is written from the README and the tasks.</Empty>
                )}
              </Card>
              <ReadmeCard project={project} />
            </div>
            <Failures project={id} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({ project }: { project: Project }): ReactNode {
  const { succeeded = 0, failed = 0 } = project.tasks;
  const { costUsd, memories, lastActivityAt } = project;
  return (
    <div className="card stats">
      <Stat
        label="Tasks"
        value={count(taskCount(project))}
        note={lastActivityAt ? `Last active ${when(lastActivityAt)}` : 'None yet'}
      />
      <Stat
        label="Succeeded"
        value={percent(successRate(project))}
        note={`Of ${plural(succeeded + failed, 'known outcome')}`}
      />
      <Stat label="Memories" value={count(memories)} note="In use" />
      <Stat
        label="Cost"
        value={dollars(costUsd)}
        note={costUsd ? 'Of the tasks that reported one' : 'No task has reported any'}
      />
    </div>
  );
}
