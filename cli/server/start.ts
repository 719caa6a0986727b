import { userInfo } from 'node:os';
import { join } from 'node:path';
import { openLog } from '../../adapters/log.js';
import { createApi } from '../../api/app.js';
import { toName } from '../../domain/scopes.js';
import { operatorTokens } from '../../services/access/tokens.js';
import { startWorker } from '../../worker/worker.js';
import { readHomeFile, type ServerFile, writeHomeFile } from '../home.js';
import { databaseFor } from './database.js';
import { fetchLocalModel } from './embeddings.js';
import { lockHome } from './home-lock.js';
import { startOrUndo, type Undo } from './lifetime.js';
import { listen } from './listen.js';
import { startMonitor } from './monitor.js';
import type { Settings } from './settings.js';
import { temporalFor, wire } from './wire.js';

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
  const { home, LESSONLOOP_HOST: host, LESSONLOOP_PUBLIC_URL: publicUrl } = settings;
  const { joined, url } = readHomeFile(home, 'server.json');
  if (joined)
    throw new Error(
      `${home} is logged in to ${url}. To run a server of your own, run \`lessonloop logout\` first.`,
    );
  undo.push(lockHome(home));
  const log = openLog(join(home, 'server.log'), settings.LESSONLOOP_LOG_LEVEL);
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
  const [db, temporal] = await Promise.all(opening);
  await fetchLocalModel(settings, say);

  const deps = await wire(settings, db, temporal, log);
  const earlier = {
    admin: readHomeFile(home, 'admin.json').token,
    agent: readHomeFile(home, 'server.json').agentToken,
  };
  const tokens = await operatorTokens(deps, login(), earlier);
  const worker = await startWorker(deps, temporal, settings.LESSONLOOP_VAULT ? home : undefined);
  undo.push(() => deps.embedder?.close(), deps.temporal.close, worker.stop);

  const metricsUrl = await startMonitor(settings, deps, undo);
  listener.serve(createApi(deps, { host, publicUrl }, temporal));
  const server = {
    url: listener.url,
    temporalAddress: temporal.address,
    temporalUiUrl: temporal.uiUrl,
    agentToken: tokens.agent,
  };
  writeHomeFile(home, 'admin.json', { token: tokens.admin });
  writeHomeFile(home, 'server.json', server);
  log.info({ url: listener.url, metricsUrl }, 'Started');
  return { ...server, adminToken: tokens.admin };
}

function login(): string {
  try {
    return toName(userInfo().username, 'me');
  } catch {
    return 'me'; // In a container, a user id may have no name.
  }
}
