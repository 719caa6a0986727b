import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openLog } from '../../adapters/log.js';
import { findTemporal } from '../../adapters/temporal/binary.js';
import { startDevServer } from '../../adapters/temporal/dev-server.js';
import { connectTemporal } from '../../adapters/temporal/temporal.js';
import { useProxies } from '../../adapters/use-proxies.js';
import { makeTemplates } from './templates.js';

/** One real Temporal server for the whole run, and the databases that each server copies. */
export default async function setup(project) {
  await useProxies();
  const scratch = await mkdtemp(join(tmpdir(), 'lessonloop-test-'));
  const binary = await findTemporal(process.env.LESSONLOOP_TEMPORAL_BIN, console.error);
  const log = openLog(join(scratch, 'setup.log'), 'info');
  const folder = join(scratch, 'temporal');
  const [server, templates] = await Promise.all([
    startDevServer({ binary: await inMemory(binary, scratch), folder, log }),
    makeTemplates(log),
  ]);
  const temporal = connectTemporal(
    { connection: { address: server.address }, namespace: 'default', embedded: true },
    'setup',
  );
  await temporal.prepare();
  await temporal.close();

  project.provide('shared', { scratch, templates, binary, temporalAddress: server.address });
  return async () => {
    await server.stop();
    await rm(scratch, { recursive: true, force: true, maxRetries: 10 }); // A worker may still be closing its database.
  };
}

/** Temporal's CLI with no file, one thread and little collecting of garbage, which takes a third of the work. */
async function inMemory(binary, folder) {
  const script = join(folder, 'temporal-in-memory');
  const text = `#!/bin/sh\nGOGC=800 GOMAXPROCS=1 exec '${binary}' "$@" --db-filename ''`;
  await writeFile(script, text, { mode: 0o755 });
  return script;
}
