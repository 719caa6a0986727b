import { Fragment, type ReactNode } from 'react';
import type { Reply } from '../../server/queries.js';
import { plural } from '../../ui/format.js';
import { Card, Facts } from '../../ui/page.js';
import { Badge, Text, Time } from '../../ui/text.js';

/** What was asked, tried and said, in order. */
export function Journal({ task, attempts, guidance, feedback }: Reply<'getTask'>): ReactNode {
  const guidanceAfter = (number: number): ReactNode =>
    guidance
      .filter(({ afterAttempt }) => afterAttempt === number)
      .map(({ id, author, text, createdAt }) => (
        <Remark key={id} name={`Guidance from ${author}`} at={createdAt} text={text} />
      ));
  const prose = (text: string): ReactNode => text && <Text>{text}</Text>;
  return (
    <Card title="Journal" note={plural(attempts.length, 'attempt')}>
      <ol className="timeline">
        <Remark name="Started" at={task.startedAt} text={task.description} />
        {guidanceAfter(0)}
        {attempts.map(({ number, tried, result, lesson, passed, createdAt }) => (
          <Fragment key={number}>
            <li data-passed={passed}>
              <p className="meta">
                <strong>Attempt {number}</strong>
                <Time at={createdAt} />
                <Badge>{passed ? 'passed' : 'failed'}</Badge>
              </p>
              <Facts of={{ Tried: prose(tried), Result: prose(result), Lesson: prose(lesson) }} />
            </li>
            {guidanceAfter(number)}
          </Fragment>
        ))}
        {task.endedAt && <Remark name="Ended" at={task.endedAt} text={task.summary} />}
        {feedback.map(({ id, author, byPerson, verdict, text, createdAt }) => (
          <Remark
            key={id}
            name={byPerson ? `Feedback from ${author}` : 'Feedback that an agent passed on'}
            at={createdAt}
            text={`${verdict}: ${text}`}
          />
        ))}
      </ol>
    </Card>
  );
}

function Remark({ name, at, text }: { name: string; at: string; text: string | null }): ReactNode {
  return (
    <li>
      <p className="meta">
        <strong>{name}</strong>
        <Time at={at} />
      </p>
      {text && (
        <p>
          <Text>{text}</Text>
        </p>
      )}
    </li>
  );
}
