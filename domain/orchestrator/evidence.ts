import { tally } from '../tally.js';

export interface Tally {
  tasks: number;
  succeeded: number;
}

/** With fewer on either side, a comparison is an anecdote. */
export const FEWEST_TASKS = 5;

/** With thousands of tasks, a real difference can still be too small to act on. */
const LEAST_GAIN = 0.1;

export interface Trial {
  succeeded: boolean;
  /** Only trials that share this are compared, so that an option gets no credit for having had the easy work. */
  alike: string;
}

function tallyOf(trials: Trial[]): Tally {
  return { tasks: trials.length, succeeded: trials.filter(({ succeeded }) => succeeded).length };
}

const rateOf = ({ tasks, succeeded }: Tally): number => succeeded / tasks;

export interface Lead {
  option: string;
  with: Tally;
  without: Tally;
}

/** The option whose trials succeed more often than the rest's. `risk` is the chance of naming one where none does. */
export function leader<T extends Trial>(
  trials: T[],
  optionOf: (trial: T) => string | undefined,
  risk: number,
): Lead | undefined {
  const strata = tally(trials, ({ alike }) => alike);
  const options = tally(trials, (trial) => optionOf(trial) ?? '').flatMap((group) => {
    const option = optionOf(group[0]);
    return option && group.length >= FEWEST_TASKS && trials.length - group.length >= FEWEST_TASKS
      ? option
      : [];
  });
  const leads = options.flatMap((option) => {
    const has = (trial: T): boolean => optionOf(trial) === option;
    const lead = {
      option,
      with: tallyOf(trials.filter(has)),
      without: tallyOf(trials.filter((t) => !has(t))),
    };
    const borneOut = chanceOfLead(strata, has) < risk / options.length;
    return borneOut && rateOf(lead.with) - rateOf(lead.without) >= LEAST_GAIN ? lead : [];
  });
  return leads.toSorted((a, b) => rateOf(b.with) - rateOf(a.with))[0];
}

/** The one-sided Cochran–Mantel–Haenszel test, with the continuity correction. */
function chanceOfLead<T extends Trial>(strata: T[][], has: (trial: T) => boolean): number {
  let [excess, variance] = [0, 0];
  for (const stratum of strata.filter(({ length }) => length > 1)) {
    const [{ tasks: n, succeeded }, own] = [tallyOf(stratum), tallyOf(stratum.filter(has))];
    excess += own.succeeded - (own.tasks * succeeded) / n;
    variance += (own.tasks * (n - own.tasks) * succeeded * (n - succeeded)) / (n * n * (n - 1));
  }
  return excess > 0.5 ? normalTail((excess - 0.5) / Math.sqrt(variance)) : 1;
}

/** Börjesson and Sundberg's approximation, within 0.3% for any positive `z`. */
function normalTail(z: number): number {
  return Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI) / (0.661 * z + 0.339 * Math.sqrt(z * z + 5.51));
}
