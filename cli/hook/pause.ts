import { readHomeFile } from '../../adapters/home.js';
import { type Checkout, checkoutAt } from '../checkout/identity.js';

type Where = Pick<Checkout, 'root' | 'project'>;

/** Whether the person has paused recording, everywhere or here. */
export const isPaused = (home: string, where: Where): boolean =>
  readHomeFile(home, 'paused.json').everywhere === true || isOptedOut(home, where);

/** Whether `pause --here` was given in this repository, whatever project `LESSONLOOP_PROJECT` now names. */
export function isOptedOut(home: string, { root, project }: Where): boolean {
  const { projects = [] } = readHomeFile(home, 'paused.json');
  return projects.length > 0 && [project, checkoutAt(root, {}).project].some((id) => projects.includes(id));
}
