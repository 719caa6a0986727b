import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import type { Change } from '../server/queries.js';
import { Button, type Fields, submitted } from './controls.js';
import { Problem } from './states.js';

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Modal for as long as it is rendered. It starts in its first field, and gives the focus back. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    shown?.querySelector<HTMLElement>('textarea, input')?.focus();
    return () => shown?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={wide ? 'wide' : undefined}
      aria-labelledby={heading}
      onCancel={(event) => event.target === dialog.current && onClose()}
    >
      <div className="dialog-head">
        <h2 id={heading}>{title}</h2>
        <Button look="quiet" icon={X} label="Close" onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  submit: string;
  danger?: boolean;
  change: Change<Fields>;
}

/** Closes once its change has gone through. A refusal is shown in it, and what was typed stays. */
export function FormDialog({ submit, danger, change, children, ...dialog }: FormDialogProps): ReactNode {
  const send = (field: Fields): unknown =>
    change.isPending || change.mutateAsync(field).then(dialog.onClose, () => {});
  return (
    <Dialog {...dialog}>
      <form className="stack" onSubmit={submitted(send)}>
        {children}
        <Problem error={change.error} />
        <div className="row end">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" look={danger ? 'danger' : 'primary'} busy={change.isPending}>
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
