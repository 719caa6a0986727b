import { byFrequency, tally } from '../tally.js';
import type { FailureObservation, Remedy } from './observation.js';

/** A remedy that fewer of the recoveries used is a coincidence. */
const LEAST_SHARE = 1 / 3;
/** A remedy that nearly always came with the leading one is part of the same fix. */
const COMPANION_SHARE = 2 / 3;

export interface Fix {
  /** In the order in which tasks applied them. */
  remedies: Remedy[];
  /** The tasks that it worked for. */
  votes: number;
}

const identity = ({ type, key }: Remedy): string => `${type} ${key}`;

/** The fix that the tasks agree on, if they do. */
export function agreedFix(observations: FailureObservation[]): Fix | undefined {
  const recoveries = observations.map(({ remedies }) => remedies).filter((remedies) => remedies.length > 0);
  const candidates = ballots(recoveries).filter((votes) => {
    const credible = votes.length > 1 || votes[0].sure;
    return credible && votes.length >= recoveries.length * LEAST_SHARE;
  });
  const sureness = (votes: Remedy[]): number => votes.filter(({ sure }) => sure).length;
  const [leader] = candidates.sort((a, b) => b.length - a.length || sureness(b) - sureness(a));
  if (!leader) return undefined;

  const backers = recoveries.filter((remedies) =>
    remedies.some((used) => identity(used) === identity(leader[0])),
  );
  const place = ([used]: Remedy[]): number =>
    backers.reduce((sum, remedies) => sum + remedies.findIndex((other) => other.key === used?.key), 0);
  const remedies = ballots(backers)
    .filter(
      (votes) => votes.length >= backers.length * COMPANION_SHARE && (votes.length > 1 || votes[0].sure),
    )
    .sort((a, b) => place(a) / a.length - place(b) / b.length)
    .map((votes) => ({
      ...votes[0],
      value: byFrequency(votes.map(({ value }) => value))[0] ?? '',
      sure: sureness(votes) * 2 > votes.length,
    }));
  return { remedies, votes: leader.length };
}

/** For each concrete remedy, one vote from each task that used it. */
function ballots(recoveries: Remedy[][]): [Remedy, ...Remedy[]][] {
  const votes = recoveries.flatMap((remedies) => tally(remedies, identity).map(([first]) => first));
  return tally(
    votes.filter(({ type }) => type !== 'edit'),
    identity,
  );
}
