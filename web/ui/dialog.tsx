import { X } from 'lucide-react';
import {
  type ReactNode,
  type SyntheticEvent,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Change } from '../server/queries.js';
import { hasDraft } from '../server/user-input.js';
import { Button, type Fields } from './controls.js';
import { Form, type FormProps } from './form.js';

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
  // Escape is soon pressed by mistake. After a few in a row, the browser closes the dialog regardless.
  const cancel = (event: SyntheticEvent<HTMLDialogElement>): void => {
    if (event.target !== event.currentTarget) return;
    if (event.cancelable && hasDraft(event.currentTarget) && !confirm('Discard what you have typed?'))
      event.preventDefault();
    else onClose();
  };
  return (
    <dialog ref={dialog} className={wide ? 'wide' : undefined} aria-labelledby={heading} onCancel={cancel}>
      <div className="dialog-head">
        <h2 id={heading}>{title}</h2>
        <Button look="quiet" icon={X} label="Close" onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

interface FormDialogProps extends DialogProps, Pick<FormProps, 'submit' | 'danger' | 'now'> {
  change: Change<Fields>;
}

/** Closes once its change has gone through. A refusal is shown in it, and what was typed stays. */
export function FormDialog({ title, wide, onClose, ...form }: FormDialogProps): ReactNode {
  const send = (field: Fields): unknown => form.change.mutateAsync(field).then(onClose, () => {});
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <Form {...form} onSend={send} onCancel={onClose} />
    </Dialog>
  );
}

type Editor = (close: () => void) => ReactNode;

let show: (shown: { editor: Editor }) => void = () => {};

/** Opens a dialog that outlives its opener, which a colleague's change may take off the page. It reads for itself. */
export const openEditor = (editor: Editor): void => show({ editor });

export function OpenEditor(): ReactNode {
  const [shown, setShown] = useState<{ editor: Editor }>();
  useEffect(() => {
    show = setShown;
  }, []);
  return shown?.editor(() => setShown(undefined));
}
