import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead } from '../../server/queries.js';
import { pageOf, words } from '../../ui/format.js';
import { Card, Page } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Badge, gistOf, Standing, Text, Time } from '../../ui/text.js';
import { Growth } from '../measures/growth.js';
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
        <Card title="New memories" note="By week and agent type" action={<Link href="/health">Health</Link>}>
          <Loaded read={useRead('getMemoryHealth', {})}>
            {({ memoryHealth }) => <Growth of={memoryHealth.growth} />}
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

/** Stuck tasks come first, since an agent stands still for each. Every kind gets a row. */
function Waits(): ReactNode {
  const tasks = useRead('listTasks', { status: 'needs-human', limit: 2 });
  const contradictions = useRead('listContradictions', { limit: 1 });
  const queue = useRead('getQueue', { limit: SHOWN_ROWS });
  const reads = [tasks, contradictions, queue];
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
    ...(queue.data?.proposals ?? []).map(({ id, text, step, createdAt: at }) => {
      return { href: pageOf('proposals', id), text, badge: 'pending', note: `Proposal for ${step}`, at };
    }),
  ];
  const read = {
    data: reads.every(({ data }) => data) ? waits.slice(0, SHOWN_ROWS) : undefined,
    error: reads.find(({ error }) => error)?.error ?? null,
  };
  return (
    <Card title="Waits for a person" action={<Link href="/review">Review queue</Link>}>
      <Loaded read={read}>
        {(shown) => (
          <>
            {shown.length === 0 && (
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
          if (shown.length === 0) return <Empty title="Nothing yet">Lessons appear here as tasks end.</Empty>;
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
