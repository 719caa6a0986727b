import { type ReactNode, useState } from 'react';
import { type ExpandedMemory, LIVE_STATUSES } from '../../../domain/memory/memory.js';
import { useChange } from '../../server/queries.js';
import { lastEditor, type Version } from '../../ui/conflict.js';
import { Field, type Fields, TextArea } from '../../ui/controls.js';
import { FormDialog } from '../../ui/dialog.js';
import { listed } from '../../ui/format.js';
import { toast } from '../../ui/toasts.js';

function versionOf(memory: ExpandedMemory): Version {
  const { text, paths, tags, status } = memory;
  const by = lastEditor(memory);
  if (status === 'forgotten') return { fields: {}, event: `${by} had this memory forgotten.`, final: true };
  const fields = { text, paths: paths.join(', '), tags: tags.join(', ') };
  if (LIVE_STATUSES.includes(status)) return { fields, by };
  return { fields, event: `This memory is ${status} now, by ${by}.`, goOn: 'Restore it with mine' };
}

export function Correct({ memory, onClose }: { memory: ExpandedMemory; onClose(): void }): ReactNode {
  const { id, status } = memory;
  const now = versionOf(memory);
  const [opened] = useState(now.fields);
  const change = useChange(async (client, field: Fields) => {
    const changed = (name: 'paths' | 'tags'): string[] | undefined =>
      field(name) === now.fields[name] ? undefined : listed(field(name));
    const { revision } = LIVE_STATUSES.includes(status)
      ? memory
      : (await client.restoreMemory({ id })).memory;
    await client.correctMemory({
      id,
      ifRevision: revision,
      text: field('text'),
      paths: changed('paths'),
      tags: changed('tags'),
      reason: field('reason') || undefined,
    });
    toast({ text: 'Corrected.' });
  });
  return (
    <FormDialog title="Correct this memory" submit="Save" change={change} now={now} onClose={onClose}>
      <Field label="Text">
        <TextArea name="text" rows={6} required defaultValue={opened.text} />
      </Field>
      <div className="pair">
        <Field label="Only for paths" hint="optional">
          <input name="paths" defaultValue={opened.paths} />
        </Field>
        <Field label="Tags" hint="optional">
          <input name="tags" defaultValue={opened.tags} />
        </Field>
      </div>
      <Field label="Reason" hint="optional">
        <input name="reason" />
      </Field>
    </FormDialog>
  );
}
