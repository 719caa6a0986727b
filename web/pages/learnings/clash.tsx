import type { ReactNode } from 'react';
import { z } from 'zod';
import { LessonloopError } from '../../../clients/typescript/error.js';
import type { Settlement } from '../../../domain/rules/rule.js';
import type { Change } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { percent } from '../../ui/format.js';
import { Problem } from '../../ui/states.js';
import { Unlike } from '../../ui/text.js';
import { RefineLink } from './refine.js';

const Clash = z.object({
  existingId: z.string(),
  existingText: z.string(),
  text: z.string(),
  step: z.string(),
  similarity: z.number(),
});

/** Why a rule was refused. A 409 shows the two rules side by side, and sends the change again as settled. */
export function Refused<Draft extends Settlement>({ change }: { change: Change<Draft> }): ReactNode {
  const { error, variables: draft, mutate, reset } = change;
  const refusal = error instanceof LessonloopError ? error : undefined;
  const clash = Clash.safeParse(refusal?.details).data;
  if (!clash || !draft) return <Problem error={error} />;

  const { existingId, existingText, text, step, similarity } = clash;
  const contradicts = refusal?.code === 'CONFLICTING_RULE';
  return (
    <Dialog
      wide
      title={contradicts ? 'This contradicts a rule' : 'A rule already says much the same'}
      onClose={reset}
    >
      <div className="stack">
        <p className="muted">
          Nothing was saved. The two are {percent(similarity)} alike, and the words that differ are marked.
        </p>
        <div className="sides">
          <section aria-label="Existing rule">
            <h3>In {step} now</h3>
            <p className="statement">
              <Unlike other={text}>{existingText}</Unlike>
            </p>
            <RefineLink rule={{ id: existingId, step }} words={text} onClick={reset} />
          </section>
          <section aria-label="New rule">
            <h3>New</h3>
            <p className="statement">
              <Unlike other={existingText}>{text}</Unlike>
            </p>
            <Button onClick={() => mutate({ ...draft, replaces: existingId })}>Replace it with this</Button>
          </section>
        </div>
        <div className="row end">
          <Button onClick={() => mutate({ ...draft, keepBoth: true })}>Keep both</Button>
          <Button look="primary" onClick={reset}>
            Go back
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
