import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { SECOND } from '../../domain/time.js';
import { Button } from './controls.js';
import { useKeys } from './keys.js';

interface Toast {
  text: string;
  failed?: boolean;
  undo?(): unknown;
}

let show: (toast: Toast) => void = () => {};

/** Says how the last action went, in place of what the one before it said. */
export const toast = (next: Toast): void => show(next);

export function Toasts(): ReactNode {
  const [current, setCurrent] = useState<Toast>();
  useEffect(() => {
    show = setCurrent;
  }, []);
  useEffect(() => {
    const timer = setTimeout(
      () => setCurrent(undefined),
      (current?.undo || current?.failed ? 20 : 5) * SECOND,
    );
    return () => clearTimeout(timer);
  }, [current]);
  const undo = (): void => {
    current?.undo?.();
    setCurrent(undefined);
  };
  useKeys({ u: current?.undo && undo });

  return (
    <div className="toasts" role="status">
      {current && (
        <div className="toast">
          {current.failed ? <CircleAlert className="bad" /> : <CircleCheck className="good" />}
          <p className="grow">{current.text}</p>
          {current.undo && (
            <Button shortcut="u" onClick={undo}>
              Undo
            </Button>
          )}
          <Button look="quiet" icon={X} label="Dismiss" onClick={() => setCurrent(undefined)} />
        </div>
      )}
    </div>
  );
}
