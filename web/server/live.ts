// Keeps every read current. A tab in view asks for one stamp, and reads again what it shows when that has changed.
import { type DefaultOptions, type Query, type QueryClient, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { isOutage } from '../../clients/typescript/error.js';
import { MINUTE, SECOND } from '../../domain/time.js';
import { connect, isSignedOut } from './session.js';
import { handsAtRest, idleFor, noteRedraw, onInput } from './user-input.js';

const CHECK_EVERY = 2 * SECOND;
/** A read rests this many times as long as it took, so that an import does not keep costly figures computing. */
const REST_FACTOR = 20;
const LONGEST_REST = MINUTE;
/** A tab that no one touches for this long stops asking, so that it keeps no server awake. */
const PAUSE_AFTER = 15 * MINUTE;

type AnyQuery = Pick<Query, 'state'>;

let stamp: string | undefined;
/** The stamp under which each read was last made, and how long it took then and the time before. */
const lastReads = new WeakMap<AnyQuery, { stamp: string | undefined; ms: [number, number] }>();
/** Reads that are being made again although the person did nothing. */
const unasked = new WeakSet<AnyQuery>();

/** One slow answer may have stood in a queue. Two in a row show that the read is costly. */
function restOf(query: AnyQuery): number {
  const cost = Math.min(...(lastReads.get(query)?.ms ?? [0]));
  return Math.min(REST_FACTOR * cost, LONGEST_REST);
}

const isOutdated = (query: AnyQuery): boolean =>
  lastReads.get(query)?.stamp !== stamp || isOutage(query.state.error);

export const LIVE_READS: DefaultOptions['queries'] = {
  // For a page that is opened again. A few things, such as a schedule changed in Temporal, move no stamp.
  staleTime: (query) => (isOutdated(query) ? restOf(query) : LONGEST_REST),
  refetchOnWindowFocus: false,
  // This wraps each fetch, be it of one reply or of all the pages of a list.
  async persister(read, context, query) {
    const [under, started, waits] = [stamp, performance.now(), unasked.delete(query)];
    const [before = 0] = lastReads.get(query)?.ms ?? [];
    try {
      const reply = await read(context);
      if (!query.state.fetchMeta?.fetchMore)
        lastReads.set(query, { stamp: under, ms: [performance.now() - started, before] });
      if (waits) await handsAtRest().then(noteRedraw);
      return reply;
    } catch (error) {
      if (!context.signal.aborted) lastReads.set(query, { stamp: under, ms: [0, 0] });
      throw error;
    }
  },
};

function isDue(query: Query): boolean {
  const { fetchStatus, dataUpdatedAt } = query.state;
  return isOutdated(query) && fetchStatus === 'idle' && Date.now() - dataUpdatedAt >= restOf(query);
}

async function check(cache: QueryClient): Promise<null> {
  stamp = (await connect().getChanges()).stamp;
  // A write reads the page again when it is over, and half of it would look like another's.
  if (cache.isMutating()) return null;
  for (const query of cache.getQueryCache().findAll({ type: 'active' })) {
    if (query.meta?.live === false || !isDue(query)) continue;
    unasked.add(query);
    cache.refetchQueries({ queryKey: query.queryKey, exact: true });
  }
  return null;
}

export type Liveness = 'starting' | 'live' | 'paused' | 'away' | 'signed-out';

/** Runs the checks, and draws its caller anew each minute, since "5m ago" ages too. A hidden tab makes no check. */
export function useLiveness(): Liveness {
  const [paused, setPaused] = useState(false);
  const [, setNow] = useState(0);
  useEffect(() => {
    const clock = setInterval(() => {
      setNow(Date.now());
      setPaused(idleFor() >= PAUSE_AFTER);
    }, MINUTE);
    return () => clearInterval(clock);
  }, []);
  useEffect(() => (paused ? onInput(() => setPaused(false)) : undefined), [paused]);

  const { isFetched, error } = useQuery({
    queryKey: ['changes'],
    queryFn: ({ client }) => check(client),
    meta: { live: false },
    enabled: !paused,
    staleTime: 0,
    refetchInterval: CHECK_EVERY,
    refetchOnWindowFocus: true,
  });
  if (!isFetched) return 'starting';
  if (paused) return 'paused';
  if (isSignedOut(error)) return 'signed-out';
  return error ? 'away' : 'live';
}
