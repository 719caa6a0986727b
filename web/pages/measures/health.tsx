import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { MemoryHealth } from '../../../domain/measures/memory-health.js';
import { useRead } from '../../server/queries.js';
import { Select } from '../../ui/controls.js';
import { Few } from '../../ui/few.js';
import { useFilters } from '../../ui/filters.js';
import { count, memoriesIn, pageOf, percent, plural, shareOf, sum } from '../../ui/format.js';
import { Meter } from '../../ui/meter.js';
import { Card, Page, Stat } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { Text, Time } from '../../ui/text.js';
import { GROWTH_NOTE, Growth } from './growth.js';
import { Problems, System } from './system.js';

export function HealthPage(): ReactNode {
  const [{ days = '30' }, setFilters] = useFilters();
  const period = (
    <Select
      label="Period"
      value={days}
      options={['7', '30', '90', '365'].map((span) => [span, `Last ${span} days`])}
      onChange={(days) => setFilters({ days })}
    />
  );
  return (
    <Page
      title="Health"
      lead="Whether memory is growing, being used and staying consistent."
      actions={period}
    >
      <Problems />
      <Loaded read={useRead('getMemoryHealth', { days: Number(days) }, { keep: true })}>
        {({ memoryHealth }) => <Measures of={memoryHealth} />}
      </Loaded>
      <System />
    </Page>
  );
}

const hits = ({ used, returned }: MemoryHealth['hitRate']['search']): string =>
  `${count(used)} of ${count(returned)}`;

function Measures({ of: health }: { of: MemoryHealth }): ReactNode {
  const { days, scopes, hitRate, stale, contradictions, mostRetrieved } = health;
  const most = mostRetrieved[0]?.retrievals ?? 1;
  return (
    <>
      <div className="card stats">
        <Stat
          label="Memories in use"
          value={count(sum(scopes.map(({ memories }) => memories)))}
          note={`In ${plural(scopes.length, 'scope')}`}
        />
        <Stat
          label="Hit rate"
          value={percent(hitRate.rate)}
          note={
            hitRate.returned > 0
              ? `${hits(hitRate)} used; ${hits(hitRate.search)} from searches`
              : 'No task was given a lesson'
          }
        />
        <Stat label="Stale" value={count(stale.count)} note={`Not retrieved in ${plural(days, 'day')}`} />
        <Stat
          label="Contested"
          value={count(contradictions.contested)}
          note={`And ${plural(contradictions.vaultConflicts, 'conflict')} in the vault`}
        />
      </div>
      <div className="halves">
        <Card title="New memories" note={GROWTH_NOTE}>
          <Growth of={health.growth} />
        </Card>
        <Card
          title="Scopes"
          note={scopes.length > 1 ? `All ${count(scopes.length)}, largest first` : undefined}
        >
          <Scopes scopes={scopes} />
        </Card>
        <Card title="Most retrieved">
          <Few of={mostRetrieved} none="Nothing was retrieved in this period.">
            {(memory) => (
              <Named memory={memory}>
                <Meter share={memory.retrievals / most}>{count(memory.retrievals)}</Meter>
              </Named>
            )}
          </Few>
        </Card>
        <Card title="Stale" note="The oldest, and when each was last retrieved">
          <Few of={stale.memories} none="Nothing is stale.">
            {(memory) => (
              <Named memory={memory}>
                <span className="note">
                  <Time at={memory.lastRetrievedAt} />
                </span>
              </Named>
            )}
          </Few>
        </Card>
      </div>
    </>
  );
}

function Named({
  memory,
  children,
}: {
  memory: { id: string; title: string; scope: string };
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <div className="grow">
        <Link className="row-link two-lines" href={pageOf('memories', memory.id)}>
          <Text>{memory.title}</Text>
        </Link>
        <p className="note">{memory.scope}</p>
      </div>
      {children}
    </>
  );
}

function Scopes({ scopes }: { scopes: MemoryHealth['scopes'] }): ReactNode {
  const [largest] = scopes;
  if (!largest) return <Empty title="No scope has a memory yet" />;
  return (
    <div className="scrolls">
      <Table
        rows={scopes}
        keyOf={({ scope }) => scope}
        columns={[
          {
            head: 'Scope',
            cell: ({ scope }) => (
              <Link className="row-link" href={memoriesIn(scope)}>
                {scope}
              </Link>
            ),
          },
          {
            head: 'Memories',
            cell: ({ memories }) => (
              <Meter share={shareOf(memories, largest.memories)}>{count(memories)}</Meter>
            ),
          },
          { head: 'Files', number: true, cell: ({ files }) => count(files) },
          { head: 'Vectors', number: true, cell: ({ vectors }) => count(vectors) },
        ]}
      />
    </div>
  );
}
