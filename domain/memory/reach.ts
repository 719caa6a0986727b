import { unique } from '../tally.js';
import type { Memory } from './memory.js';

/** Where a memory applies. An empty list is no limit. */
export type Limits = Pick<Memory, 'paths' | 'operations' | 'stages'>;

const FACETS = ['paths', 'operations', 'stages'] as const;

/** Whether `wide` applies wherever `narrow` does. */
export function covers(wide: Limits, narrow: Limits): boolean {
  return FACETS.every(
    (facet) =>
      wide[facet].length === 0 ||
      (narrow[facet].length > 0 && narrow[facet].every((limit) => wide[facet].includes(limit))),
  );
}

/** Whether both can apply to one task. "Use tabs" in `api/**` does not contradict "use spaces" in `web/**`. */
export function overlaps(a: Limits, b: Limits): boolean {
  const root = (limit: string): string => limit.replace(/[*?{[].*/s, '');
  const meet = (x: string, y: string): boolean => root(x).startsWith(root(y)) || root(y).startsWith(root(x));
  return FACETS.every(
    (facet) =>
      a[facet].length === 0 ||
      b[facet].length === 0 ||
      a[facet].some((x) => b[facet].some((y) => meet(x, y))),
  );
}

/** The limits that apply exactly where either does, if there are such. */
export function joined(a: Limits, b: Limits): Limits | undefined {
  const pick = ({ paths, operations, stages }: Limits): Limits => ({ paths, operations, stages });
  if (covers(a, b)) return pick(a);
  if (covers(b, a)) return pick(b);
  const [facet, another] = FACETS.filter((name) => a[name].toSorted().join() !== b[name].toSorted().join());
  return facet && !another ? { ...pick(a), [facet]: unique([...a[facet], ...b[facet]]) } : undefined;
}

/** Tasks that must lie inside a folder, and as many outside it, before a lesson is taken to be about that folder. */
const NARROWING_TASKS = 3;

/**
 * The paths to limit a lesson to, from the paths of the tasks that bear it out and of the project's other tasks.
 * None, unless all the first lie in one folder and enough of the others worked elsewhere without meeting it.
 */
export function pathsOfEvidence(bearing: string[][], others: string[][]): string[] {
  if (bearing.length < NARROWING_TASKS || bearing.some((paths) => paths.length === 0)) return [];
  const [first = [], ...rest] = bearing.flat().map((path) => path.split('/').slice(0, -1));
  const parting = first.findIndex(
    (part, i) => /[*?{[\]!()]|^\.{0,2}$/.test(part) || rest.some((parts) => parts[i] !== part),
  );
  const shared = parting < 0 ? first : first.slice(0, parting);
  // The widest folder that explains the evidence, since a narrower one may be chance.
  for (let depth = 1; depth <= shared.length; depth++) {
    const folder = `${shared.slice(0, depth).join('/')}/`;
    const elsewhere = others.filter(
      (paths) => paths.length > 0 && !paths.some((path) => path.startsWith(folder)),
    );
    if (elsewhere.length >= NARROWING_TASKS) return [`${folder}**`];
  }
  return [];
}
