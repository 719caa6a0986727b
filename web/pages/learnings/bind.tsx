import { type ReactNode, useState } from 'react';
import type { Pair } from '../../../domain/rules/clash.js';
import type { Step } from '../../../domain/rules/step.js';
import { byFrequency } from '../../../domain/tally.js';
import { act, useChange, useRead } from '../../server/queries.js';
import { Button, Field, type Fields } from '../../ui/controls.js';
import { Dialog, FormDialog, openEditor } from '../../ui/dialog.js';
import { listed, plural } from '../../ui/format.js';
import { Warning } from '../../ui/states.js';
import { toast } from '../../ui/toasts.js';
import { Neighbours } from './clash.js';

export function BindDialog({ step, onClose }: { step: Step; onClose(): void }): ReactNode {
  const tasks = useRead('listTasks', { limit: 100 }).data?.tasks ?? [];
  const seen = byFrequency(tasks.map(({ agentType }) => agentType));
  const agentTypes = step.agentTypes.join(', ');
  const [opened] = useState(agentTypes);
  const binding = useChange(async (client, field: Fields) => {
    const { clashes, step: bound } = await client.bindStep({
      step: step.name,
      agentTypes: listed(field('agentTypes')),
      ifAgentTypes: step.agentTypes,
    });
    if (clashes.length === 0) toast({ text: `Saved who gets ${step.name}.` });
    else
      openEditor((close) => <BroughtTogether pairs={clashes} before={step} after={bound} onClose={close} />);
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

interface BroughtTogetherProps {
  pairs: Pair[];
  before: Step;
  after: Step;
  onClose(): void;
}

function BroughtTogether({ pairs, before, after, onClose }: BroughtTogetherProps): ReactNode {
  const undo = (): Promise<void> =>
    act('Undone.', (client) =>
      client.bindStep({ step: before.name, agentTypes: before.agentTypes, ifAgentTypes: after.agentTypes }),
    ).then(onClose);
  return (
    <Dialog wide title="A task can now get rules that clash" onClose={onClose}>
      <div className="stack">
        <p className="muted">The agent types are saved. Undo that, or edit one rule of each pair.</p>
        {pairs.map(({ rule, other }) => (
          <Neighbours key={rule.id + other.id} rule={other} own={rule} ownName={`Rule of ${rule.step}`} />
        ))}
        <div className="row end">
          <Button onClick={onClose}>Keep the agent types</Button>
          <Button look="primary" onClick={undo}>
            Undo
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

/** Says that a step's rules reach no agent type, until a reviewer binds one or says that this is meant. */
export function Unbound({ step }: { step: Step }): ReactNode {
  const [open, setOpen] = useState(false);
  const { name, ruleCount } = step;
  const leave = (): Promise<void> =>
    act(`Only tasks that name ${name} get it.`, (client) =>
      client.bindStep({ step: name, agentTypes: [], ifAgentTypes: [] }),
    );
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
