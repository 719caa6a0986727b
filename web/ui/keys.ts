import { useEffect } from 'react';

/** Single-key shortcuts. They rest while someone types or a dialog is open, and a held key counts once. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      if (!action || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector('dialog[open], :is(input:not([type=checkbox]), textarea, select):focus'))
        return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}
