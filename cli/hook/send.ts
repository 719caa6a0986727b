import type { Answer, SentEvent } from '../../domain/conversations/event.js';
import { readHomeFile, sameServer } from '../home.js';

// `fetch` takes longer to load than Node does to start, and so does `node:http` when it is imported as a module.
const transport = (url: URL) =>
  url.protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http');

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
    const request = transport(address).request(address, { method: 'POST', headers, agent: false });
    const fail = (what: string): void => {
      clearTimeout(timer);
      request.destroy();
      reject(new Error(what));
    };
    const timer = setTimeout(fail, patienceMs, 'did not answer in time');
    request.on('error', () => fail('is not running'));
    request.on('response', (response) => {
      let body = '';
      response.setEncoding('utf8').on('data', (chunk) => {
        body += chunk;
      });
      response.on('error', () => fail('broke off'));
      response.on('end', () => {
        clearTimeout(timer);
        const answer = response.statusCode === 200 ? answerIn(body) : undefined;
        if (answer) resolve(answer);
        else fail(response.statusCode === 401 ? 'refused the token' : `answered ${response.statusCode}`);
      });
    });
    request.end(JSON.stringify(batch));
  });
}

function answerIn(body: string): Answer | undefined {
  try {
    const { answer } = JSON.parse(body);
    return typeof answer.context === 'string' ? answer : undefined;
  } catch {
    return undefined;
  }
}
