import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { isIPv6, type Server } from 'node:net';
import { messageOf, Refusal } from '../domain/errors.js';
import { SECOND } from '../domain/time.js';

export interface Listener {
  url: string;
  socket: Server;
  serve(app: RequestListener): void;
  /** When it last had a connection or a request, by `performance.now()`. */
  lastUse(): number;
  /** Takes no new request, and gives those under way this long to finish. */
  close(drainMs?: number): Promise<void>;
}

const DRAIN = 3 * SECOND;

const starting: RequestListener = (_request, response) => {
  const error = new Refusal('UNAVAILABLE', 'Lessonloop is starting.').toBody();
  response
    .writeHead(503, { 'content-type': 'application/json', 'retry-after': '1' })
    .end(JSON.stringify({ error }));
};

/** Takes the port before the slow part of a start, so that a taken one fails at once. Until `serve`, it answers 503. */
export async function listen(host: string, port: number, setting = 'LESSONLOOP_PORT'): Promise<Listener> {
  const listener = newListener();
  await once(listener.socket.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason =
      error.code === 'EADDRINUSE'
        ? `it is in use. Set ${setting} to another, or to 0 for any`
        : messageOf(error);
    throw new Error(`Cannot listen on port ${port} of ${host}: ${reason}.`);
  });

  const address = listener.socket.address();
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  const url = `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${typeof address === 'object' ? address?.port : port}`;
  return { ...listener, url };
}

/** Its caller makes its socket listen. */
export function newListener(): Omit<Listener, 'url'> {
  let current = starting;
  let [underWay, usedAt] = [0, -Infinity];
  const noteUse = (): void => {
    usedAt = performance.now();
  };
  // Longer than clients keep an idle connection, so that we never close one that they are about to use.
  const server = createServer({ keepAliveTimeout: 75 * SECOND }, (request, response) => {
    underWay += 1;
    response.once('close', () => {
      underWay -= 1;
      noteUse();
    });
    current(request, response);
  });
  server.on('connection', noteUse);
  return {
    socket: server,
    serve(app) {
      current = app;
    },
    lastUse: () => (underWay > 0 ? performance.now() : usedAt),
    async close(drainMs = DRAIN) {
      const timer = setTimeout(() => server.closeAllConnections(), drainMs);
      // A connection that finishes its request would otherwise stay open for another.
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      await once(server.close(), 'close');
      clearTimeout(timer);
      clearInterval(sweep);
    },
  };
}
