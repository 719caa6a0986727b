import { type Checkout, mainCheckoutOf } from '../checkout/identity.js';
import { readHomeFile } from '../home.js';

type Where = Pick<Checkout, 'root' | 'project'>;

/** Whether the person has paused recording, everywhere or here. */
export const isPaused = (home: string, where: Where): boolean =>
  readHomeFile(home, 'paused.json').everywhere === true || isOptedOut(home, where);

/** Whether `pause --here` was given in this repository. */
export function isOptedOut(home: string, { root, project }: Where): boolean {
  const { projects = [], checkouts } = readHomeFile(home, 'paused.json');
  return projects.includes(project) || (checkouts !== undefined && mainCheckoutOf(root) in checkouts);
}
