import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../domain/logs/analyse.js';
import { findFailingSize } from '../../domain/logs/failing-size.js';
import { keptRecord } from '../../domain/logs/record.js';
import { diskErrors, series, steady } from '../support/logs.js';
import { times } from '../support/records.js';

function entriesOf(records, fresh) {
  const kept = records.flat().map((record) => keptRecord(record, new Date()));
  return kept.map((record) => ({ ...record, at: record.at.getTime(), fresh }));
}

const look = (baseline, fresh, open = []) =>
  analyse([...entriesOf(baseline, false), ...entriesOf(fresh, true)], { open, ended: [] });

const saying = (count, second, every, record) => series(count, second, every, () => record);

const FAULTS = [
  ['new-error', (second) => diskErrors(30, second)],
  ['spike', (second) => saying(60, second, 500, { level: 'warn', message: 'Cache entry 1 is stale' })],
  ['spike', (second) => saying(300, second, 100, { message: '"GET /cart HTTP/1.1" 200 12' })],
  ['retry-storm', (second) => saying(60, second, 500, { level: 'info', message: 'Retrying the upload' })],
  ['slowdown', (second) => saying(60, second, 500, { level: 'info', message: 'Served order 1 in 900 ms' })],
  [
    'token-waste',
    (second) => saying(20, second, 1_500, { level: 'info', message: 'Asked the model', tokens: 9_000 }),
  ],
];

test.each(FAULTS)('a %s is raised, grows while it lasts, and ends', (kind, fault) => {
  const first = [steady(30, 600), fault(600)];
  const raised = look([steady(600)], first);
  expect(raised).toMatchObject([{ kind }]);

  const second = [steady(30, 630), fault(630)];
  const lasting = look([steady(600), ...first], second, raised);
  expect(lasting).toMatchObject([{ kind, since: raised[0].since }]);
  expect(lasting[0].numbers.count).toBeGreaterThan(raised[0].numbers.count);

  expect(look([steady(600), ...first, ...second], [steady(300, 660)], lasting)).toEqual([]);
});

test.each([
  [
    '<*>-<*> closed early, <*>',
    (i) => `${['img-eu', 'www'][i % 2]}.example.net:443 closed early, ${i} bytes`,
  ],
  [
    'Job lint of <*> by root',
    (i) => `Job lint of ${['main', 'next', 'docs', 'beta'][i % 4]} was dropped by root`,
  ],
])('a finding that 0.1.0 stored as %s goes on, and is not raised again', (subject, say) => {
  const fault = (second) => series(40, second, 500, (i) => ({ level: 'error', message: say(i) }));
  const first = [steady(30, 600), fault(600)];
  const [raised] = look([steady(600)], first);
  expect(raised.subject).not.toBe(subject);
  const lasting = look([steady(600), ...first], [steady(30, 630), fault(630)], [{ ...raised, subject }]);
  expect(lasting).toMatchObject([{ subject, since: raised.since, numbers: { count: 80 } }]);
});

const warning = { level: 'warn', message: 'The queue is long' };

test.each([
  ['one new error', [steady(600)], [steady(60, 600), diskErrors(1, 630)]],
  ['an error that was always there', [diskErrors(600, 0)], [diskErrors(600, 600)]],
  [
    'a busy hour',
    [saying(600, 0, 1_000, { message: 'Read' }), saying(600, 0, 1_000, { message: 'Wrote' })],
    [saying(600, 600, 100, { message: 'Read' }), saying(600, 600, 100, { message: 'Wrote' })],
  ],
  [
    'a burst like those before it',
    [steady(900), ...times(3, (i) => saying(30, i * 300, 100, warning))],
    [steady(60, 900), saying(30, 900, 100, warning)],
  ],
  ['a month with no logs', [saying(50, 0, 1_000, warning)], [saying(600, 30 * 86_400, 1_000, warning)]],
  [
    'one slow request',
    [steady(600)],
    [steady(60, 600), saying(1, 630, 1, { message: 'Served order 1 in 90 s' })],
  ],
])('%s finds nothing', (_, baseline, fresh) => {
  expect(look(baseline, fresh)).toEqual([]);
});

test('steady noise finds nothing, with a long tail of rare errors and of slow requests', () => {
  const line = fc.record({ kind: fc.nat(9_999), slow: fc.nat(999) });
  const property = fc.property(fc.noBias(fc.array(line, { minLength: 1_500, maxLength: 1_500 })), (lines) => {
    const entries = lines.map(({ kind, slow }, i) => ({
      at: i * 1_000,
      shape: 'x'.repeat(Math.ceil(1_000 / (kind / 10 + 1))),
      failing: kind < 3_000,
      durationMs: 50_000 / (slow + 1),
      fresh: i >= 750,
    }));
    expect(analyse(entries, { open: [], ended: [] })).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 30, endOnFailure: true });
});

test.each([
  ['failures that ignore size', 200, (i) => i % 2 === 0, undefined],
  ['too few tasks', 12, (i) => i >= 6, undefined],
  ['failures past a size', 100, (i) => i >= 70 || i % 10 === 0, 70_000],
])('the failing size of %s', (_, count, fails, tokens) => {
  const spends = times(count, (i) => ({ at: i, tokens: (i + 1) * 1_000, failed: fails(i) }));
  expect(findFailingSize('coding', spends)?.numbers.tokens).toBe(tokens);
});
