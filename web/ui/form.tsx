import { type ReactNode, useRef, useState } from 'react';
import { LessonloopError } from '../../clients/typescript/error.js';
import { mergeEdits, OVERLAP } from '../../domain/text/merge-edits.js';
import { Conflict, differing, type Version } from './conflict.js';
import { Button, type Fields, fieldsOf } from './controls.js';
import { Problem } from './states.js';

export interface FormProps {
  submit: string;
  danger?: boolean;
  change: { isPending: boolean; error: Error | null; reset(): void };
  /** What is being edited, as it is now. Pass what a live read gives, and the form sees to any conflict. */
  now?: Version;
  /** Called only once the person knows of `now`. Send its revision, so that the server refuses any other. */
  onSend(field: Fields): unknown;
  onCancel?(): void;
  /** Shows a refusal in place of the plain message. */
  refused?: ReactNode;
  children: ReactNode;
}

/** The server's refusals of a write that came second. The read that follows shows what came first. */
const CAME_SECOND = ['STALE_REVISION', 'ALREADY_DECIDED', 'TASK_ENDED'];

/** Every editor's form. When someone else acts first, it keeps the draft, shows their change and offers to go on. */
export function Form(props: FormProps): ReactNode {
  const { submit, danger, change, now, onSend, onCancel, refused, children } = props;
  const form = useRef<HTMLFormElement>(null);
  const [known, setKnown] = useState(now);
  if (now && !known) setKnown(now);
  const [typed, setTyped] = useState(false);
  const [overlaps, setOverlaps] = useState(false);
  const changed = known && now && (differing(known, now).length > 0 || now.event !== known.event);
  // While a write is under way, the change may be that write.
  const conflict = changed && !change.isPending;
  const cameSecond = change.error instanceof LessonloopError && CAME_SECOND.includes(change.error.code);

  const send = (): void => {
    if (!form.current?.reportValidity() || change.isPending) return;
    const field = fieldsOf(form.current);
    if (overlaps && Object.keys(now?.fields ?? {}).some((name) => field(name).includes(OVERLAP.open))) return;
    setKnown(now);
    setOverlaps(false);
    onSend(field);
  };
  const merge = (): void => {
    if (!form.current || !known || !now) return;
    setOverlaps(mergeInto(form.current, known, now));
    setKnown(now);
    change.reset();
  };

  return (
    <form
      ref={form}
      className="stack"
      data-draft={typed}
      onInput={() => setTyped(true)}
      onSubmit={(event) => {
        event.preventDefault();
        if (changed || now?.final) form.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
        else send();
      }}
    >
      {children}
      {conflict && <Conflict known={known} now={now} />}
      {overlaps && !conflict && (
        <p className="notice warn" role="alert">
          Where you both changed the same words, both wordings stand between {OVERLAP.open} and{' '}
          {OVERLAP.close}, yours first. Keep one, and remove the marks.
        </p>
      )}
      {!(conflict && cameSecond) && (refused ?? <Problem error={change.error} />)}
      <div className="row end">
        {onCancel && <Button onClick={onCancel}>{conflict ? 'Discard mine' : 'Cancel'}</Button>}
        {conflict && !now.goOn && !now.final && <Button onClick={merge}>Merge both</Button>}
        {conflict && !now.final && <Button onClick={send}>{now.goOn ?? 'Save mine instead'}</Button>}
        {!conflict && !now?.final && (
          <Button type="submit" look={danger ? 'danger' : 'primary'} busy={change.isPending}>
            {submit}
          </Button>
        )}
      </div>
    </form>
  );
}

/** Brings the other change into the draft, and says whether the two overlap. */
function mergeInto(form: HTMLFormElement, known: Version, now: Version): boolean {
  let overlaps = false;
  for (const name of differing(known, now)) {
    const control = form.elements.namedItem(name);
    if (!(control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) continue;
    const merged = mergeEdits(known.fields[name] ?? '', control.value, now.fields[name] ?? '');
    control.value = merged.text;
    control.focus();
    overlaps ||= merged.overlaps;
  }
  return overlaps;
}
