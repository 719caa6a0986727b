import { CalendarCog } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Playbook, type Run, UNFINISHED_STATUSES } from '../../../domain/playbooks.js';
import { act, useChange, useRead } from '../../server/queries.js';
import { Button, Field, type Fields } from '../../ui/controls.js';
import { FormDialog } from '../../ui/dialog.js';
import { count, words } from '../../ui/format.js';
import { Page, RunLink } from '../../ui/page.js';
import { Loaded, Warning } from '../../ui/states.js';
import { Badge, Time } from '../../ui/text.js';
import { toast } from '../../ui/toasts.js';
import { Findings } from './findings.js';

export function PlaybooksPage(): ReactNode {
  const read = useRead('listPlaybooks', {});
  const reachable = useRead('getHealth', {}).data?.health.temporal.reachable;
  return (
    <Page title="Playbooks" lead="The scheduled workflows that do the learning.">
      {reachable === false && (
        <Warning>
          Temporal does not answer, so nothing runs and no schedule can be changed. A run that you ask for
          stays queued until it is back.
        </Warning>
      )}
      <div className="card">
        <Loaded read={read}>
          {({ playbooks }) => (
            <ul className="rows">
              {playbooks.map((playbook) => (
                <PlaybookRow key={playbook.name} playbook={playbook} reachable={reachable} />
              ))}
            </ul>
          )}
        </Loaded>
      </div>
      {read.data && (
        <Findings analysis={read.data.playbooks.find(({ name }) => name === 'log-analysis')?.lastRun} />
      )}
    </Page>
  );
}

function PlaybookRow({ playbook, reachable }: { playbook: Playbook; reachable?: boolean }): ReactNode {
  const { name, description, every, cron, paused, nextRunAt, lastRun } = playbook;
  const [retiming, setRetiming] = useState(false);
  const title = words(name);
  const toggle = (): Promise<void> =>
    act(`${title} is ${paused ? 'resumed' : 'paused'}.`, (client) =>
      client.schedulePlaybook({ name, paused: !paused }),
    );
  return (
    <li className="playbook" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <p className="note">{description}</p>
      </div>
      <div>
        <p>{every ? `Every ${every}` : <code>{cron ?? 'Set in Temporal'}</code>}</p>
        <p className="note">
          {paused && <Badge>paused</Badge>}
          {nextRunAt && (
            <>
              Next <Time at={nextRunAt} />
            </>
          )}
          {!paused && !nextRunAt && reachable && 'No run is due on this schedule'}
        </p>
      </div>
      <LastRun run={lastRun} />
      <div className="row tight">
        <Button
          busy={lastRun !== null && UNFINISHED_STATUSES.includes(lastRun.status)}
          onClick={() => act(`${title} is queued.`, (client) => client.runPlaybook({ name }))}
        >
          Run now
        </Button>
        <Button disabled={reachable === false} onClick={toggle}>
          {paused ? 'Resume' : 'Pause'}
        </Button>
        <Button
          look="quiet"
          icon={CalendarCog}
          label="Change the schedule"
          disabled={reachable === false}
          onClick={() => setRetiming(true)}
        />
      </div>
      {retiming && <Retime playbook={playbook} onClose={() => setRetiming(false)} />}
    </li>
  );
}

function LastRun({ run }: { run: Run | null }): ReactNode {
  if (!run) return <p className="muted">Has not run yet</p>;
  const counts = Object.entries(run.counts).filter(([, value]) => value > 0);
  return (
    <div>
      <p className="meta">
        <Badge>{run.status}</Badge>
        <Time at={run.endedAt ?? run.startedAt ?? run.createdAt} />
        {run.startedAt && <RunLink compact workflowId={run.workflowId} />}
      </p>
      <p className="note">{counts.map(([name, value]) => `${words(name)} ${count(value)}`).join(' · ')}</p>
      {run.error && <p className="note bad">{run.error}</p>}
    </div>
  );
}

/** A cron expression has five fields or a name such as `@daily`. Anything else is read as a duration. */
const isCron = (text: string): boolean => text.startsWith('@') || text.split(/\s+/).length >= 5;

function Retime({
  playbook: { name, every, cron },
  onClose,
}: {
  playbook: Playbook;
  onClose(): void;
}): ReactNode {
  const change = useChange(async (client, field: Fields) => {
    const timing = field('timing');
    await client.schedulePlaybook({
      name,
      ifTiming: every ?? cron ?? undefined,
      ...(isCron(timing) ? { cron: timing } : { every: timing }),
    });
    toast({ text: 'Schedule saved.' });
  });
  return (
    <FormDialog
      title={`Schedule of ${words(name).toLowerCase()}`}
      submit="Save"
      change={change}
      now={{ fields: { timing: every ?? cron ?? '' } }}
      onClose={onClose}
    >
      <Field label="Interval or cron expression">
        <input name="timing" required defaultValue={every ?? cron ?? ''} />
      </Field>
      <p className="note">
        Such as <code>15m</code>, <code>2h</code> or <code>1d</code>; or <code>0 6 * * 1-5</code>, in UTC.
      </p>
    </FormDialog>
  );
}
