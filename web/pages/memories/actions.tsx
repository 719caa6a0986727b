import { Archive, BadgeCheck, Pencil, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Client } from '../../../clients/typescript/client.js';
import { LIVE_STATUSES, type Memory, STATEMENT_KINDS } from '../../../domain/memory/memory.js';
import { act, useChange } from '../../server/queries.js';
import { Button, Field, type Fields, TextArea } from '../../ui/controls.js';
import { FormDialog } from '../../ui/dialog.js';
import { listed, pageOf } from '../../ui/format.js';
import { toast } from '../../ui/toasts.js';
import { MakeRule } from './make-rule.js';

export function MemoryActions({ memory }: { memory: Memory }): ReactNode {
  const { id, status, step } = memory;
  // As it stood when the editor opened, so that a change made meanwhile is not overwritten.
  const [correcting, setCorrecting] = useState<Memory>();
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
          <Button icon={Pencil} onClick={() => setCorrecting(memory)}>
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
      {correcting && <Correct memory={correcting} onClose={() => setCorrecting(undefined)} />}
    </>
  );
}

function Correct({ memory, onClose }: { memory: Memory; onClose(): void }): ReactNode {
  const change = useChange(async (client, field: Fields) => {
    const changed = (name: 'paths' | 'tags'): string[] | undefined =>
      field(name) === memory[name].join(', ') ? undefined : listed(field(name));
    await client.correctMemory({
      id: memory.id,
      ifRevision: memory.revision,
      text: field('text'),
      paths: changed('paths'),
      tags: changed('tags'),
      reason: field('reason') || undefined,
    });
    toast({ text: 'Corrected.' });
  });
  return (
    <FormDialog title="Correct this memory" submit="Save" change={change} onClose={onClose}>
      <Field label="Text">
        <TextArea name="text" rows={6} required defaultValue={memory.text} />
      </Field>
      <div className="pair">
        <Field label="Only for paths" hint="optional">
          <input name="paths" defaultValue={memory.paths.join(', ')} />
        </Field>
        <Field label="Tags" hint="optional">
          <input name="tags" defaultValue={memory.tags.join(', ')} />
        </Field>
      </div>
      <Field label="Reason" hint="optional">
        <input name="reason" />
      </Field>
    </FormDialog>
  );
}
