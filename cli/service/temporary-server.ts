import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Client, createClient } from '../../clients/typescript/index.js';
import { readSettings } from '../../server/settings.js';
import { startServer } from '../../server/start.js';
import { warn } from '../output.js';

/** Runs `work` against a new, empty server with default settings and `env`, and removes it afterwards. */
export async function withTemporaryServer<T>(
  work: (client: Client, url: string) => Promise<T>,
  env: NodeJS.ProcessEnv = {},
): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), 'lessonloop-home-'));
  const { LESSONLOOP_TEMPORAL_BIN } = process.env;
  try {
    const server = await startServer(
      readSettings({ LESSONLOOP_HOME: home, LESSONLOOP_PORT: '0', LESSONLOOP_TEMPORAL_BIN, ...env }),
      warn,
    );
    return await work(createClient({ url: server.url, token: server.adminToken }), server.url).finally(
      server.stop,
    );
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}
