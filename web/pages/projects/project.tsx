import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Project } from '../../../domain/projects/project.js';
import { projectScope } from '../../../domain/scopes.js';
import { useChange, useRead } from '../../server/queries.js';
import { Button, type Fields, TextArea } from '../../ui/controls.js';
import { FormDialog } from '../../ui/dialog.js';
import { count, dollars, memoriesIn, percent, plural, when } from '../../ui/format.js';
import { Card, Page, Stat } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Summary } from '../../ui/text.js';
import { toast } from '../../ui/toasts.js';
import { Failures } from '../overview/failures.js';
import { successRate, taskCount } from './projects.js';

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
              <Readme project={project} />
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

/** The lines around the section that Lessonloop rewrites. They matter only to one who edits. */
const MARKS = /^<!-- \/?lessonloop:activity\b.*-->$\n?/gm;

function Readme({ project: { id, readme } }: { project: Project }): ReactNode {
  const read = useRead('getReadme', { id }, { enabled: readme !== null });
  // As it stood when the editor opened, so that a change made meanwhile is not overwritten.
  const [draft, setDraft] = useState<{ text: string; revision?: number }>();
  const saving = useChange(async (client, field: Fields) => {
    await client.putReadme({ id, text: `${field('text')}\n`, ifRevision: draft?.revision });
    toast({ text: 'README saved. The summary follows shortly.' });
  });
  const edit = (read.data || !readme) && (
    <Button icon={Pencil} onClick={() => setDraft(read.data ?? { text: '' })}>
      Edit
    </Button>
  );
  return (
    <Card title="README" note={readme ? `Changed ${when(readme.updatedAt)}` : undefined} action={edit}>
      {readme ? (
        <Loaded read={read}>{({ text }) => <pre className="padded">{text.replace(MARKS, '')}</pre>}</Loaded>
      ) : (
        <Empty title="No README yet">Say what the project is for, its stack and its concerns.</Empty>
      )}
      {draft && (
        <FormDialog
          wide
          title={`README of ${id}`}
          submit="Save"
          change={saving}
          onClose={() => setDraft(undefined)}
        >
          <TextArea className="mono" name="text" aria-label="README" rows={20} defaultValue={draft.text} />
        </FormDialog>
      )}
    </Card>
  );
}
