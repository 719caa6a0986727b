import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Impact } from '../../../domain/measures/impact.js';
import { useRead } from '../../server/queries.js';
import { Select } from '../../ui/controls.js';
import { anyOr, useFilters } from '../../ui/filters.js';
import { count, pageOf, percent, plural, shareOf } from '../../ui/format.js';
import { Meter } from '../../ui/meter.js';
import { Card, Page } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { Text } from '../../ui/text.js';
import { useProjectIds } from '../projects/projects.js';
import { Comparisons } from './comparisons.js';

const GLANCED_LESSONS = 4;

export function ImpactPage(): ReactNode {
  const [{ project, days }, setFilters] = useFilters();
  const read = useRead('getImpact', { project, days: days ? Number(days) : undefined }, { keep: true });
  const filters = (
    <>
      <Select
        label="Project"
        value={project}
        options={anyOr('All projects', useProjectIds())}
        onChange={(project) => setFilters({ project })}
      />
      {read.data?.impact.experiment && (
        <Select
          label="Period"
          value={days}
          options={anyOr('All time', ['7', '30', '90'], (span) => `Last ${span} days`)}
          onChange={(days) => setFilters({ days })}
        />
      )}
    </>
  );
  return (
    <Page title="Impact" lead="Whether lessons help on your own tasks." actions={filters}>
      <Loaded read={read}>
        {({ impact }) => (
          <>
            <Experiment impact={impact} />
            <Card
              title="Each lesson's error, before and after"
              note="Tasks that met it. An observation, not proof"
            >
              <Observed lessons={impact.observed} />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Experiment({ impact: { experiment, holdout } }: { impact: Impact }): ReactNode {
  const note = experiment
    ? `${plural(experiment.tasks, 'task')}, with ${percent(experiment.share)} held out at random`
    : undefined;
  return (
    <Card title="With lessons, against tasks held out" note={note}>
      {experiment && (
        <>
          <Comparisons of={experiment.comparisons} />
          <p className="card-foot note">
            The dot is the difference that lessons made, and its line the 95% interval. A line that crosses
            zero shows no clear difference. Rules and preferences are never withheld.
          </p>
        </>
      )}
      {!experiment && holdout > 0 && (
        <Empty title="Not enough data yet">
          {percent(holdout)} of new tasks are held out, and none has been drawn.
        </Empty>
      )}
      {!experiment && holdout === 0 && (
        <Empty title="No tasks are held out">
          Start the server with <code>LESSONLOOP_HOLDOUT=0.1</code>, and a random tenth of tasks gets no
          lessons. The two groups then show what lessons cause.
        </Empty>
      )}
    </Card>
  );
}

export function ImpactAtAGlance(): ReactNode {
  const read = useRead('getImpact', {});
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
            <Observed lessons={impact.observed.slice(0, GLANCED_LESSONS)} />
          )
        }
      </Loaded>
    </Card>
  );
}

function Observed({ lessons }: { lessons: Impact['observed'] }): ReactNode {
  if (lessons.length === 0)
    return <Empty title="Not enough data yet">This fills in once an error has become a lesson.</Empty>;
  const met = ({ met, tasks }: Impact['observed'][number]['before'], tone?: 'plain'): ReactNode =>
    tasks === 0 ? (
      <span className="muted">No task yet</span>
    ) : (
      <Meter share={shareOf(met, tasks)} tone={tone}>
        {count(met)} of {count(tasks)}
      </Meter>
    );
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
        { head: 'Before', cell: ({ before }) => met(before, 'plain') },
        { head: 'After', cell: ({ after }) => met(after) },
      ]}
    />
  );
}
