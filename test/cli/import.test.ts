import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect } from 'vitest';
import { readRecords } from '../../cli/import/records.js';
import { readLines } from '../../cli/lines.js';
import { readRecords as readLogRecords } from '../../cli/logs/records.js';
import { cliAs } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { failed, pnpmTask, record } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';

function fileOf(content) {
  const path = join(scratchFolder(), 'tasks.jsonl');
  writeFileSync(path, content);
  return path;
}

test('bad lines are reported by number, the rest goes in, and a second import adds nothing', async ({
  system,
  org,
}) => {
  const flood = record([failed('yarn', `${'x'.repeat(12 * 2 ** 20)}\nsh: yarn: not found`)]);
  const lines = [pnpmTask(), '{"id": "cut', '', { ...pnpmTask(), outcome: 'great' }, flood];
  const file = fileOf(
    lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\n'),
  );
  const cli = cliAs(system, org.agent);

  const first = await cli(['import', file]);
  expect(first).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Imported 2 tasks. 2 lines were rejected.'),
  });
  expect(first.stderr).toMatch(/line 2: is not valid JSON.*\n.*line 4: outcome: /);
  expect(JSON.parse((await cli(['import', file, '--json'])).stdout)).toMatchObject({
    created: 0,
    existing: 2,
    rejected: 2,
  });
});

// The first line ends where the first chunk of a UTF-8 file does.
const LINES = ['x'.repeat(256 * 1024 - 1), '', 'café 迁移 \u2028 end'];

test.for([
  ['LF', Buffer.from(LINES.join('\n'))],
  ['CRLF', Buffer.from(`${LINES.join('\r\n')}\r\n`)],
  ['CR', Buffer.from(LINES.join('\r'))],
  ['a byte-order mark', Buffer.from(`\uFEFF${LINES.join('\n')}`)],
  ['UTF-16', Buffer.from(`\uFEFF${LINES.join('\r\n')}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${LINES.join('\n')}`, 'utf16le').swap16()],
])('a file with %s reads like a clean one', async ([, bytes]) => {
  const lines = [];
  for await (const line of readLines(fileOf(bytes))) lines.push(line);
  expect(lines).toEqual([
    { number: 1, text: LINES[0] },
    { number: 3, text: LINES[2] },
  ]);
});

const LAYOUTS = [
  ['on one line', (items) => JSON.stringify(items), [1, 1]],
  [
    'with an item on each line',
    (items) => `[${items.map((item) => JSON.stringify(item)).join(',\n')}]`,
    [1, 2],
  ],
  ['indented', (items) => JSON.stringify(items, null, 2), [2, 7]],
];
const ITEMS = ['a "}" \\', 'b {'].map((msg) => ({ msg, level: 'error', actions: [] }));

test.for(LAYOUTS)('a JSON list %s reads like JSON Lines, as tasks and as logs', async ([, write, lines]) => {
  const path = fileOf(write(ITEMS));
  expect(await Readable.from(readRecords({ path, named: true }, {})).toArray()).toEqual(
    ITEMS.map((record, i) => ({ line: lines[i], record })),
  );
  expect((await Readable.from(readLogRecords(path)).toArray()).flat()).toMatchObject(
    ITEMS.map(({ msg }) => ({ record: { message: msg, level: 'error' } })),
  );
});

test('a list that was cut off loses only its last task', async () => {
  const path = fileOf(JSON.stringify(ITEMS, null, 2).slice(0, -12));
  expect(await Readable.from(readRecords({ path, named: true }, {})).toArray()).toEqual([
    { line: 2, record: ITEMS[0] },
    { line: 7, problem: expect.stringContaining('not valid JSON') },
  ]);
});

test("a log line with Python's NaN keeps its fields", async () => {
  const path = fileOf('{"level": "error", "msg": "Diverged", "loss": NaN, "bounds": [-Infinity, 1]}');
  expect((await Readable.from(readLogRecords(path)).toArray()).flat()).toMatchObject([
    { record: { level: 'error', message: 'Diverged', loss: null } },
  ]);
});
