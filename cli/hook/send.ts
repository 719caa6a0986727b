import { connect } from 'node:net';
import { readHomeFile, sameServer, sleepOf } from '../../adapters/home.js';
import type { Answer, SentEvent } from '../../domain/conversations/event.js';
import { post } from './post.js';

export interface Target {
  url: string;
  token: string;
  /** It takes seconds to wake, which no hook can wait. */
  asleep?: boolean;
}

/** The home folder's token goes to its own server and no other. */
export function targetOf(home: string, env: NodeJS.ProcessEnv): Target {
  const server = readHomeFile(home, 'server.json');
  const url = env.LESSONLOOP_URL || server.url;
  if (!url) throw new Error('has not been started');
  const own = server.url && sameServer(url, server.url) ? server : {};
  const token = env.LESSONLOOP_TOKEN?.trim() || own.agentToken;
  if (!token) throw new Error('needs LESSONLOOP_TOKEN');
  if (/\s/.test(token)) throw new Error('needs a LESSONLOOP_TOKEN with no space in it');
  return { url, token, asleep: sleepOf(own) !== undefined };
}

interface Batch {
  /** Events that waited in the spool, oldest first. */
  earlier: unknown[];
  event?: SentEvent;
}

export interface Receipt {
  answer: Answer;
  /** The earlier events that were not taken. A server of 0.1.0 does not say which. */
  refused: { index?: number; error: { message: string } }[];
}

/** Its message is the rest of the sentence "The server…". */
export class NotTaken extends Error {
  constructor(
    message: string,
    /** The server works, so the fault may lie with what was sent. */
    readonly blamesEvents = false,
  ) {
    super(message);
  }
}

/** The server may have taken the events all the same, and believe that its answer was heard. */
export class Unanswered extends NotTaken {
  constructor() {
    super('did not answer in time');
  }
}

/** Sends events, and throws `NotTaken` unless the server has dealt with them. */
export function sendEvents({ url, token }: Target, batch: Batch, patienceMs: number): Promise<Receipt> {
  const address = new URL(`${url.replace(/\/+$/, '')}/api/v1/conversations/events`);
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  return new Promise((resolve, reject) => {
    const end = (outcome: Receipt | NotTaken): void => {
      clearTimeout(timer);
      request.destroy();
      if (outcome instanceof NotTaken) reject(outcome);
      else resolve(outcome);
    };
    const request = post(
      { url: address, headers, body: JSON.stringify(batch) },
      {
        onReply: ({ status, body }) => end((status === 200 && receiptIn(body)) || refusal(status, body)),
        onError: () => end(new NotTaken('is not running')),
      },
    );
    const timer = setTimeout(() => end(new Unanswered()), patienceMs);
  });
}

/** A connection is all that it takes to wake a server. */
export function wake({ url }: Target, patienceMs: number): Promise<void> {
  const { hostname, port } = new URL(url);
  return new Promise((resolve, reject) => {
    const socket = connect(Number(port || 80), hostname.replace(/^\[|\]$/g, ''), () =>
      resolve(void socket.end()),
    );
    socket.on('error', () => reject(new NotTaken('is not running')));
    socket.setTimeout(patienceMs, () => reject(new Unanswered()));
  });
}

function refusal(status: number, body: string): NotTaken {
  if (status === 401) return new NotTaken('refused the token');
  if (status === 503 && body.includes('"disk-full"')) return new NotTaken('has a full disk');
  return new NotTaken(`answered ${status}`, [400, 413, 500].includes(status));
}

function receiptIn(body: string): Receipt | undefined {
  try {
    const { answer, refused = [] } = JSON.parse(body);
    return typeof answer.context === 'string' ? { answer, refused } : undefined;
  } catch {
    return undefined;
  }
}
