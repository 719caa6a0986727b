import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import getPort from 'get-port';
import { expect, inject, onTestFinished } from 'vitest';
import which from 'which';
import { keepVaults } from '../../worker/vault.js';
import { lessonloop, up } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { certificateFor } from '../support/network.js';
import { pnpmTask, SHOP, times } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';
import { createDatabase, POSTGRES_URL } from '../support/system.js';
import { QUICK } from '../support/vault.js';

const PGBOUNCER = which.sync('pgbouncer', {
  nothrow: true,
  path: `${process.env.PATH}${delimiter}/usr/sbin`,
});
const withPgBouncer = test.runIf(POSTGRES_URL && PGBOUNCER);

/** The URL of a new database behind PgBouncer in session mode. With a certificate, it requires TLS. */
async function pooledDatabase(certificate) {
  const database = await createDatabase();
  onTestFinished(database.drop);
  const url = new URL(database.url);
  const port = await getPort({ host: '127.0.0.1' });
  // PgBouncer refuses to run as root, so another user must be able to read its files.
  const folder = mkdtempSync(join(tmpdir(), 'lessonloop-pooler-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  chmodSync(folder, 0o755);
  for (const [name, file] of Object.entries(certificate ?? {})) {
    copyFileSync(file, join(folder, name));
    chmodSync(join(folder, name), 0o644);
  }
  const lines = [
    '[databases]',
    `* = host=${url.hostname} port=${url.port || 5432} user=${url.username}${url.password && ` password=${url.password}`}`,
    '[pgbouncer]',
    ...[
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = any',
      'pool_mode = session',
    ],
    ...(certificate
      ? ['client_tls_sslmode = require', 'client_tls_key_file = key', 'client_tls_cert_file = cert']
      : []),
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), `${lines.join('\n')}\n`);
  const child = spawn(PGBOUNCER, [...(process.getuid() === 0 ? ['-u', 'nobody'] : []), 'pgbouncer.ini'], {
    cwd: folder,
  });
  const closed = once(child, 'close');
  onTestFinished(() => child.kill() && closed);
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  await expect.poll(() => log).toContain('process up');
  return Object.assign(url, { host: `127.0.0.1:${port}` }).href;
}

withPgBouncer('behind PgBouncer in session mode, lessons are learned and the vault is kept', async () => {
  const home = scratchFolder();
  const { admin } = await up(home, {
    LESSONLOOP_DATABASE_URL: await pooledDatabase(),
    TEMPORAL_ADDRESS: inject('shared').temporalAddress,
  });
  await admin.importTasks({ tasks: times(2, () => pnpmTask()) });
  await admin.runPlaybook({ name: 'reflection', wait: true });
  expect((await admin.startTask(SHOP)).context.text).toContain('pnpm test');
  await expect.poll(() => existsSync(join(home, 'vault/projects/shop/memory'))).toBe(true);
  expect((await admin.getHealth()).health.diagnoses).toEqual([]);
});

withPgBouncer('a URL that psql takes and we do not gets an error whose advice works', async () => {
  const certificate = certificateFor('127.0.0.1');
  const [secure, plain] = [await pooledDatabase(certificate), await pooledDatabase()];
  const migrate = (url) => lessonloop(['migrate'], { env: { LESSONLOOP_DATABASE_URL: url } });
  expect((await migrate(`${secure}?sslmode=require`)).stderr).toMatch(
    /self.signed.*Unlike psql.*sslrootcert=.*sslmode=no-verify/,
  );
  expect((await migrate(secure)).stderr).toContain('add sslmode=verify-full');
  expect((await migrate(`${plain}?sslmode=prefer`)).stderr).toContain('set sslmode=disable');
  for (const advised of [
    `${secure}?sslmode=no-verify`,
    `${secure}?sslmode=require&sslrootcert=${certificate.cert}`,
    `${plain}?sslmode=disable`,
  ])
    expect(await migrate(advised)).toMatchObject({ code: 0 });
});

test("while the database refuses the vault's lock, health says that no vault is kept", async ({
  deps,
  org,
}) => {
  let refuse = true;
  const tryLock = (name) => (refuse ? Promise.reject(new Error('permission denied')) : deps.db.tryLock(name));
  onTestFinished(keepVaults({ ...deps, db: { ...deps.db, tryLock } }, scratchFolder(), QUICK).stop);
  const failing = async () => (await org.agent.getHealth()).health.diagnoses.map(({ message }) => message);
  await expect.poll(failing).toEqual([expect.stringMatching(/No vault is kept.*permission denied/)]);
  refuse = false;
  await expect.poll(failing).toEqual([]);
});
