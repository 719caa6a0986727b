import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead } from '../../server/queries.js';
import { pageOf, plural, words } from '../../ui/format.js';
import { Card, Page } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Badge, gistOf, Standing, Text, Time } from '../../ui/text.js';
import { GROWTH_NOTE, Growth } from '../measures/growth.js';
import { ImpactAtAGlance } from '../measures/impact.js';
import { Failures } from './failures.js';
import { Figures } from './figures.js';
import { FirstSteps } from './first-steps.js';

const SHOWN_ROWS = 5;

export function OverviewPage(): ReactNode {
  return (
    <Page title="Overview">
      <FirstSteps />
      <Figures />
      <div className="halves">
        <Card title="New memories" note={GROWTH_NOTE} action={<Link href="/health">Health</Link>}>
          <Loaded read={useRead('getOverview', {})}>
            {({ overview }) => <Growth of={overview.growth} />}
          </Loaded>
        </Card>
        <ImpactAtAGlance />
        <Waits />
        <Learned />
      </div>
      <Failures />
    </Page>
  );
}

interface Wait {
  href: string;
  text: string;
  badge: string;
  note: string;
  at: string;
}

/** Stuck tasks come first, since an agent stands still for each. Every kind gets a row, and a link to all of it. */
function Waits(): ReactNode {
  const tasks = useRead('listTasks', { status: 'needs-human', limit: SHOWN_ROWS });
  const contradictions = useRead('listContradictions', { limit: 1 });
  const queue = useRead('getQueue', { limit: SHOWN_ROWS });
  const waiting = useRead('getWaiting', {}).data?.waiting;
  const reads = [tasks, contradictions, queue];
  const room = Math.max(
    1,
    SHOWN_ROWS - (tasks.data?.tasks.length ?? 0) - (contradictions.data?.contradictions.length ?? 0),
  );
  const waits: Wait[] = [
    ...(tasks.data?.tasks ?? []).map(({ id, title, project, lastActivityAt: at }) => {
      return { href: pageOf('tasks', id), text: title, badge: 'needs-human', note: `Task in ${project}`, at };
    }),
    ...(contradictions.data?.contradictions ?? []).map(({ memories, createdAt: at }) => {
      const text = memories.map((memory) => `“${memory.text}”`).join(' or ');
      return {
        href: '/contradictions',
        text,
        badge: 'contested',
        note: `Contradiction in ${memories[0]?.scope}`,
        at,
      };
    }),
    ...(queue.data?.proposals ?? []).slice(0, room).map(({ id, text, step, createdAt: at }) => {
      return { href: pageOf('proposals', id), text, badge: 'pending', note: `Proposal for ${step}`, at };
    }),
  ];
  const read = {
    data: reads.every(({ data }) => data) ? waits : undefined,
    error: reads.find(({ error }) => error)?.error ?? null,
  };
  const lists = [
    { size: waiting?.tasks, href: '/tasks?status=needs-human', name: 'stuck task' },
    { size: waiting?.contradictions, href: '/contradictions', name: 'contradiction' },
    { size: waiting?.proposals, href: '/review', name: 'proposal' },
    { size: queue.data?.held, href: '/review?held=true', name: 'held proposal' },
  ].flatMap(({ size, href, name }) =>
    size
      ? [
          <Link key={href} href={href}>
            {plural(size, name)}
          </Link>,
        ]
      : [],
  );
  return (
    <Card title="Waits for a person">
      <Loaded read={read}>
        {(shown) => (
          <>
            {shown.length + lists.length === 0 && (
              <Empty title="Nothing waits for you">
                Proposals, contradictions and stuck tasks come here.
              </Empty>
            )}
            <ul className="rows">
              {shown.map(({ href, text, badge, note, at }) => (
                <Row key={href} href={href} text={text} note={note} at={at}>
                  <Badge>{badge}</Badge>
                </Row>
              ))}
            </ul>
            {lists.length > 0 && <p className="card-foot row">{lists}</p>}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Learned(): ReactNode {
  return (
    <Card title="Learned lately" action={<Link href="/memories">Memories</Link>}>
      <Loaded read={useRead('listMemories', {})}>
        {({ memories }) => {
          // A project's summary restates what is known, and is no news.
          const shown = memories.filter(({ kind }) => kind !== 'summary').slice(0, SHOWN_ROWS);
          if (shown.length === 0)
            return (
              <Empty title="Nothing yet">Lessons appear here once reflection has read finished tasks.</Empty>
            );
          return (
            <ul className="rows">
              {shown.map((memory) => (
                <Row
                  key={memory.id}
                  href={pageOf('memories', memory.id)}
                  text={gistOf(memory)}
                  note={`${words(memory.kind)} in ${memory.step ?? memory.scope}`}
                  at={memory.createdAt}
                >
                  <Standing of={memory} />
                </Row>
              ))}
            </ul>
          );
        }}
      </Loaded>
    </Card>
  );
}

function Row({ href, text, note, at, children }: Omit<Wait, 'badge'> & { children: ReactNode }): ReactNode {
  return (
    <li>
      <div className="grow">
        <Link className="row-link two-lines" href={href}>
          <Text>{text}</Text>
        </Link>
        <p className="meta">
          <span>{note}</span>
          <Time at={at} />
        </p>
      </div>
      {children}
    </li>
  );
}
