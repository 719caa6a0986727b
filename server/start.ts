import { join } from 'node:path';
import { readHomeFile, type ServerFile } from '../adapters/home.js';
import { openLog } from '../adapters/log.js';
import { warnOfUnusableProxies } from '../adapters/proxy.js';
import { databaseFor } from './database.js';
import { lockHome } from './home-lock.js';
import { startOrUndo, type Undo } from './lifetime.js';
import { listen } from './listen.js';
import type { Settings } from './settings.js';
import { temporalFor } from './temporal.js';

export interface Server extends ServerFile {
  adminToken: string;
  stop(): Promise<void>;
}

/** Brings up the database, Temporal, the worker and the API. */
export function startServer(settings: Settings, say: (message: string) => void): Promise<Server> {
  return startOrUndo((undo) => startParts(settings, say, undo));
}

async function startParts(
  settings: Settings,
  say: (message: string) => void,
  undo: Undo,
): Promise<Omit<Server, 'stop'>> {
  const { home, LESSONLOOP_HOST: host } = settings;
  const { joined, url } = readHomeFile(home, 'server.json');
  if (joined)
    throw new Error(
      `${home} is logged in to ${url}. To run a server of your own, run \`lessonloop logout\` first.`,
    );
  undo.push(lockHome(home));
  const log = openLog(join(home, 'server.log'), settings.LESSONLOOP_LOG_LEVEL);
  warnOfUnusableProxies(say);
  const listener = await listen(host, settings.LESSONLOOP_PORT);
  // The two slow parts start side by side. Whichever does start must be stopped, even if the other fails.
  const opening = [databaseFor(settings, log, say), temporalFor(settings, log, say)] as const;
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
  return serve({ settings, db, temporal, listener, log }, say, undo);
}
