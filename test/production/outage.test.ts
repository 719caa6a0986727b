import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { openDatabase } from '../../adapters/database/database.js';
import { isDatabaseOutage } from '../../adapters/database/outage.js';
import { postgresEngine } from '../../adapters/database/postgres.js';
import { createApi } from '../../api/app.js';
import { createClient } from '../../clients/typescript/index.js';
import { listen } from '../../server/listen.js';
import { refusal, test } from '../support/fixtures.js';
import { SHOP } from '../support/records.js';

function fatal(code) {
  const fields = Buffer.from(`SFATAL\0C${code}\0Mnot now\0\0`);
  return Buffer.concat([Buffer.from([0x45, 0, 0, 0, fields.length + 4]), fields]);
}

const OUTAGES = {
  'hangs up': (socket) => socket.end(),
  'resets the connection': (socket) => socket.resetAndDestroy(),
  'is starting': (socket) => socket.end(fatal('57P03')),
  'is shutting down': (socket) => socket.end(fatal('57P01')),
  'has no connection left': (socket) => socket.end(fatal('53300')),
};

test.for(Object.keys(OUTAGES))('a database that %s gets the caller a 503', async (outage, { deps, org }) => {
  const server = createServer((socket) =>
    socket.on('error', () => {}).once('data', () => OUTAGES[outage](socket)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const db = openDatabase(postgresEngine(`postgresql://ada@127.0.0.1:${server.address().port}/x`, deps.log));
  const listener = await listen('127.0.0.1', 0);
  onTestFinished(() => Promise.all([listener.close(), db.close(), server.close()]));
  listener.serve(createApi({ ...deps, db }, { host: '127.0.0.1' }));

  const agent = createClient({ url: listener.url, token: org.agent.token, retries: 0 });
  expect(await refusal(agent.startTask(SHOP))).toMatchObject({ status: 503, code: 'UNAVAILABLE' });
  for (const query of [() => db.queries.$queryRaw`SELECT 1`, () => db.transaction((tx) => tx.task.count())])
    await expect(query()).rejects.toSatisfy(isDatabaseOutage);
});

test('a query that is wrong is no outage', async ({ deps }) => {
  expect(await deps.db.queries.$queryRaw`SELECT 1 / 0`.catch(isDatabaseOutage)).toBe(false);
});
