import { type Client, createClient } from '../../clients/typescript/client.js';
import { LessonloopError } from '../../clients/typescript/error.js';
import { DASHBOARD_PATH } from '../../domain/contract/dashboard.js';

export interface Session {
  org: string;
  user: string;
  /** The namespace's address in the Temporal UI, where one is known. */
  temporalUrl: string | null;
}

/** Not a cookie: browsers send those to every port of a host, so to any server that an agent starts. */
const KEY = 'lessonloop.session';

export const connect = (token = localStorage.getItem(KEY) ?? ''): Client =>
  createClient({ url: location.origin, token, retries: 1 });

async function ask<Reply>(method: string, body?: object): Promise<Reply> {
  const response = await fetch(`${DASHBOARD_PATH}/session`, {
    method,
    headers: { 'content-type': 'application/json', authorization: `Bearer ${localStorage.getItem(KEY)}` },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error(`Lessonloop does not answer at ${location.origin}.`);
  });
  const reply = await response.json();
  if (!response.ok) throw new LessonloopError(response.status, reply.error);
  return reply;
}

export const isSignedOut = (error: unknown): boolean =>
  error instanceof LessonloopError && error.status === 401;

async function redeem(code: string): Promise<void> {
  const { secret } = await ask<{ secret: string }>('POST', { code });
  localStorage.setItem(KEY, secret);
}

/** Spends the code of `lessonloop open`, if the address has one. Null where no one is signed in. */
export async function openSession(): Promise<Session | null> {
  const code = new URLSearchParams(location.hash.slice(1)).get('code');
  if (code) {
    history.replaceState(null, '', location.pathname + location.search);
    await redeem(code).catch((error) => {
      if (!localStorage.getItem(KEY)) throw error;
    });
  }
  if (!localStorage.getItem(KEY)) return null;
  return ask<Session>('GET').catch((error) => {
    if (!isSignedOut(error)) throw error;
    localStorage.removeItem(KEY);
    return null;
  });
}

/** The token is traded for a session, and not kept. */
export async function signIn(token: string): Promise<void> {
  if (!/^[\w-]+$/.test(token)) throw new Error('That is not a token. One starts with llt_.');
  await redeem((await connect(token).createSignIn()).code);
}

export async function signOut(): Promise<void> {
  const secret = localStorage.getItem(KEY);
  localStorage.removeItem(KEY);
  await ask('DELETE', { secret }).finally(() => location.assign(DASHBOARD_PATH));
}
