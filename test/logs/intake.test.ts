import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import protobuf from 'protobufjs';
import { expect } from 'vitest';
import { cliAs, lessonloop } from '../support/cli.js';
import { newOrganisation, refusal, test } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

const stored = async (org) => (await org.reviewer.listLogs()).records.reverse();

test('records are stored once, redacted and clipped, with their own times, in their organisation', async ({
  org,
  system,
}) => {
  const records = [
    {
      id: 'a',
      at: '2015-10-18T18:01:47+02:00',
      level: 'WARNING',
      message: 'login with password=hunter2\0',
      apiKey: 'k',
    },
    {
      id: 'b',
      at: 1445184107,
      level: 50,
      message: 'long '.repeat(10_000),
      tokens: 1e15,
      duration: '9'.repeat(400),
    },
  ];
  expect(await org.agent.sendLogs({ source: 'api', records })).toEqual({ accepted: 2, duplicates: 0 });
  expect(await org.agent.sendLogs({ source: 'api', records })).toEqual({ accepted: 0, duplicates: 2 });

  const [first, second] = await stored(org);
  expect(first).toMatchObject({
    at: '2015-10-18T16:01:47.000Z',
    level: 'warn',
    message: 'login with password=[redacted]',
    fields: { apiKey: '[redacted]' },
  });
  expect(second).toMatchObject({ at: first.at, level: 'error' });
  expect(second.message.length).toBeLessThanOrEqual(4_000);
  expect(await stored(await newOrganisation(system))).toEqual([]);
});

test.for([
  [
    { source: 'api', records: [{ message: 'fine' }, { message: 'x', at: 'yesterday' }] },
    'records[1].at: must be a time',
  ],
  [{ source: 'api', records: [{ level: 'info' }] }, 'records[0].message: is required'],
  [{ source: 'lessonloop:server', records: [] }, 'source: is a name that the server keeps'],
])('a bad batch is refused whole, by its field: %#', async ([batch, message], { org }) => {
  expect(await refusal(org.agent.sendLogs(batch))).toMatchObject({
    status: 400,
    message: expect.stringContaining(message),
  });
  expect(await stored(org)).toEqual([]);
});

const EXPORT = {
  resourceLogs: [
    {
      resource: { attributes: [{ key: 'service.name', value: { stringValue: 'checkout' } }] },
      scopeLogs: [
        {
          logRecords: [
            {
              timeUnixNano: '1614852000000000000',
              severityNumber: 17,
              body: { stringValue: 'Card declined' },
              attributes: [{ key: 'gen_ai.usage.input_tokens', value: { intValue: '120' } }],
            },
          ],
        },
      ],
    },
  ],
};

/** The same export, written field by field so that it does not rest on the server's own schema. */
function protobufExport() {
  const writer = protobuf.Writer.create();
  const field = (number) => writer.uint32((number << 3) | 2);
  const nested = (number, write) => {
    field(number).fork();
    write();
    writer.ldelim();
  };
  const pair = (number, key, value) => nested(number, () => [field(1).string(key), nested(2, value)]);
  nested(1, () => {
    nested(1, () => pair(1, 'service.name', () => field(1).string('checkout')));
    nested(2, () =>
      nested(2, () => {
        writer.uint32((1 << 3) | 1).fixed64('1614852000000000000');
        writer.uint32(2 << 3).int32(17);
        nested(5, () => field(1).string('Card declined'));
        pair(6, 'gen_ai.usage.input_tokens', () => writer.uint32(3 << 3).int64(120));
        field(9).bytes(Buffer.alloc(16, 1));
      }),
    );
  });
  return writer.finish();
}

test.for([
  ['application/json', JSON.stringify(EXPORT)],
  ['application/x-protobuf', protobufExport()],
])(
  'OTLP arrives as %s, and an export that is sent again adds nothing',
  async ([type, body], { org, system, deps }) => {
    const post = (body, headers) =>
      fetch(`${system.url}/v1/logs`, {
        method: 'POST',
        body,
        headers: { authorization: `Bearer ${org.agent.token}`, 'content-type': type, ...headers },
      });
    const reply = await post(body);
    expect([reply.status, reply.headers.get('content-type')]).toEqual([200, expect.stringContaining(type)]);
    expect((await post(gzipSync(body), { 'content-encoding': 'gzip' })).status).toBe(200);
    expect((await post(body.slice(0, 30))).status).toBe(400);
    expect((await post(body, { authorization: '' })).status).toBe(401);

    expect(await deps.db.queries.logRecord.findMany({ where: { org: org.name } })).toMatchObject([
      {
        source: 'checkout',
        at: new Date('2021-03-04T10:00:00Z'),
        level: 'error',
        message: 'Card declined',
        tokens: 120,
      },
    ]);
  },
);

const FILE = [
  '\uFEFF2015-10-18 18:01:47,978 ERROR [main] shop.Cart: Order 17 failed',
  'java.io.IOException: Broken pipe',
  '\tat shop.Cart.save(Cart.java:12)',
  '',
  '{"time": 1445191308000, "level": 30, "msg": "Served order 18"}',
  'ts=2015-10-18T18:01:49Z level=info msg="Served order 19"',
  '',
].join('\r\n');

test('importing a file again adds only what it has gained, gzipped or not', async ({ org, system }) => {
  const path = join(scratchFolder(), 'shop.log');
  const run = async (file) =>
    JSON.parse((await cliAs(system, org.agent)(['logs', 'import', file, '--json'])).stdout);
  writeFileSync(`${path}.1.gz`, gzipSync(FILE));
  expect(await run(`${path}.1.gz`)).toEqual({ accepted: 3, duplicates: 0 });
  appendFileSync(path, `${FILE}no time here\n`);
  expect(await run(path)).toEqual({ accepted: 1, duplicates: 3 });

  expect((await stored(org)).map(({ source, at }) => `${source} ${at}`)).toEqual([
    'shop 2015-10-18T18:01:47.978Z',
    'shop 2015-10-18T18:01:48.000Z',
    'shop 2015-10-18T18:01:49.000Z',
    'shop 2015-10-18T18:01:49.000Z',
  ]);
});

test('patterns need no server, and a cut-off archive is an error', async () => {
  const { stdout } = await lessonloop(['logs', 'patterns', '-', '--json'], { input: FILE });
  expect(JSON.parse(stdout)).toEqual({
    patterns: [
      { template: 'Served order <*>', count: 2, lines: [5, 6] },
      { template: 'Order <*> failed (java.io.IOException)', count: 1, lines: [1] },
    ],
  });
  expect(
    await lessonloop(['logs', 'patterns', '-'], { input: gzipSync(FILE).subarray(0, 60) }),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('unexpected end of file'),
  });
});
