import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Forgotten } from '../../../domain/memory/memory.js';
import { act, type Input, useList, useRead } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';
import { pageOf, words } from '../../ui/format.js';
import { Empty, Listed, Loaded, Warning } from '../../ui/states.js';
import { gistOf, Text, Time } from '../../ui/text.js';

function Meta({
  of: { scope, kind, forgottenBy, forgottenAt, restorableUntil },
}: {
  of: Forgotten;
}): ReactNode {
  return (
    <p className="meta">
      <span>{scope}</span>
      <span>{words(kind)}</span>
      <span>
        Forgotten by {forgottenBy} <Time at={forgottenAt} />
      </span>
      <span>
        Erased <Time at={restorableUntil} />
      </span>
    </p>
  );
}

/** What can still be restored, with the words that tell one from another. */
export function ForgottenList({ filter }: { filter: Input<'listForgotten'> }): ReactNode {
  const list = useList('listForgotten', filter, ({ forgotten }) => forgotten);
  const empty = (
    <Empty title={Object.values(filter).some(Boolean) ? 'No forgotten memory matches' : 'Nothing to restore'}>
      What is forgotten is listed here for 7 days.
    </Empty>
  );
  return (
    <Listed list={list} empty={empty}>
      {(memories) => (
        <ul className="rows" aria-label="Forgotten memories">
          {memories.map(({ id, ...memory }) => (
            <li key={id}>
              <div className="grow">
                <Link className="plain two-lines" href={pageOf('memories', id)}>
                  <Text>{gistOf(memory)}</Text>
                </Link>
                <Meta of={{ id, ...memory }} />
              </div>
              <Button icon={Undo2} onClick={() => act('Restored.', (client) => client.restoreMemory({ id }))}>
                Restore
              </Button>
            </li>
          ))}
        </ul>
      )}
    </Listed>
  );
}

export function ForgottenStatement({ id }: { id: string }): ReactNode {
  return (
    <Loaded read={useRead('listForgotten', { memoryId: id })}>
      {({ forgotten: [memory] }) => (
        <>
          <Warning>
            This memory is forgotten, and no agent gets it.{' '}
            {memory ? 'Until its text is erased, only those who may restore it see it.' : 'Its text is gone.'}
          </Warning>
          {memory && (
            <div className="card padded stack tight">
              <p className="statement">
                <Text>{gistOf(memory)}</Text>
              </p>
              <Meta of={memory} />
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
