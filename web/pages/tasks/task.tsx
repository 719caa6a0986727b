import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Task } from '../../../domain/tasks/task.js';
import { useList, useRead } from '../../server/queries.js';
import { Few } from '../../ui/few.js';
import { compact, count, dollars, pageOf, plural, words } from '../../ui/format.js';
import { Card, Facts, Page, RunLink } from '../../ui/page.js';
import { Listed, Loaded, Warning } from '../../ui/states.js';
import { Badge, gistOf, Standing, Tags, Text, Time } from '../../ui/text.js';
import { Guide } from './guide.js';
import { Journal } from './journal.js';
import { TaskBadge } from './tasks.js';

const CHANNELS: Record<string, string> = {
  context: 'In its context',
  failure: 'After a failure',
  search: 'By a search',
};

export function TaskPage({ id }: { id: string }): ReactNode {
  const read = useRead('getTask', { id });
  const task = read.data?.task;
  return (
    <Page
      title={task?.title ?? 'Task'}
      back={['/tasks', 'Tasks']}
      actions={<RunLink workflowId={task?.workflowId ?? null} />}
    >
      <Loaded read={read}>
        {(details) => (
          <div className="with-aside">
            <div className="stack">
              <Guide {...details} />
              {details.task.heldOut && (
                <Warning>
                  This task is held out: it gets rules and preferences, but no lessons, to measure their{' '}
                  <Link href="/impact">impact</Link>.
                </Warning>
              )}
              <Journal {...details} />
              <Given task={details.task} />
              <Actions task={details.task} />
            </div>
            <div className="stack">
              <Details task={details.task} />
              <Taught id={id} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Details({ task }: { task: Task }): ReactNode {
  const tokens = task.inputTokens + task.outputTokens;
  return (
    <Card title="Details">
      <Facts
        of={{
          Status: <TaskBadge task={task} />,
          Project: <Link href={pageOf('projects', task.project)}>{task.project}</Link>,
          'Agent type': task.agentType,
          User: task.user,
          Steps: task.steps.length > 0 && <Tags of={task.steps} />,
          Paths: task.paths.length > 0 && <Tags of={task.paths} />,
          Attempts:
            task.attemptCount > 0 &&
            `${task.attemptCount}${task.maxAttempts ? ` of ${task.maxAttempts}` : ''}`,
          Tokens: tokens > 0 && compact(tokens),
          Cost: task.costUsd && dollars(task.costUsd),
          Started: <Time at={task.startedAt} />,
          Ended: task.endedAt && <Time at={task.endedAt} />,
          Run: !task.workflowId && 'Imported, so it has none',
          Id: <code>{task.id}</code>,
        }}
      />
    </Card>
  );
}

function Given({ task: { id, workflowId } }: { task: Task }): ReactNode {
  const read = useRead('listDeliveries', { id });
  const none = workflowId
    ? 'It was given no memory that you may see.'
    : 'An imported task ran without a context.';
  return (
    <Card title="Context given" note="And why">
      <Loaded read={read}>
        {({ deliveries }) => (
          <Few of={deliveries} none={none} shown={12}>
            {({ memory, channel, why }) => (
              <>
                <div className="grow">
                  <Link className="plain two-lines" href={pageOf('memories', memory.id)}>
                    <Text>{gistOf(memory)}</Text>
                  </Link>
                  <p className="meta">
                    <span>{words(memory.kind)}</span>
                    <span>{CHANNELS[channel] ?? words(channel)}</span>
                    {why && <Text>{why}</Text>}
                  </p>
                </div>
                <Standing of={memory} />
              </>
            )}
          </Few>
        )}
      </Loaded>
    </Card>
  );
}

function Taught({ id }: { id: string }): ReactNode {
  return (
    <Card title="Learned from it">
      <Loaded read={useRead('listMemories', { taskId: id })}>
        {({ memories }) => (
          <Few of={memories} none="No memory has it as a source.">
            {(memory) => (
              <Link className="plain two-lines" href={pageOf('memories', memory.id)}>
                <Text>{gistOf(memory)}</Text>
              </Link>
            )}
          </Few>
        )}
      </Loaded>
    </Card>
  );
}

function Actions({ task: { id, actionCount } }: { task: Task }): ReactNode {
  const list = useList('listActions', { id, limit: 20 }, ({ actions }) => actions);
  const none = (
    <p className="padded muted">{actionCount > 0 ? 'Its actions have expired.' : 'It has reported none.'}</p>
  );
  return (
    <Card title="Actions" note={plural(actionCount, 'tool call')}>
      <Listed list={list} empty={none}>
        {(actions) => (
          <ol className="rows">
            {actions.map(({ position, tool, input, ok, verdict, excerpt }, i) => (
              <li key={position}>
                <span className="ordinal">{count(i + 1)}</span>
                <div className="grow">
                  <p className="mono two-lines" title={input}>
                    <span className="muted">{tool}</span> {input}
                  </p>
                  {excerpt && <p className="mono bad">{excerpt}</p>}
                </div>
                {(verdict ? verdict === 'failed' : ok === false) && <Badge>failed</Badge>}
                {verdict === 'void' && <Badge>cancelled</Badge>}
              </li>
            ))}
          </ol>
        )}
      </Listed>
    </Card>
  );
}
