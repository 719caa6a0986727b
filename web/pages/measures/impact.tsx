import type { ReactNode } from 'react';
import { Link } from 'wouter';
import {
  enoughAt,
  type Impact,
  LEAST_OBSERVED,
  OBSERVED_VERDICTS,
  type Occurrence,
  waitingIn,
} from '../../../domain/measures/impact.js';
import { useRead } from '../../server/queries.js';
import { Select } from '../../ui/controls.js';
import { anyOr, useFilters } from '../../ui/filters.js';
import { count, pageOf, percent, plural, shareOf } from '../../ui/format.js';
import { Meter } from '../../ui/meter.js';
import { Card, Page } from '../../ui/page.js';
import { Empty, Loaded, Warning } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { Text } from '../../ui/text.js';
import { useProjectIds } from '../projects/projects.js';
import { AwaitsReflection } from './awaits-reflection.js';
import { Comparisons } from './comparisons.js';

const GLANCED_LESSONS = 4;
const SHOWN_LESSONS = 20;

export function ImpactPage(): ReactNode {
  const [{ project, days }, setFilters] = useFilters();
  const read = useRead(
    'getImpact',
    { project, lessons: SHOWN_LESSONS, days: days ? Number(days) : undefined },
    { keep: true },
  );
  const filters = (
    <>
      <Select
        label="Project"
        value={project}
        options={anyOr('All projects', useProjectIds())}
        onChange={(project) => setFilters({ project })}
      />
      <Select
        label="Period"
        value={days}
        options={anyOr('All time', ['7', '30', '90'], (span) => `Last ${span} days`)}
        onChange={(days) => setFilters({ days })}
      />
    </>
  );
  return (
    <Page title="Impact" lead="Whether lessons help on your own tasks." actions={filters}>
      <Loaded read={read}>
        {({ impact }) => (
          <>
            <Experiment impact={impact} />
            {waitingIn(impact.observed) > 0 && (
              <AwaitsReflection>
                Reflection has yet to read {plural(waitingIn(impact.observed), 'finished task')}, and until
                then nobody knows which errors they met.
              </AwaitsReflection>
            )}
            <Card
              title="Each lesson's error, before and after"
              note="Tasks that met it. An observation, not proof"
            >
              <Observed lessons={impact.observed} />
              <p className="card-foot note">
                A change needs {LEAST_OBSERVED} tasks on each side. Imported tasks count as before.
                {impact.observed.length === SHOWN_LESSONS &&
                  ` These are the ${SHOWN_LESSONS} lessons that the most tasks bear out.`}
              </p>
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Experiment({ impact: { experiment, holdout } }: { impact: Impact }): ReactNode {
  const note = experiment
    ? `${plural(experiment.tasks, 'finished task')}, with ${percent(experiment.share)} held out at random`
    : undefined;
  return (
    <Card title="With lessons, against tasks held out" note={note}>
      {experiment && (
        <>
          {holdout === 0 && <Warning>The holdout is off now, so no new task joins this comparison.</Warning>}
          <Comparisons of={experiment.comparisons} />
          <p className="card-foot note">
            The dot is the difference that lessons made, and its line the 95% interval. A line that crosses
            zero shows no clear difference. Rules and preferences are never withheld.{' '}
            {enoughAt(experiment.share)}
          </p>
        </>
      )}
      {!experiment && holdout > 0 && (
        <Empty title="Not enough data yet">
          {percent(holdout)} of new tasks are held out, and none has been drawn. {enoughAt(holdout)}
        </Empty>
      )}
      {!experiment && holdout === 0 && (
        <Empty title="The holdout is off">
          Start the server with <code>LESSONLOOP_HOLDOUT=0.1</code>, and a random tenth of tasks gets no
          lessons. The two groups then show what lessons cause. {enoughAt(0.1)}
        </Empty>
      )}
    </Card>
  );
}

export function ImpactAtAGlance(): ReactNode {
  const read = useRead('getImpact', { lessons: GLANCED_LESSONS });
  const compared = read.data?.impact.experiment?.comparisons.filter(({ difference }) => difference) ?? [];
  const note =
    compared.length > 0
      ? 'With lessons, against tasks held out'
      : 'Tasks that met an error. Observed, not proof';
  return (
    <Card title="Impact" note={note} action={<Link href="/impact">Details</Link>}>
      <Loaded read={read}>
        {({ impact }) =>
          compared.length > 0 ? (
            <Comparisons of={impact.experiment?.comparisons ?? []} brief />
          ) : (
            <Observed lessons={impact.observed} />
          )
        }
      </Loaded>
      {read.data?.impact.holdout === 0 && (
        <p className="card-foot note">The holdout is off, so no effect is being measured.</p>
      )}
    </Card>
  );
}

function Observed({ lessons }: { lessons: Impact['observed'] }): ReactNode {
  if (lessons.length === 0)
    return <Empty title="Not enough data yet">This fills in once an error has become a lesson.</Empty>;
  return (
    <Table
      rows={lessons}
      keyOf={({ id }) => id}
      columns={[
        {
          head: 'Lesson',
          cell: ({ id, text }) => (
            <Link className="row-link two-lines" href={pageOf('memories', id)}>
              <Text>{text}</Text>
            </Link>
          ),
        },
        {
          head: 'Scope',
          optional: true,
          cell: ({ scope }) => <span className="clipped muted">{scope}</span>,
        },
        { head: 'Before', cell: ({ before }) => <Met of={before} tone="plain" /> },
        { head: 'After', cell: ({ after }) => <Met of={after} /> },
        {
          head: 'Change',
          optional: true,
          cell: ({ verdict }) => <span className="clipped muted">{OBSERVED_VERDICTS[verdict]}</span>,
        },
      ]}
    />
  );
}

function Met({ of: { met, tasks, waiting }, tone }: { of: Occurrence; tone?: 'plain' }): ReactNode {
  if (tasks + waiting === 0) return <span className="muted">No task</span>;
  return (
    <>
      {tasks > 0 && (
        <Meter share={shareOf(met, tasks)} tone={tone}>
          {count(met)} of {count(tasks)}
        </Meter>
      )}
      {waiting > 0 && <p className="note">{plural(waiting, 'awaits', 'await')} reflection</p>}
    </>
  );
}
