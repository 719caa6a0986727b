import { join } from 'node:path';
import { rotateIfLarge } from '../adapters/files.js';
import { readHomeFile } from '../adapters/home.js';
import { openLog } from '../adapters/log.js';
import { warnOfUnusableProxies } from '../adapters/proxy.js';
import { databaseFor } from './database.js';
import { lockHome } from './home-lock.js';
import { startOrUndo, type Undo } from './lifetime.js';
import { listen, newListener } from './listen.js';
import type { Serving } from './serve.js';
import type { Settings } from './settings.js';
import type { Supervisor } from './sleep/supervised.js';
import { portsOf, temporalFor } from './temporal.js';

export interface Server extends Serving {
  stop(): Promise<void>;
}

/** Brings up the database, Temporal, the worker and the API. */
export function startServer(
  settings: Settings,
  say: (message: string) => void,
  supervisor?: Supervisor,
): Promise<Server> {
  return startOrUndo((undo) => startParts(settings, say, undo, supervisor));
}

async function startParts(
  settings: Settings,
  say: (message: string) => void,
  undo: Undo,
  supervisor?: Supervisor,
): Promise<Serving> {
  const { home, LESSONLOOP_HOST: host } = settings;
  const last = readHomeFile(home, 'server.json');
  const { joined, url = '' } = last;
  if (joined)
    throw new Error(
      `${home} is logged in to ${url}. To run a server of your own, run \`lessonloop logout\` first.`,
    );
  if (!supervisor) undo.push(lockHome(home));
  rotateIfLarge(join(home, 'server.log'));
  const log = openLog(join(home, 'server.log'), settings.LESSONLOOP_LOG_LEVEL);
  warnOfUnusableProxies(say);
  // A server that wakes keeps its addresses, at which connections wait for it.
  const wakes = supervisor !== undefined && supervisor.occasion !== 'start';
  const listener = wakes ? { ...newListener(), url } : await listen(host, settings.LESSONLOOP_PORT);
  supervisor?.onSocket((api) => listener.socket.listen(api));
  // The two slow parts start side by side. Whichever does start must be stopped, even if the other fails.
  const opening = [
    databaseFor(settings, log, say),
    temporalFor(settings, log, say, wakes ? portsOf(last) : undefined),
  ] as const;
  undo.push(
    () =>
      opening[0].then(
        (db) => db.close(),
        () => {},
      ),
    () =>
      opening[1].then(
        (temporal) => temporal.stop(),
        () => {},
      ),
    listener.close,
  );
  // Most of our code loads only now, while Temporal starts on another core.
  const [db, temporal, { serve }] = await Promise.all([...opening, import('./serve.js')]);
  return serve({ settings, db, temporal, listener, log, wakes }, say, undo);
}
