import { terms } from '../language/terms.js';
import type { Memory } from '../memory/memory.js';
import { plural } from '../text/clip.js';
import { DAY } from '../time.js';
import { type HotChange, type HotEntry, withinHotIndex } from './hot-index.js';
import { type ResultCounts, resultsScore } from './rank.js';

export const RECENT = 30 * DAY;
/** Twice may be a retry. */
const RECURRING_REQUESTS = 3;
/** Titles ask for the same thing when they share this much of their terms. */
const SAME_REQUEST = 0.6;

/** What the last 30 days say of a memory. Being shown in a context is no use, or the index would feed itself. */
export interface Use {
  memory: Memory;
  results: ResultCounts;
  /** Tasks that observed it. */
  met: number;
  /** Tasks that found it by a search, or were given it for a failure. */
  fetched: number;
  /** Tasks whose recurring request it answers. */
  requested: number;
}

export interface Request {
  title: string;
  count: number;
}

/** The requests that recur among tasks' titles, most frequent first. Numbers do not tell requests apart. */
export function recurringRequests(titles: string[]): Request[] {
  const groups: (Request & { terms: Set<string> })[] = [];
  for (const title of titles) {
    const own = new Set(terms(title).filter((term) => !/^\d/.test(term)));
    const group = groups.find((other) => overlap(own, other.terms) >= SAME_REQUEST);
    if (group) group.count += 1;
    else groups.push({ title, count: 1, terms: own });
  }
  return groups
    .filter(({ count }) => count >= RECURRING_REQUESTS)
    .sort((a, b) => b.count - a.count)
    .map(({ title, count }) => ({ title, count }));
}

function overlap(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared += 1;
  return shared / (a.size + b.size - shared || 1);
}

/** One task's meeting or finding a memory is not yet a pattern. One task's success with it is worth a place. */
function usefulness({ results, met, fetched, requested }: Use): number {
  const repeated = (tasks: number): number => Math.log(Math.max(tasks, 1));
  return 2 * resultsScore(results) + repeated(met) + repeated(fetched) / 2 + repeated(requested);
}

function whyUseful({ results, met, fetched, requested }: Use): string {
  const used = results['used-successfully'] ?? 0;
  const reasons = [
    used > 0 && `${plural(used, 'task')} used it with success`,
    met > 1 && `${met} tasks met it`,
    fetched > 1 && `${fetched} tasks needed it`,
    requested > 1 && `it answers a request made ${requested} times`,
  ];
  return `In 30 days, ${reasons.filter(Boolean).join(' and ')}`;
}

/** The next hot index: the pins, then the most useful that fit. `uses` holds all that may be in it. */
export function curate(before: HotEntry[], uses: Use[]): { entries: HotEntry[]; changes: HotChange[] } {
  const pins = before.filter(({ pinnedBy }) => pinnedBy !== null);
  const useful = uses
    .filter((use) => usefulness(use) > 0 && !pins.some(({ memory }) => memory.id === use.memory.id))
    .sort((a, b) => usefulness(b) - usefulness(a) || a.memory.id.localeCompare(b.memory.id))
    .map((use) => ({ memory: use.memory, why: whyUseful(use), pinnedBy: null }));
  const fitting = withinHotIndex<HotEntry>([...pins, ...useful]);
  const entries = [...pins, ...fitting.filter(({ pinnedBy }) => pinnedBy === null)];

  const idsOf = (list: HotEntry[]): string[] => list.map(({ memory }) => memory.id);
  const [old, next] = [idsOf(before), idsOf(entries)];
  const [oldOrder, nextOrder] = [
    old.filter((id) => next.includes(id)),
    next.filter((id) => old.includes(id)),
  ];
  const arrivals = entries.flatMap(({ memory: { id }, why }): HotChange[] => {
    if (!old.includes(id)) return [{ memoryId: id, change: 'added', why }];
    return oldOrder.indexOf(id) === nextOrder.indexOf(id) ? [] : [{ memoryId: id, change: 'moved', why }];
  });
  const departures = old
    .filter((id) => !next.includes(id))
    .map(
      (id): HotChange => ({
        memoryId: id,
        change: 'removed',
        why: idsOf(useful).includes(id) ? 'Others are of more use' : 'It was of no use in 30 days',
      }),
    );
  return { entries, changes: [...arrivals, ...departures] };
}
