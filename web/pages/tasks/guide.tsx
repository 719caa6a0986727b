import { type ReactNode, useState } from 'react';
import { isOpen } from '../../../domain/tasks/transition.js';
import { type Reply, useChange } from '../../server/queries.js';
import type { Version } from '../../ui/conflict.js';
import { Field, type Fields, TextArea } from '../../ui/controls.js';
import { Form } from '../../ui/form.js';
import { Text } from '../../ui/text.js';
import { toast } from '../../ui/toasts.js';

type Details = Pick<Reply<'getTask'>, 'task' | 'guidance'>;

function versionOf({ task, guidance }: Details): Version {
  const last = guidance.at(-1);
  if (!isOpen(task.status)) return { fields: {}, event: `This task is ${task.status} now.`, final: true };
  const event = last && `${last.author} sent guidance first: “${last.text}”`;
  return { fields: {}, event, goOn: 'Send mine too' };
}

/** Shown while the task waits for a person, and for as long as it holds a draft. */
export function Guide({ task, guidance }: Details): ReactNode {
  const [{ round, drafting }, setDraft] = useState({ round: 0, drafting: false });
  const clear = (): void => setDraft({ round: round + 1, drafting: false });
  const guiding = useChange(async (client, field: Fields) => {
    const more = field('extraAttempts');
    await client.giveGuidance({
      id: task.id,
      text: field('text'),
      extraAttempts: more ? Number(more) : undefined,
      ifGuidanceCount: guidance.length,
    });
    toast({ text: 'Guidance sent. The task is running again.' });
    clear();
  });
  const discard = (): void => {
    guiding.reset();
    clear();
  };
  const waits = task.status === 'needs-human';
  if (!waits && !drafting) return null;

  return (
    <div className="card padded stack attention">
      <div>
        <h2>{waits ? 'This task waits for you' : 'This task no longer waits'}</h2>
        <p className="muted">{waits && <Text>{task.stuckReason ?? 'It has used all its attempts.'}</Text>}</p>
      </div>
      <Form
        key={round}
        submit="Send guidance"
        change={guiding}
        now={drafting ? versionOf({ task, guidance }) : undefined}
        onSend={guiding.mutate}
        onCancel={drafting ? discard : undefined}
      >
        <Field label="Guidance">
          <TextArea
            name="text"
            rows={3}
            required
            placeholder="What should it try next?"
            onInput={() => setDraft({ round, drafting: true })}
          />
        </Field>
        <div className="row">
          <Field label="More attempts" hint="optional">
            <input name="extraAttempts" type="number" min={0} max={1000} />
          </Field>
        </div>
      </Form>
    </div>
  );
}
