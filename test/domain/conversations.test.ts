import { expect, test } from 'vitest';
import { outcomeOf, repeatedFailure, touchedPaths } from '../../domain/conversations/trace.js';
import { read, traceOf } from '../support/learning.js';
import { failed, ran } from '../support/records.js';

const edit = (file_path) => ({ tool: 'Edit', input: { file_path }, ok: true });
const RED = failed('npm test', '1 failed');

test.for([
  ['no check', [ran('ls'), edit('a.ts')], 'unknown'],
  ['a pass after a fix', [RED, edit('a.ts'), ran('cd api && npm test 2>&1')], 'succeeded'],
  ['an edit after the pass', [ran('npm test'), edit('a.ts')], 'unknown'],
  [
    'prose and a commit after the pass',
    [ran('npm test'), edit('README.md'), ran('git add -A && git commit')],
    'succeeded',
  ],
  ['a passing build beside failing tests', [RED, ran('npm run build')], 'failed'],
  ['a pipe that hides a failure', [ran('npm test | tail', '1 failed')], 'failed'],
  ['a failure, then a pass behind a pipe', [RED, ran('npm test | tail', '3 passed')], 'succeeded'],
  [
    'a missing runner, then a pass behind a pipe',
    [ran('pytest | tail', 'bash: pytest: command not found'), ran('make check | tail', '3 passed')],
    'succeeded',
  ],
  ['a missing runner alone', [failed('pytest', 'bash: pytest: command not found')], 'unknown'],
  ['a failure, then a pipe that says nothing', [RED, ran('npm test | tail')], 'unknown'],
])('the outcome of %s', ([, actions, outcome]) => {
  expect(outcomeOf(traceOf(actions))).toBe(outcome);
});

test.for([
  ['at once', [RED], true],
  ['after looking around', [RED, ran('cat package.json'), { tool: 'Read', input: {}, ok: true }], true],
  ['after an edit', [RED, edit('a.ts')], false],
  ['after an install', [RED, ran('npm ci')], false],
  ['after waiting', [RED, ran('sleep 5')], false],
  ['in another folder', [{ ...RED, cwd: '/api' }], false],
  ['after a pass', [RED, ran('npm test')], false],
])('running a failed command again %s', ([, actions, warned]) => {
  expect(repeatedFailure(traceOf(actions), read(RED)) !== undefined).toBe(warned);
});

test.for([
  ['/repo', { tool: 'Read', input: { file_path: '/repo/src/a.ts' } }, ['src/a.ts']],
  ['/repo', { tool: 'Read', input: { file_path: '/repo-two/a.ts' } }, []],
  ['/repo', { tool: 'Bash', input: { command: 'cat ../b.ts /etc/hosts' }, cwd: '/repo/src' }, ['b.ts']],
  [
    '/repo',
    { tool: 'apply_patch', input: { command: '*** Begin Patch\n*** Update File: src/a.ts\n' } },
    ['src/a.ts'],
  ],
  ['C:\\repo', { tool: 'Edit', input: { file_path: 'C:\\repo\\src\\a.ts' } }, ['src/a.ts']],
])('in %s, %j touches %j', ([root, action, paths]) => {
  expect(touchedPaths(read({ ok: true, ...action }), root)).toEqual(paths);
});
