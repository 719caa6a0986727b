import { type ReactNode, useState } from 'react';
import type { Step } from '../../../domain/rules/step.js';
import { byFrequency } from '../../../domain/tally.js';
import { act, useChange, useRead } from '../../server/queries.js';
import { Button, Field, type Fields } from '../../ui/controls.js';
import { FormDialog } from '../../ui/dialog.js';
import { listed, plural } from '../../ui/format.js';
import { Warning } from '../../ui/states.js';
import { toast } from '../../ui/toasts.js';

export function BindDialog({ step, onClose }: { step: Step; onClose(): void }): ReactNode {
  const tasks = useRead('listTasks', { limit: 100 }).data?.tasks ?? [];
  const seen = byFrequency(tasks.map(({ agentType }) => agentType));
  const agentTypes = step.agentTypes.join(', ');
  const [opened] = useState(agentTypes);
  const binding = useChange(async (client, field: Fields) => {
    await client.bindStep({ step: step.name, agentTypes: listed(field('agentTypes')) });
    toast({ text: `Saved who gets ${step.name}.` });
  });
  return (
    <FormDialog
      title={`Who gets ${step.name}`}
      submit="Save"
      change={binding}
      now={{ fields: { agentTypes } }}
      onClose={onClose}
    >
      <Field label="Agent types" hint="separated by commas">
        <input name="agentTypes" defaultValue={opened} placeholder="coding, support" />
      </Field>
      {seen.length > 0 && <p className="muted">Those of the latest tasks are: {seen.join(', ')}.</p>}
    </FormDialog>
  );
}

/** Says that a step's rules reach no agent type, until a reviewer binds one or says that this is meant. */
export function Unbound({ step }: { step: Step }): ReactNode {
  const [open, setOpen] = useState(false);
  const { name, ruleCount } = step;
  const leave = (): Promise<void> =>
    act(`Only tasks that name ${name} get it.`, (client) => client.bindStep({ step: name, agentTypes: [] }));
  return (
    <>
      {step.unbound && (
        <Warning>
          No agent type gets the step <strong>{name}</strong>, so only tasks that name it get its{' '}
          {plural(ruleCount, 'rule')}.
          <span className="row offers">
            <Button onClick={() => setOpen(true)}>Bind an agent type</Button>
            <Button onClick={leave}>Leave it so</Button>
          </span>
        </Warning>
      )}
      {open && <BindDialog step={step} onClose={() => setOpen(false)} />}
    </>
  );
}
