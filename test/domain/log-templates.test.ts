import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RecordReader } from '../../domain/logs/lines.js';
import { rootOf, TemplateMiner } from '../../domain/logs/miner.js';
import { gistOf, keptRecord } from '../../domain/logs/record.js';

const NOW = new Date('2026-02-01T00:00:00Z');

function templatesOf(messages) {
  const miner = new TemplateMiner();
  for (const message of messages) miner.add(message);
  return miner.settle().map(({ template }) => template);
}

test.each([
  ['Sent <*> to <*>', ['Sent 12 bytes to db.example.org:5432', 'Sent 2048 bytes (2.0 KB) to 10.0.0.7:5432']],
  ['Locked out user <*> again', ['Locked out user ada again', 'Locked out user grace.h again']],
  ['Unknown user <*> from <*>', ['ada', 'user', ''].map((name) => `Unknown user ${name} from 10.0.0.7`)],
  ['Draining <*> now', ['Draining rack-7 now', 'Draining rack-[1-4,9] now']],
  ['Wrong key for <*> at the gate', ['ada', 'lin', 'bob'].map((name) => `Wrong key for ${name} at the gate`)],
  ['Cannot reach <*> today', ['Cannot reach gateway:80 today', 'Cannot reach 10.0.0.1:80 today']],
  ['Peer <*> has left', ['Peer 1.2.3.4 (Mail.Example.NET) has left', 'Peer 1.2.3.5 () has left']],
  ['Lost <*> during sync', ['Lost alpha during sync', 'Lost node-12 during sync']],
  [
    'Peer <*> left at <*>',
    ['Peer 1.2.3.4 () left at Mon Jan  5 10:00:00 2026', 'Peer fe80::1:ab (a.example.org) left at 12:00'],
  ],
  [
    'Dropped <*> from the queue',
    ['Dropped job_1 from the queue', 'Dropped job_2 job_3, job_4 from the queue'],
  ],
  [
    "Opened '<*>' for editing",
    ['my notes', 'a to do list', 'plan', 'the budget', 'our trip'].map(
      (name) => `Opened '${name}' for editing`,
    ),
  ],
  ['Fetched <*> owner=<*>', ['Fetched /a/b?page=2&q=x owner=ada', 'Fetched https://example.org/c owner=']],
  ['订单<*>支付失败', ['订单123支付失败', '订单9支付失败']],
])('values of any kind and length give one template: %s', (template, messages) => {
  expect(templatesOf(messages)).toEqual([template]);
});

test.each([
  [['started', 'paused', 'resumed', 'stopped', 'killed', 'moved'].map((deed) => `The worker ${deed}`)],
  [['GET', 'PUT', 'POST', 'HEAD', 'PATCH', 'DELETE'].map((method) => `Took "${method} /cart" today`)],
  [['Type', 'Range', 'Syntax'].map((kind) => `The job ended in ${kind}Error`)],
  [['Backup ended status=ok', 'Backup ended status=failed', 'Backup ended status=3']],
  [['Cannot reach the cache', 'Cannot reach the database']],
])('different events stay apart: %j', (messages) => {
  expect(templatesOf(messages)).toHaveLength(messages.length);
});

const often = (message) => Array.from({ length: 20 }, () => message);

test.each([
  ['www.example.net:443 closed, 9 bytes', 'img-eu.example.net:443 closed, 12 bytes'],
  ['Tunnel to a.example.net:443 for 10.0.0.1 is up', 'Tunnel to a.example.net:https for ::1 is up'],
  ['A1B2C3: queued as a/b/c now', 'NOQUEUE: queued as README now'],
  ['Runner r-12 went offline', 'Runner Living Room TV went offline'],
  ['Saved /srv/a.pdf to disk', 'Saved /srv/My Files/plan (1).pdf to disk'],
  ['Namespace ns-1 is over its quota', 'Namespace staging is over its quota'],
  ['status unpacked libc6:amd64', 'status unpacked libgpg-error-dev:amd64'],
  ['Accepted the new key for ada today', 'Accepted the new key for lin today'],
  ['eth0: station 1a:2b:3c:4d:5e:6f joined', 'eth0: station 10:20:30:4d:5e:6f joined'],
])('an odd line joins a large group: %s, %s', (usual, odd) => {
  const bodies = [...often(usual), odd].map((message) => gistOf(message).body);
  expect(templatesOf(bodies)).toHaveLength(1);
  expect(templatesOf(bodies.toReversed())).toEqual(templatesOf(bodies));
});

test.each([
  ['Backup 7 took 3 s', 'Backup 7 failed and took 3 s'],
  ['The check of disk 1 gave 0', 'The check of disk 1 gave timeout'],
  ['Task 12 on host-1', 'Task killed on host-1'],
  ['Connected to 10.0.0.1', 'Connected to 10.0.0.1 after a pause'],
  ['Wrong key for u1 from 10.0.0.1', 'Wrong key for unknown account u1 from 10.0.0.1'],
  ['Login from 10.0.0.1', 'Login from 10.0.0.1 mode=2'],
  ['The upstream server is now: healthy', 'The upstream server is now: unreachable'],
])('a rare event stays out of a large group: %s, %s', (usual, rare) => {
  expect(templatesOf([...often(usual), rare])).toHaveLength(2);
});

test('a word that is a value in one template is one in others', () => {
  const started = ['build', 'lint', 'docs'].map((job) => `Started the job ${job} just now`);
  expect(templatesOf([...started, 'Job build waits', 'Job lint waits'])).toHaveLength(2);
});

test('a JSON line with a last comma keeps its time and level', () => {
  const reader = new RecordReader(NOW);
  reader.push(1, '{"time": "2026-01-02 10:00:00", "level": "error", "msg": "Ready",},');
  expect(reader.end().record).toEqual({ at: '2026-01-02T10:00:00.000Z', level: 'error', message: 'Ready' });
});

test('every message is counted in exactly one template', () => {
  const word = fc.constantFrom(
    'open',
    'for',
    'ada',
    'lin',
    'bob',
    'user',
    '12',
    'a=b',
    '(x y)',
    '<*>',
    'disk',
    ':',
  );
  const messages = fc.array(
    fc.array(word, { maxLength: 5 }).map((words) => words.join(' ')),
    { minLength: 50, maxLength: 300 },
  );
  const property = fc.property(messages, (all) => {
    const miner = new TemplateMiner();
    const groups = all.map((message) => miner.add(message));
    const settled = miner.settle();
    expect(settled.map(({ count }) => count)).toEqual(
      settled.map((root) => groups.filter((group) => rootOf(group) === root).length),
    );
    expect(settled.reduce((sum, { count }) => sum + count, 0)).toBe(all.length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('text with no structure cannot grow the miner without end', () => {
  const word = (n) => `q${[...String(n)].map((digit) => 'hjklmpqrtv'[digit]).join('')}`;
  expect(templatesOf(Array.from({ length: 16_000 }, (_, n) => word(n))).length).toBeLessThanOrEqual(10_001);
});

test.each([
  ['2026-01-02T12:00:00.5+02:00  INFO 12 --- [ main] a.b.App : Ready', '2026-01-02T10:00:00.500Z', 'info'],
  ['2026-01-02 10:00:00,120 - shop.db - ERROR - Ready', '2026-01-02T10:00:00.120Z', 'error'],
  ['2026/01/02 10:00:00 [warn] Ready', '2026-01-02T10:00:00.000Z', 'warn'],
  ['[Fri Jan 02 10:00:00 2026] [crit] Ready', '2026-01-02T10:00:00.000Z', 'fatal'],
  ['Dec 31 10:00:00 gate cron[12]: Ready', '2025-12-31T10:00:00.000Z', undefined],
  ['W0102 10:00:00.000123    47 main.go:42] Ready', '2026-01-02T10:00:00.000Z', 'warn'],
  ['10.0.0.1 - ada [02/Jan/2026:03:00:00 -0700] Ready', '2026-01-02T10:00:00.000Z', undefined],
  ['1/2/2026 10:00:00 PM DEBUG Ready', '2026-01-02T22:00:00.000Z', 'debug'],
  ['1767348000 Ready', '2026-01-02T10:00:00.000Z', undefined],
  ['2026-01-02T10:00:00Z stderr F 2026-01-02 11:00:00 WARN Ready', '2026-01-02T10:00:00.000Z', 'warn'],
  ['Jan  2 10:00:00 gate shop[7]: 2026/01/02 10:00:00 [error] Ready', '2026-01-02T10:00:00.000Z', 'error'],
  ['1767348000 relay-1 Jan 2 02:00:00 gate cron[12]: Ready', '2026-01-02T10:00:00.000Z', undefined],
  ['2026-01-02\u00a010:00:00\u00a0WARN\u00a0Ready', '2026-01-02T10:00:00.000Z', 'warn'],
  ['Jan 2, 2026 10:00:00\u202fPM INFO Ready', '2026-01-02T22:00:00.000Z', 'info'],
  ['\u200e2026\u201101\u201102\u200910:00:00\u22120100 Ready', '2026-01-02T11:00:00.000Z', undefined],
  ['[ERROR] Ready', NOW.toISOString(), 'error'],
])('a header gives its time and level: %s', (message, at, level) => {
  expect(keptRecord({ message }, NOW)).toMatchObject({ at: new Date(at), level, shape: 'Ready' });
});

test.each([
  [{ message: 'The lease ends at 2030-01-01 10:00:00' }, { at: NOW }],
  [{ message: 'Connection refused by peer' }, { failing: true }],
  [{ message: 'Checked 9 files, 0 errors' }, { failing: false }],
  [{ message: '"GET /a HTTP/1.1" 503 12', level: 'info' }, { failing: true }],
  [{ message: 'The query took 1.5 s' }, { durationMs: 1_500 }],
  [{ message: 'GET /a 200 12ms' }, { durationMs: 12 }],
  [{ message: 'done', elapsed_us: 2_000 }, { durationMs: 2 }],
  [{ message: 'Retrying in 30 s' }, { durationMs: undefined }],
  [{ message: 'done', usage: { prompt_tokens: 7, completion_tokens: 2 } }, { tokens: 9 }],
  [{ message: 'done', at: '2026-01-02\u00a010:00:00' }, { at: new Date('2026-01-02T10:00:00Z') }],
  [{ message: 'The query took 1.5\u00a0s' }, { durationMs: 1_500 }],
  [{ message: 'done', elapsed: '2\u202fs' }, { durationMs: 2_000 }],
  [{ message: 'done', usage: { input_tokens: '1,200', output_tokens: ' 34' } }, { tokens: 1_234 }],
  [{ message: 'Usage: {"total_tokens": "1234"}' }, { tokens: 1_234 }],
  [{ message: 'Spent 1,234 tokens' }, { tokens: 1_234 }],
])('a record is read for what it measures: %j', (record, read) => {
  expect(keptRecord(record, NOW)).toMatchObject(read);
});

test.each([
  [
    'Python',
    'ERROR Job failed\nTraceback (most recent call last):\n  File "a.py", line 1\n    run()\nKeyError: 1',
    'ERROR Job failed (KeyError)',
  ],
  [
    'Java',
    '[ERROR] Job failed\na.OuterException: x\n\tat a.B.c(B.java:1)\nCaused by: a.InnerError\n\t... 3 more',
    'Job failed (a.InnerError)',
  ],
  ['Node', 'TypeError: x is odd\n    at run (a.js:1:1) {\n  code: 1\n}', 'TypeError: x is odd'],
  ['Go', 'panic: oh no\ngoroutine 1 [running]:\nmain.main()\n\t/a/main.go:5 +0x1d', 'panic: oh no'],
  ['pino', '{"msg": "Job failed", "err": {"stack": "RangeError: x\\n  at run"}}', 'Job failed (RangeError)'],
])('a stack trace from %s is one record', (_, trace, gist) => {
  const reader = new RecordReader(NOW);
  const pushed = `Before\n${trace}\nAfter\n  indented`.split('\n').map((text, i) => reader.push(i + 1, text));
  const records = [...pushed, reader.end()].filter(Boolean);
  expect(records.map(({ record }) => gistOf(record.message).body)).toEqual([
    'Before',
    gist,
    'After',
    'indented',
  ]);
});
