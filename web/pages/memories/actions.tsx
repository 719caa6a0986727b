import { Archive, BadgeCheck, Pencil, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Client } from '../../../clients/typescript/client.js';
import { type ExpandedMemory, LIVE_STATUSES, STATEMENT_KINDS } from '../../../domain/memory/memory.js';
import { act } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';
import { pageOf } from '../../ui/format.js';
import { Correct } from './correct.js';
import { MakeRule } from './make-rule.js';

export function MemoryActions({ memory }: { memory: ExpandedMemory }): ReactNode {
  const { id, status, step } = memory;
  const [correcting, setCorrecting] = useState(false);
  const restore = (client: Client): Promise<unknown> => client.restoreMemory({ id });
  const live = LIVE_STATUSES.includes(status);
  return (
    <>
      {step && status !== 'forgotten' && (
        <Link className="button" href={pageOf('learnings', step)}>
          Manage in its step
        </Link>
      )}
      {!live && (!step || status === 'forgotten') && (
        <Button icon={Undo2} onClick={() => act('Restored.', restore)}>
          Restore
        </Button>
      )}
      {status === 'trial' && (
        <Button
          icon={BadgeCheck}
          onClick={() => act('Verified. It is now proven.', (client) => client.verifyMemory({ id }))}
        >
          Verify
        </Button>
      )}
      {live && STATEMENT_KINDS.includes(memory.kind) && <MakeRule memory={memory} />}
      {live && !step && (
        <>
          <Button icon={Pencil} onClick={() => setCorrecting(true)}>
            Correct
          </Button>
          <Button
            icon={Archive}
            onClick={() => act('Archived.', (client) => client.archiveMemory({ id }), restore)}
          >
            Archive
          </Button>
        </>
      )}
      {status !== 'forgotten' && (
        <Button
          look="danger"
          icon={Trash2}
          onClick={() =>
            act('Forgotten. It can be restored for 7 days.', (client) => client.forgetMemory({ id }), restore)
          }
        >
          Forget
        </Button>
      )}
      {correcting && <Correct memory={memory} onClose={() => setCorrecting(false)} />}
    </>
  );
}
