import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ExpandedMemory, Source } from '../../../domain/memory/memory.js';
import { useRead } from '../../server/queries.js';
import { Few } from '../../ui/few.js';
import { memoriesIn, pageOf, plural, words } from '../../ui/format.js';
import { Card, Facts, Page } from '../../ui/page.js';
import { Loaded, Warning } from '../../ui/states.js';
import { Badge, Standing, Tags, Text, Time, Unlike } from '../../ui/text.js';
import { MemoryActions } from './actions.js';
import { Episodes } from './episodes.js';
import { ForgottenStatement } from './forgotten.js';
import { KeptWith } from './kept-with.js';
import { SOURCE_TYPES } from './source-types.js';

export function MemoryPage({ id }: { id: string }): ReactNode {
  const read = useRead('expandMemory', { id });
  const memory = read.data?.memory;
  return (
    <Page
      title={memory ? words(memory.kind) : 'Memory'}
      back={['/memories', 'Memories']}
      actions={memory && <MemoryActions memory={memory} />}
    >
      <Loaded read={read}>
        {({ memory }) => (
          <div className="with-aside">
            <div className="stack">
              <Statement memory={memory} />
              {memory.kind === 'insight' && memory.status !== 'forgotten' && <Episodes id={id} />}
              <History memory={memory} />
            </div>
            <div className="stack">
              <Details memory={memory} />
              <Card title="Sources" note={String(memory.sources.length)}>
                <Few of={memory.sources} none="None is recorded.">
                  {(source) => <SourceRow source={source} />}
                </Few>
              </Card>
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Statement({ memory }: { memory: ExpandedMemory }): ReactNode {
  const { kind, text, status, contested, howToVerify } = memory;
  if (status === 'forgotten') return <ForgottenStatement id={memory.id} />;
  return (
    <>
      {contested && (
        <Warning>
          Another memory says otherwise. <Link href="/contradictions">Settle the contradiction</Link>
        </Warning>
      )}
      <div className="card">
        {kind === 'procedure' ? (
          <pre className="padded">{text}</pre>
        ) : (
          <p className={text.includes('\n') ? 'padded' : 'padded headline'}>
            <Text>{text}</Text>
          </p>
        )}
        <p className="card-foot note">
          <strong>To verify:</strong> <Text>{howToVerify}</Text>
        </p>
      </div>
      <KeptWith of={memory} />
    </>
  );
}

function Details({ memory }: { memory: ExpandedMemory }): ReactNode {
  const tags = (list: string[]): ReactNode => list.length > 0 && <Tags of={list} />;
  return (
    <Card title="Details">
      <Facts
        of={{
          Status: <Standing of={memory} />,
          Scope: <Link href={memoriesIn(memory.scope)}>{memory.scope}</Link>,
          Step: memory.step && <Link href={pageOf('learnings', memory.step)}>{memory.step}</Link>,
          From: words(SOURCE_TYPES[memory.sourceType] ?? memory.sourceType),
          Owner: memory.owner,
          'Corrected by': memory.correctedBy,
          'Borne out by': memory.taskCount > 0 && plural(memory.taskCount, 'task'),
          Key: memory.key,
          Project: memory.project,
          Domain: memory.domain,
          Tags: tags(memory.tags),
          Paths: tags(memory.paths),
          Operations: tags(memory.operations),
          Stages: tags(memory.stages),
          Triggers: tags(memory.triggers),
          Cites: tags(memory.citations.map(({ ref }) => ref)),
          Learned: <Time at={memory.createdAt} />,
          Id: <code>{memory.id}</code>,
        }}
      />
    </Card>
  );
}

function SourceRow({ source: { type, id } }: { source: Source }): ReactNode {
  const linked = type === 'task' || type === 'proposal';
  return (
    <>
      <span className="muted whole">{words(type)}</span>
      <span className="grow">{linked ? <Link href={pageOf(`${type}s`, id)}>{id}</Link> : id}</span>
    </>
  );
}

function History({ memory: { revisions, results, deliveries } }: { memory: ExpandedMemory }): ReactNode {
  const textBefore = (number: number): string | undefined =>
    revisions.find((revision) => revision.number === number - 1)?.text;
  const reworded = revisions.some(({ text }) => text !== revisions[0]?.text);
  return (
    <>
      <Card title="Revisions">
        <Few of={revisions.toReversed()} none="None is recorded.">
          {({ number, actor, reason, text, status, createdAt }) => (
            <>
              <div className="grow stack tight">
                <p>
                  <Text>{reason}</Text>
                </p>
                {reworded && text !== textBefore(number) && (
                  <blockquote>
                    <Unlike other={textBefore(number) ?? text}>{text}</Unlike>
                  </blockquote>
                )}
                <p className="meta">
                  <span>Revision {number}</span>
                  <span>{actor}</span>
                  <Time at={createdAt} />
                </p>
              </div>
              <Badge>{status}</Badge>
            </>
          )}
        </Few>
      </Card>
      <Card title="Results" note="What came of applying it">
        <Few of={results.toReversed()} none="No task has reported a result.">
          {({ taskId, result, createdAt }) => (
            <>
              <Link className="grow" href={pageOf('tasks', taskId)}>
                {taskId}
              </Link>
              <Badge>{result}</Badge>
              <span className="note">
                <Time at={createdAt} />
              </span>
            </>
          )}
        </Few>
      </Card>
      <Card title="Deliveries" note="When it was given, and why">
        <Few of={deliveries.toReversed()} none="No task has been given it.">
          {({ taskId, channel, why, createdAt }) => (
            <div className="grow">
              <Text>{why}</Text>
              <p className="meta">
                {taskId && <Link href={pageOf('tasks', taskId)}>{taskId}</Link>}
                <span>{words(channel)}</span>
                <Time at={createdAt} />
              </p>
            </div>
          )}
        </Few>
      </Card>
    </>
  );
}
