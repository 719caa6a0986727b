import type { Answer, SentEvent } from '../../domain/conversations/event.js';
import { readHomeFile, sameServer } from '../home.js';
import { post } from './post.js';

export interface Target {
  url: string;
  token: string;
}

/** The home folder's token goes to its own server and no other. */
export function targetOf(home: string, env: NodeJS.ProcessEnv): Target {
  const server = readHomeFile(home, 'server.json');
  const url = env.LESSONLOOP_URL || server.url;
  if (!url) throw new Error('has not been started');
  const own = server.url && sameServer(url, server.url) ? server.agentToken : undefined;
  const token = env.LESSONLOOP_TOKEN?.trim() || own;
  if (!token) throw new Error('needs LESSONLOOP_TOKEN');
  if (/\s/.test(token)) throw new Error('needs a LESSONLOOP_TOKEN with no space in it');
  return { url, token };
}

interface Batch {
  /** Events that waited in the spool, oldest first. */
  earlier: unknown[];
  event?: SentEvent;
}

/** Sends events, and throws with the rest of the sentence "The server…" unless they were taken. */
export function sendEvents({ url, token }: Target, batch: Batch, patienceMs: number): Promise<Answer> {
  const address = new URL(`${url.replace(/\/+$/, '')}/api/v1/conversations/events`);
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  return new Promise((resolve, reject) => {
    const end = (outcome: Answer | string): void => {
      clearTimeout(timer);
      request.destroy();
      if (typeof outcome === 'string') reject(new Error(outcome));
      else resolve(outcome);
    };
    const request = post(
      { url: address, headers, body: JSON.stringify(batch) },
      {
        onReply: ({ status, body }) => end((status === 200 && answerIn(body)) || refusal(status)),
        onError: () => end('is not running'),
      },
    );
    const timer = setTimeout(end, patienceMs, 'did not answer in time');
  });
}

const refusal = (status: number): string => (status === 401 ? 'refused the token' : `answered ${status}`);

function answerIn(body: string): Answer | undefined {
  try {
    const { answer } = JSON.parse(body);
    return typeof answer.context === 'string' ? answer : undefined;
  } catch {
    return undefined;
  }
}
