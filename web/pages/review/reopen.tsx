import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Client } from '../../../clients/typescript/client.js';
import type { Proposal } from '../../../domain/rules/proposal.js';
import { act } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';

/** Reopens all that it can, and then fails with the reasons for the rest. */
async function reopen(client: Client, ids: string[]): Promise<void> {
  const { results } = await client.reopenMany({ ids });
  const reasons = results.flatMap((result) => ('error' in result ? result.error.message : []));
  const done = ids.length - reasons.length;
  if (reasons.length > 0)
    throw new Error([...(done > 0 ? [`Reopened ${done} of ${ids.length}.`] : []), ...reasons].join(' '));
}

export const undoDecisions = (ids: string[]): Promise<void> =>
  act(`Undone. ${ids.length === 1 ? 'It is' : 'They are'} back in the queue.`, (client) =>
    reopen(client, ids),
  );

export function Reopen({ proposal: { id, status, text } }: { proposal: Proposal }): ReactNode {
  if (text === '') return null;
  return (
    <Button icon={Undo2} onClick={() => undoDecisions([id])}>
      {status === 'approved' ? 'Undo' : 'Reopen'}
    </Button>
  );
}
