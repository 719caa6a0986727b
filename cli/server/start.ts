import { userInfo } from 'node:os';
import { join } from 'node:path';
import { openLog } from '../../adapters/log.js';
import { createApi } from '../../api/app.js';
import { toName } from '../../domain/scopes.js';
import { operatorTokens } from '../../services/access/tokens.js';
import { startWorker } from '../../worker/worker.js';
import { readHomeFile, type ServerFile, writeHomeFile } from '../home.js';
import { fetchLocalModel } from './embeddings.js';
import { lockHome } from './home-lock.js';
import { listen } from './listen.js';
import type { Settings } from './settings.js';
import { databaseFor, temporalFor, wire } from './wire.js';

export interface Server extends ServerFile {
  adminToken: string;
  stop(): Promise<void>;
}

type Undo = () => unknown;

/** Brings up the database, Temporal, the worker and the API. A start that fails leaves nothing running. */
export async function startServer(settings: Settings, say: (message: string) => void): Promise<Server> {
  const undo: Undo[] = [lockHome(settings.home)];
  const stop = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  try {
    return { ...(await startParts(settings, say, undo)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function startParts(
  settings: Settings,
  say: (message: string) => void,
  undo: Undo[],
): Promise<Omit<Server, 'stop'>> {
  const { home, LESSONLOOP_HOST: host, LESSONLOOP_PUBLIC_URL: publicUrl } = settings;
  const log = openLog(join(home, 'server.log'), settings.LESSONLOOP_LOG_LEVEL);
  const listener = await listen(host, settings.LESSONLOOP_PORT);
  // The two slow parts start side by side. Whichever does start must be stopped, even if the other fails.
  const opening = [databaseFor(settings, log), temporalFor(settings, log, say)] as const;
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

  listener.serve(createApi(deps, { host, publicUrl }, temporal));
  const server = {
    url: listener.url,
    temporalAddress: temporal.address,
    temporalUiUrl: temporal.uiUrl,
    agentToken: tokens.agent,
  };
  writeHomeFile(home, 'admin.json', { token: tokens.admin });
  writeHomeFile(home, 'server.json', server);
  log.info({ url: listener.url }, 'Started');
  return { ...server, adminToken: tokens.admin };
}

function login(): string {
  try {
    return toName(userInfo().username, 'me');
  } catch {
    return 'me'; // In a container, a user id may have no name.
  }
}
