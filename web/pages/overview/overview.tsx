import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Waiting } from '../../../domain/contract/dashboard.js';
import { LIVE, useRead } from '../../server/queries.js';
import { count, NOTHING, pageOf, percent, plural, sum, words } from '../../ui/format.js';
import { Card, Page, Stat } from '../../ui/page.js';
import { Empty, Loaded, Warning } from '../../ui/states.js';
import { Badge, gistOf, Standing, Text, Time } from '../../ui/text.js';
import { Growth } from '../measures/growth.js';
import { ImpactAtAGlance } from '../measures/impact.js';
import { useProblems } from '../measures/system.js';
import { Failures } from './failures.js';
import { FirstSteps } from './first-steps.js';

const SHOWN_ROWS = 5;

export function OverviewPage(): ReactNode {
  const waiting = useRead('getWaiting', {}, LIVE).data?.waiting;
  return (
    <Page title="Overview">
      <FirstSteps />
      <Figures waiting={waiting} />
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

function Figures({ waiting }: { waiting: Waiting | undefined }): ReactNode {
  const health = useRead('getHealth', {}).data?.health;
  const hitRate = useRead('getMemoryHealth', {}).data?.memoryHealth.hitRate;
  const { trial = 0, proven = 0, enforced = 0 } = health?.memories ?? {};
  const known = (read: unknown, value: number): string => (read ? count(value) : NOTHING);
  const problems = useProblems().length;
  return (
    <>
      {problems > 0 && (
        <Warning>
          {plural(problems, 'problem needs', 'problems need')} an operator.{' '}
          <Link href="/health">See what, and why</Link>
        </Warning>
      )}
      <div className="card stats">
        <Stat
          label="Memories in use"
          value={known(health, trial + proven + enforced)}
          note={`${known(health, proven + enforced)} proven, ${known(health, trial)} on trial`}
        />
        <Stat
          label="Tasks"
          value={known(health, sum(Object.values(health?.tasks ?? {})))}
          note={`${known(health, health?.tasks.running ?? 0)} running now`}
        />
        <Stat
          label="Hit rate"
          value={percent(hitRate?.rate ?? null)}
          note={
            hitRate?.returned
              ? `${count(hitRate.used)} of ${plural(hitRate.returned, 'lesson')} given were used`
              : 'No lesson given lately'
          }
        />
        <Stat
          label="Waits for a person"
          value={known(waiting, sum(Object.values(waiting ?? {})))}
          note={`${count(waiting?.proposals ?? 0)} to review, ${count(waiting?.contradictions ?? 0)} to settle, ${count(waiting?.tasks ?? 0)} stuck`}
        />
      </div>
    </>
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
  const tasks = useRead('listTasks', { status: 'needs-human', limit: 2 }, LIVE);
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
    refetch: () => reads.map(({ refetch }) => refetch()),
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
        <Link className="row-link one-line" href={href}>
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
