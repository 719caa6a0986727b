import { expect, test } from 'vitest';
import {
  briefingOf,
  DISTIL_INSTRUCTIONS,
  groundedLesson,
  isWorthDistilling,
} from '../../domain/learning/distil.js';
import { promptCharacters } from '../../domain/model/size.js';
import { clustersFrom } from '../support/learning.js';
import { edited, failed, ran, times, wrapsError } from '../support/records.js';

const [LINT] = clustersFrom(times(8, wrapsError));
const PROBLEM = '`wrapcheck` rejects a bare `return nil, err` from another package';

function kept(lesson, cluster = LINT) {
  const answer = {
    lesson: { problem: PROBLEM, workedIn: ['E1'], general: false, ...lesson },
    sameAs: [],
    retire: [],
  };
  return groundedLesson(answer, cluster, briefingOf(cluster, [], 50_000), []);
}

test('a model is shown the whole error, the edits, what the agent said and the output that followed', () => {
  const { tasksThatMetIt, episodes } = JSON.parse(briefingOf(LINT, [], 50_000).prompt);
  expect([tasksThatMetIt, episodes.length]).toEqual([8, 5]);
  expect(episodes[0]).toMatchObject({
    error: expect.stringContaining('(wrapcheck)\n\t\treturn nil, err'),
    edits: [{ removed: ['return nil, err'], added: [expect.stringContaining('%w')] }],
    next: [{ said: 'I will wrap it.' }, { output: '0 issues.' }],
  });
});

test("a small model's prompt fits its context", () => {
  const { prompt, shown } = briefingOf(
    LINT,
    [{ text: 'x'.repeat(400), status: 'trial' }],
    promptCharacters(4_096),
  );
  expect(Buffer.byteLength(DISTIL_INSTRUCTIONS + prompt)).toBeLessThanOrEqual(promptCharacters(4_096));
  expect(shown).not.toEqual([]);
});

test("a model's words are its own, if its code is the tasks'", () => {
  expect(
    kept({ advice: 'Give each borrowed error some context: `fmt.Errorf("<what>: %w", err)`.' }),
  ).toMatchObject({
    text: `${PROBLEM}. Fix: Give each borrowed error some context: \`fmt.Errorf("<what>: %w", err)\`.`,
    triggers: ['edit:*.go'],
  });
});

test('a part of a stored lesson does not replace it', () => {
  const stored = { text: '`make lint` fails with “unwrapped (wrapcheck)”. Fix: use `fmt.Errorf`.' };
  const lesson = { problem: '`make lint` fails with', advice: 'Use `fmt.Errorf`', workedIn: [] };
  const keptBeside = (neighbours) =>
    groundedLesson({ lesson }, LINT, briefingOf(LINT, neighbours, 50_000), neighbours);
  expect(keptBeside([])).toBeDefined();
  expect(keptBeside([stored])).toBeUndefined();
});

test('code that is said twice is no rambling', () => {
  const wrapped = 'return nil, fmt.Errorf("…: %w", err)';
  expect(kept({ advice: `Write \`${wrapped}\`, and in tests also \`${wrapped}\`.` })).toBeDefined();
});

test.for([
  ['invents a name', { advice: 'Wrap it with `errors.Wrap(err)`.' }],
  ['invents a path outside backticks', { advice: 'Use `fmt.Errorf`, and see docs/errors/wrap.md.' }],
  ['invents its problem', { problem: '`bazel build` rejects it', advice: 'Use `fmt.Errorf`.' }],
  ['says nothing concrete', { advice: 'Fix the error and try again.' }],
  ['only repeats the command that failed', { advice: 'Run `make lint`.' }],
  ['does not say what it is about', { problem: 'Something goes wrong', advice: 'Use `fmt.Errorf`.' }],
  ['advises a bypass', { advice: 'Use `fmt.Errorf`, or skip the linter.' }],
  ['rambles', { advice: `Use \`fmt.Errorf\`. ${'It is good to wrap it. '.repeat(4)}` }],
])('a lesson that %s is dropped', ([, lesson]) => {
  expect(kept(lesson)).toBeUndefined();
});

test('a command that only a tool printed may be quoted, and never advised', () => {
  const task = () => [
    failed('make', 'error: cache is invalid, please run ./wipe.sh --all'),
    ran('make clean'),
    ran('make'),
  ];
  const [cluster] = clustersFrom(times(3, task));
  const problem = '`make` says to run `./wipe.sh --all`';
  expect(kept({ problem, advice: 'Run `make clean` first.' }, cluster)).toBeDefined();
  expect(kept({ problem, advice: 'Run `make clean` and `./wipe.sh --all`.' }, cluster)).toBeUndefined();
});

test('failing tests and stray compile errors cost no model call', () => {
  const task = (i) => [
    failed('go test', `--- FAIL: Test${i}\na.go:1:1: undefined: name${i}x`),
    edited('a.go', 'a', `b${i}`),
    ran('go test'),
  ];
  expect(clustersFrom(times(5, task)).map(isWorthDistilling)).toEqual([false, false]);
  expect(isWorthDistilling(LINT)).toBe(true);
});
