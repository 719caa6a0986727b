import getPort from 'get-port';
import { findTemporal } from '../../adapters/temporal/binary.js';
import { warn } from '../../cli/output.js';
import { type Program, program } from '../servers/program.js';

/** Temporal's dev server on loopback, persisted in `folder`. Nothing starts it again but its caller. */
export async function startTemporal(
  folder: string,
  more: string[] = [],
): Promise<Program & { address: string }> {
  const binary = await findTemporal(process.env.LESSONLOOP_TEMPORAL_BIN, warn);
  const port = await getPort({ host: '127.0.0.1' });
  const args = `server start-dev --headless --ip 127.0.0.1 --port ${port} --db-filename temporal.db`.split(
    ' ',
  );
  const announces = /Server: +\S+:\d+/;
  const temporal = program({
    name: 'temporal',
    command: [binary, ...args, ...more],
    env: {},
    folder,
    announces,
  });
  await temporal.start();
  return { ...temporal, address: `127.0.0.1:${port}` };
}
