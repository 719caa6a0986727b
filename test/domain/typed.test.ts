import { expect, test } from 'vitest';
import { Action } from '../../domain/actions/action.js';
import { Duration, parseInput } from '../../domain/parse.js';
import { readInteger } from '../../domain/text/typed.js';

test.each([
  [12, 12],
  [' 12 ', 12],
  ['12.0', 12],
  ['-1', -1],
  ['1,234,567', 1_234_567],
  ['1\u202f234', 1_234],
  ...['1.234', '1.000', '1,5', '12 tokens', '', '0x10', 1.5, null, true].map((given) => [given, undefined]),
])('%j as a whole number is %j', (given, number) => {
  expect(readInteger(given)).toBe(number);
});

test("an action's counts may be strings, and its time and a duration may hold a no-break space", () => {
  const action = {
    tool: 'shell',
    input: 'ls',
    ok: true,
    at: '2026-01-02\u00a010:00:00',
    inputTokens: '1200',
    exitCode: '2',
  };
  expect(parseInput(Action, action)).toMatchObject({
    at: new Date('2026-01-02T10:00:00Z'),
    inputTokens: 1_200,
    exitCode: 2,
  });
  expect(() => parseInput(Action, { ...action, outputTokens: 'many' })).toThrow(
    'outputTokens: must be a whole number',
  );
  expect(Duration.parse('15\u00a0min')).toBe(900_000);
});
