// Our own server on loopback is spoken to over a bare socket. In CPU time, over that of `node -e 0`, a process that
// sends one request takes 1.3 so, 1.5 with `node:http` and over 3 with `fetch`. A whole hook aims at 1.7.
import { connect } from 'node:net';
import { proxyFor } from '../../adapters/proxy.js';

export interface Reply {
  status: number;
  body: string;
}

interface Request {
  url: URL;
  headers: Record<string, string>;
  body: string;
}

interface Listener {
  onReply(reply: Reply): void;
  onError(): void;
}

/** Starts a POST, which goes on until it is answered, fails or is destroyed. */
export function post(request: Request, listener: Listener): { destroy(): void } {
  const { protocol, hostname, pathname } = request.url;
  const direct = protocol === 'http:' && hostname === '127.0.0.1' && pathname.startsWith('/api/');
  if (direct) return overSocket(request, listener);
  return (proxyFor(request.url) ? overProxy : overHttp)(request, listener);
}

/** The reply to HTTP/1.0 is never chunked, and ends with its connection. */
function overSocket({ url, headers, body }: Request, { onReply, onError }: Listener): { destroy(): void } {
  const fields = Object.entries({ host: url.host, ...headers, 'content-length': Buffer.byteLength(body) });
  const head = [`POST ${url.pathname} HTTP/1.0`, ...fields.map((field) => field.join(': '))];
  const chunks: Buffer[] = [];
  const socket = connect(Number(url.port || 80), url.hostname);
  socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', onError);
  return socket.on('end', () => {
    const [, status, text = ''] =
      /^HTTP\S+ (\d+).*?\r\n\r\n(.*)/s.exec(Buffer.concat(chunks).toString()) ?? [];
    if (status) onReply({ status: Number(status), body: text });
    else onError();
  });
}

function overHttp({ url, headers, body }: Request, { onReply, onError }: Listener): { destroy(): void } {
  const { request } =
    url.protocol === 'https:'
      ? process.getBuiltinModule('node:https')
      : process.getBuiltinModule('node:http');
  const sent = request(url, { method: 'POST', headers, agent: false }, (response) => {
    const chunks: Buffer[] = [];
    response.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', onError);
    response.on('end', () =>
      onReply({ status: response.statusCode ?? 0, body: Buffer.concat(chunks).toString() }),
    );
  });
  return sent.on('error', onError).end(body);
}

function overProxy({ url, headers, body }: Request, { onReply, onError }: Listener): { destroy(): void } {
  const stop = new AbortController();
  const send = async (): Promise<Reply> => {
    const { dispatcher } = await import('../../adapters/proxy-fetch.js');
    const { origin, pathname: path } = url;
    const reply = await dispatcher.request({
      origin,
      path,
      method: 'POST',
      headers,
      body,
      reset: true,
      signal: stop.signal,
    });
    return { status: reply.statusCode, body: await reply.body.text() };
  };
  send().then(onReply, onError);
  return { destroy: () => stop.abort() };
}
