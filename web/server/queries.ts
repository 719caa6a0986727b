import {
  keepPreviousData,
  QueryCache,
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { useRef } from 'react';
import type { z } from 'zod';
import type { CallOptions, Client } from '../../clients/typescript/client.js';
import type { Fields } from '../../domain/contract/endpoint.js';
import type { Endpoints } from '../../domain/contract/index.js';
import { explain } from '../ui/labels.js';
import { toast } from '../ui/toasts.js';
import { LIVE_READS } from './live.js';
import { connect, isSignedOut, openSession, type Session } from './session.js';
import { hasDraft } from './user-input.js';

type Name = keyof Endpoints;
export type Input<N extends Name> = Fields<Endpoints[N]>;
export type Reply<N extends Name> = z.output<Endpoints[N]['reply']>;
type Calls = { [N in Name]: (fields: Input<N>, options: CallOptions) => Promise<Reply<N>> };

export const cache: QueryClient = new QueryClient({
  // The client retries by itself, and a server on this machine answers with the network off.
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', ...LIVE_READS },
    mutations: { networkMode: 'always' },
  },
  queryCache: new QueryCache({
    onError(error, { queryKey: [name] }) {
      // The sign-in page would take a draft's place.
      if (isSignedOut(error) && name !== 'session' && !hasDraft())
        cache.invalidateQueries({ queryKey: ['session'] });
    },
  }),
});

export function useSession(): UseQueryResult<Session | null> {
  return useQuery({
    queryKey: ['session'],
    queryFn: openSession,
    meta: { live: false },
    staleTime: Infinity,
    retryOnMount: false,
  });
}

function call<N extends Name>(name: N, fields: Input<N>, signal: AbortSignal): Promise<Reply<N>> {
  const calls: Calls = connect();
  return calls[name](fields, { signal });
}

interface ReadOptions {
  enabled?: boolean;
  /** Shows the last reply while other fields are asked for, so that a filter does not blank its page. */
  keep?: boolean;
}

/** What it gives stays current by itself, as `live.ts` says. */
export function useRead<N extends Name>(
  name: N,
  fields: Input<N>,
  { keep, ...options }: ReadOptions = {},
): UseQueryResult<Reply<N>> {
  return useQuery({
    queryKey: [name, fields],
    queryFn: ({ signal }): Promise<Reply<N>> => call(name, fields, signal),
    ...(keep && { placeholderData: keepPreviousData }),
    ...options,
  });
}

export interface Read<T> {
  data: T | undefined;
  error: Error | null;
}

export interface List<Item> extends Read<Item[]> {
  /** Present while there is another page. */
  more?(): unknown;
  loadingMore: boolean;
  /** When its rows arrived. It is 0 while those of other fields stand in for them. */
  readAt: number;
}

type Paged = { [N in Name]: Reply<N> extends { nextCursor: string | null } ? N : never }[Name];

const PAGE_ROWS = 50;

/** A list that grows a page at a time, so that its length costs nothing. */
export function useList<N extends Paged, Item>(
  name: N,
  fields: Input<N>,
  itemsOf: (reply: Reply<N>) => Item[],
  options: Omit<ReadOptions, 'keep'> = {},
): List<Item> {
  const query = useInfiniteQuery({
    queryKey: [name, fields, 'pages'],
    queryFn: async ({ pageParam, signal }) => {
      const reply = await call(name, { limit: PAGE_ROWS, ...fields, cursor: pageParam || undefined }, signal);
      return { items: itemsOf(reply), next: reply.nextCursor };
    },
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    ...options,
  });
  return {
    data: query.data?.pages.flatMap(({ items }) => items),
    error: query.error,
    readAt: query.dataUpdatedAt,
    more: query.hasNextPage ? query.fetchNextPage : undefined,
    loadingMore: query.isFetchingNextPage,
  };
}

let wroteAt = 0;

/** Tells the person's own changes from those of others. */
export const wroteSince = (time: number): boolean => wroteAt >= time;

/** Whether it goes through or not, the page is read again before a write counts as over. */
async function write(change: (client: Client) => Promise<unknown>): Promise<void> {
  try {
    await change(connect());
    wroteAt = Date.now();
  } finally {
    await cache.invalidateQueries({ predicate: ({ queryKey: [name] }) => name !== 'session' || !hasDraft() });
  }
}

/** Reads fail together, as when the server is away, so they are tried again together. */
export const retryFailed = (): Promise<void> =>
  cache.refetchQueries({ type: 'active', predicate: ({ state }) => state.status === 'error' });

export type Change<Given> = UseMutationResult<void, Error, Given>;

/** A write. Its failure is for the caller to show. Asking again while it is under way sends nothing more. */
export function useChange<Given = void>(
  change: (client: Client, given: Given) => Promise<void>,
): Change<Given> {
  const underWay = useRef<Promise<void>>(undefined);
  return useMutation({
    mutationFn(given: Given) {
      underWay.current ??= write((client) => change(client, given)).finally(() => {
        underWay.current = undefined;
      });
      return underWay.current;
    },
  });
}

/** A write behind a single button, which says how it went in a toast. */
export async function act(
  done: string,
  change: (client: Client) => Promise<unknown>,
  undo?: (client: Client) => Promise<unknown>,
): Promise<void> {
  try {
    await write(change);
    toast({ text: done, undo: undo && (() => act('Undone.', undo)) });
  } catch (error) {
    toast({ text: explain(error), failed: true });
  }
}
