import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Memory, MemoryKind, MemoryStatus, SourceType } from '../../../domain/memory/memory.js';
import { projectScope } from '../../../domain/scopes.js';
import { type Input, useList, useRead } from '../../server/queries.js';
import { SearchBox, Select } from '../../ui/controls.js';
import { anyOr, oneOf, useFilters } from '../../ui/filters.js';
import { count, NOTHING, pageOf, plural, sum, words } from '../../ui/format.js';
import { Page } from '../../ui/page.js';
import { Empty, Listed, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { gistOf, Standing, Text, Time } from '../../ui/text.js';
import { ForgottenList } from './forgotten.js';
import { SOURCE_TYPES } from './source-types.js';

type Filter = Input<'listMemories'>;

const MOST_RANKED = 100;

/** A rule or a preference may be limited to one project of its scope. */
const reachOf = ({ scope, project }: Memory): string =>
  project && scope !== projectScope(project) ? `${scope}, only ${project}` : scope;

const COLUMNS: Column<Memory>[] = [
  {
    head: 'Memory',
    cell: (memory) => (
      <Link className="row-link two-lines" href={pageOf('memories', memory.id)}>
        <Text>{gistOf(memory)}</Text>
      </Link>
    ),
  },
  {
    head: 'Scope',
    optional: true,
    cell: (memory) => <span className="clipped muted">{reachOf(memory)}</span>,
  },
  { head: 'Kind', optional: true, cell: ({ kind }) => <span className="muted">{words(kind)}</span> },
  { head: 'Status', cell: (memory) => <Standing of={memory} /> },
  { head: 'Tasks', number: true, optional: true, cell: ({ taskCount }) => taskCount || NOTHING },
  { head: 'Learned', number: true, optional: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
];

const NO_MATCH = <Empty title="No memory matches">Try other words, or fewer filters.</Empty>;

export function MemoriesPage(): ReactNode {
  const [{ q, by, scope, kind, status, source }, setFilters] = useFilters();
  const scopes = useRead('listScopes', {}).data?.scopes;
  const filter: Filter = {
    scope,
    kind: oneOf(MemoryKind.options, kind),
    status: oneOf([...MemoryStatus.options, 'all'], status),
    contested: status === 'contested' || undefined,
    sourceType: oneOf(SourceType.options, source),
  };
  const delivered = scopes && plural(sum(scopes.map(({ memories }) => memories)), 'memory', 'memories');
  return (
    <Page
      title="Memories"
      lead={`What has been learned, and where each came from.${delivered ? ` ${delivered} in use.` : ''}`}
    >
      <div className="filters">
        <SearchBox label="Search memories" value={q} onChange={(q) => setFilters({ q })} />
        <Select
          label="How to search"
          value={by}
          options={[
            ['', 'All the words'],
            ['relevance', 'Best match'],
          ]}
          onChange={(by) => setFilters({ by })}
        />
        <Select
          label="Scope"
          value={scope}
          options={[
            ['', 'All scopes'],
            ...(scopes ?? []).map(({ scope, memories }) => [scope, `${scope} (${count(memories)})`] as const),
          ]}
          onChange={(scope) => setFilters({ scope })}
        />
        <Select
          label="Kind"
          value={kind}
          options={anyOr('All kinds', MemoryKind.options, words)}
          onChange={(kind) => setFilters({ kind })}
        />
        <Select
          label="Status"
          value={status}
          options={anyOr('In use', [...MemoryStatus.options, 'contested', 'all'], words)}
          onChange={(status) => setFilters({ status })}
        />
        <Select
          label="Source"
          value={source}
          options={[
            ['', 'Any source'],
            ...Object.entries(SOURCE_TYPES).map(([type, name]) => [type, `From ${name}`] as const),
          ]}
          onChange={(source) => setFilters({ source })}
        />
      </div>
      <div className="card">
        {status === 'forgotten' ? (
          <ForgottenList filter={{ scope, kind: filter.kind, text: q }} />
        ) : q && by ? (
          <Ranked query={q} filter={filter} />
        ) : (
          <Newest filter={{ ...filter, text: q }} />
        )}
      </div>
    </Page>
  );
}

const table = (rows: Memory[]): ReactNode => <Table rows={rows} keyOf={({ id }) => id} columns={COLUMNS} />;

function Newest({ filter }: { filter: Filter }): ReactNode {
  const list = useList('listMemories', filter, ({ memories }) => memories);
  const nothingYet = (
    <Empty title="No memory is in use yet">
      Lessons appear once reflection has read finished tasks. <code>lessonloop scan</code> and{' '}
      <code>lessonloop import</code> give a head start.
    </Empty>
  );
  return (
    <Listed list={list} empty={Object.values(filter).some(Boolean) ? NO_MATCH : nothingYet}>
      {table}
    </Listed>
  );
}

/** The search that agents use. It knows only the memories in use, and of the filters only the scope. */
function Ranked({ query, filter }: { query: string; filter: Filter }): ReactNode {
  const { scope, kind, status, contested, sourceType } = filter;
  const request = { query, scopes: scope ? [scope] : undefined, limit: MOST_RANKED, preview: true };
  const passes = (memory: Memory): boolean =>
    (!kind || memory.kind === kind) &&
    (!status || status === 'all' || memory.status === status) &&
    (!contested || memory.contested) &&
    (!sourceType || memory.sourceType === sourceType);
  return (
    <Loaded read={useRead('search', request, { keep: true })}>
      {({ results }) => (
        <>
          {results.some(passes) ? table(results.filter(passes)) : NO_MATCH}
          <p className="card-foot note">
            Best match gives up to {MOST_RANKED} memories in use, as an agent's search does. “All the words”
            finds any memory.
          </p>
        </>
      )}
    </Loaded>
  );
}
