import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Hunk } from '../../../domain/actions/edits.js';
import { changeInWords, type TaskEpisode } from '../../../domain/learning/episode.js';
import { costInWords, savingsInWords } from '../../../domain/learning/savings.js';
import { clip } from '../../../domain/text/clip.js';
import { useRead } from '../../server/queries.js';
import { Few } from '../../ui/few.js';
import { pageOf } from '../../ui/format.js';
import { Card, Facts } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { Text } from '../../ui/text.js';

const SHOWN_HUNKS = 3;
const SHOWN_CALL = 300;

/** What a lesson has saved, and the episodes that it was drawn from. */
export function Episodes({ id }: { id: string }): ReactNode {
  return (
    <Loaded read={useRead('listEpisodes', { id })}>
      {({ episodes, savings }) => (
        <>
          <Card title="What it has saved">
            <p className="padded">{savingsInWords(savings)}</p>
          </Card>
          {episodes.length > 0 && (
            <Card title="Episodes" note="The latest, and first those in which its fix worked">
              <Few of={episodes} none="" shown={3}>
                {(episode) => <EpisodeRow episode={episode} />}
              </Few>
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}

function EpisodeRow({ episode }: { episode: TaskEpisode }): ReactNode {
  const { taskId, call, excerpt, tried, changes, hunks, cure, cost } = episode;
  const edits = hunks.toSorted((a, b) => Number(b.located) - Number(a.located)).slice(0, SHOWN_HUNKS);
  const changed = [
    ...changes.map((change) => (
      <p key={change.kind + change.key}>
        <Text>{changeInWords(change)}</Text>
      </p>
    )),
    ...edits.map((hunk) => <Edit key={JSON.stringify(hunk)} hunk={hunk} />),
    ...(hunks.length > edits.length ? [<p key="more">And {hunks.length - edits.length} more.</p>] : []),
  ];
  return (
    <div className="grow episode">
      <p className="meta">
        <Link href={pageOf('tasks', taskId)}>{taskId}</Link>
        <span>Lost {costInWords(cost)}</span>
      </p>
      <Facts
        of={{
          Failed: (
            <>
              <pre>{clip(call, SHOWN_CALL)}</pre>
              <pre className="bad">{excerpt}</pre>
            </>
          ),
          'In vain': tried.length > 0 && <pre>{tried.join('\n')}</pre>,
          Changed: changed.length > 0 && changed,
          Passed: cure ? (
            <pre>{clip(cure, SHOWN_CALL)}</pre>
          ) : (
            <span className="muted">The same check was not seen to pass.</span>
          ),
        }}
      />
    </div>
  );
}

function Edit({ hunk: { path, removed, added } }: { hunk: Hunk }): ReactNode {
  const marked = (mark: string, lines: string[]): string => lines.map((line) => `${mark} ${line}`).join('\n');
  return (
    <div>
      <p>
        Edited <code>{path}</code>
      </p>
      {removed.length > 0 && <pre className="bad">{marked('-', removed)}</pre>}
      {added.length > 0 && <pre className="good">{marked('+', added)}</pre>}
    </div>
  );
}
