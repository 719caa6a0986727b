import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Contradiction } from '../../../domain/contract/memory.js';
import { type Memory, shareKey } from '../../../domain/memory/memory.js';
import { covers } from '../../../domain/rules/similarity.js';
import { act, useList } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';
import { pageOf, plural } from '../../ui/format.js';
import { Page } from '../../ui/page.js';
import { Empty, Listed, Warning } from '../../ui/states.js';
import { Badge, Limits, Time, Unlike } from '../../ui/text.js';
import { SOURCE_TYPES } from '../memories/source-types.js';

export function ContradictionsPage(): ReactNode {
  const list = useList('listContradictions', {}, ({ contradictions }) => contradictions);
  const empty = (
    <div className="card">
      <Empty title="No memories contradict each other">When two do, both wait here for your word.</Empty>
    </div>
  );
  return (
    <Page
      title="Contradictions"
      lead="Memories that disagree. Agents see them marked as contested until you settle which holds."
    >
      <Listed list={list} empty={empty}>
        {(all) => all.map((contradiction) => <Pair key={contradiction.id} contradiction={contradiction} />)}
      </Listed>
    </Page>
  );
}

function Pair({ contradiction: { id, memories, createdAt } }: { contradiction: Contradiction }): ReactNode {
  const [earlier, later] = memories;
  if (!earlier || !later) return null;
  const settle = (keep: string, done: string) => (): Promise<void> =>
    act(`Settled. ${done}`, (client) => client.settleContradiction({ id, keep }));
  const kept = 'The other memory is superseded.';
  return (
    <article className="card padded stack">
      <p className="meta">
        <strong>{earlier.scope}</strong>
        {earlier.key && <code>{earlier.key}</code>}
        <Time at={createdAt} />
      </p>
      <div className="sides">
        <Side name="Earlier" memory={earlier} other={later} keep={settle(earlier.id, kept)} />
        <Side name="Later" memory={later} other={earlier} keep={settle(later.id, kept)} />
      </div>
      <div className="row end">
        {shareKey(earlier, later) ? (
          <span className="note">A key has one value.</span>
        ) : (
          <Button look="quiet" onClick={settle('both', 'Both memories stay.')}>
            Both hold
          </Button>
        )}
        <Button look="quiet" onClick={settle('neither', 'Both memories are superseded.')}>
          Neither holds
        </Button>
      </div>
    </article>
  );
}

interface SideProps {
  name: string;
  memory: Memory;
  other: Memory;
  keep(): unknown;
}

function Side({ name, memory, other, keep }: SideProps): ReactNode {
  return (
    <section>
      <h2>{name}</h2>
      <p className="statement">
        <Unlike other={other.text}>{memory.text}</Unlike>
      </p>
      <p className="meta">
        <Badge>{memory.status}</Badge>
        {memory.scope !== other.scope && <span>{memory.scope}</span>}
        <span>From {SOURCE_TYPES[memory.sourceType]}</span>
        {memory.taskCount > 0 && <span>{plural(memory.taskCount, 'task')}</span>}
        <Time at={memory.createdAt} />
        <Link href={pageOf('memories', memory.id)}>Sources</Link>
      </p>
      <Limits of={memory} />
      {!covers(memory, other) && (
        <Warning>Keeping only this takes the other from places that this does not reach.</Warning>
      )}
      <Button onClick={keep}>Keep the {name.toLowerCase()} one</Button>
    </section>
  );
}
