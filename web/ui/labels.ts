import { LessonloopError } from '../../clients/typescript/error.js';
import { messageOf } from '../../domain/errors.js';
import { isSignedOut } from '../server/session.js';
import { hasDraft } from '../server/user-input.js';
import { words } from './format.js';

/** What the page calls a field of the API: the label of the control that has its name, or of a dialog's only one. */
export function labelOf(field: string): string {
  const name = field.replace(/[.[].*/, '');
  const dialog = [...document.querySelectorAll('dialog[open]')].at(-1);
  const controls = [...(dialog ?? document).querySelectorAll('form [name]')];
  const only = dialog && controls.length === 1 ? controls[0] : undefined;
  const control = controls.find((one) => one.getAttribute('name') === name) ?? only;
  return control?.closest('label')?.dataset.label ?? control?.ariaLabel ?? words(name);
}

export const SIGNED_OUT = 'Your session has ended. Sign in again in another tab, and then go on here.';

/** An error's message for a person. The server starts each complaint about bad input with its field's name. */
export function explain(error: unknown): string {
  if (isSignedOut(error) && hasDraft()) return SIGNED_OUT;
  if (!(error instanceof LessonloopError) || error.code !== 'INVALID') return messageOf(error);
  return error.message.replace(/(?<=^|; )[a-z][\w.[\]]*(?=: )/g, labelOf);
}
