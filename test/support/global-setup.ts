import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pgliteEngine } from '../../adapters/database/pglite.js';
import { openLog } from '../../adapters/log.js';
import { packagePath } from '../../adapters/package-path.js';
import { findTemporal } from '../../adapters/temporal/binary.js';
import { startDevServer } from '../../adapters/temporal/dev-server.js';
import { connectTemporal } from '../../adapters/temporal/temporal.js';
import { useProxies } from '../../adapters/use-proxies.js';

/** One real Temporal server for the whole run, and one empty database for each server to copy. */
export default async function setup(project) {
  await useProxies();
  const scratch = await mkdtemp(join(tmpdir(), 'lessonloop-test-'));
  const binary = await findTemporal(process.env.LESSONLOOP_TEMPORAL_BIN, console.error);
  const log = openLog(join(scratch, 'setup.log'), 'info');
  const template = packagePath('node_modules/.cache/lessonloop/empty-database');
  const [server] = await Promise.all([
    startDevServer({ binary, folder: join(scratch, 'temporal'), usualPorts: false, log }),
    makeTemplate(template, log),
  ]);
  const temporal = connectTemporal(
    { connection: { address: server.address }, namespace: 'default', embedded: true },
    'setup',
  );
  await temporal.prepare();
  await temporal.close();

  project.provide('shared', { scratch, template, binary, temporalAddress: server.address });
  return async () => {
    await server.stop();
    await rm(scratch, { recursive: true, force: true });
  };
}

/** Making it takes seconds, so it is kept until the dependencies are installed again. */
async function makeTemplate(folder, log) {
  if (existsSync(folder)) return;
  await mkdir(dirname(folder), { recursive: true });
  await (await pgliteEngine(folder, log)).close();
}
