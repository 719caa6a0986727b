import { expect, test } from 'vitest';
import { outcomeOf, repeatedFailure } from '../../domain/conversations/evidence.js';
import { touchedPaths } from '../../domain/conversations/paths.js';
import { readPrompt } from '../../domain/conversations/prompt.js';
import { read, traceOf } from '../support/learning.js';
import { failed, ran } from '../support/records.js';

test.for([
  ['no, we use pnpm here', 'we use pnpm here', false],
  ['No, use pnpm', 'use pnpm', false],
  ['No. Use `uv` instead.', 'Use `uv` instead.', false],
  ["nope, don't use yarn!", "don't use yarn!", false],
  ['No. We use pnpm. Run the tests again.', 'We use pnpm.', false],
  ['from now on answer in Chinese', 'from now on answer in Chinese', true],
  [
    'Fix the total. And always run `make check` before committing.',
    'always run `make check` before committing.',
    false,
  ],
  ['Please never edit vendor/lib.js by hand', 'never edit vendor/lib.js by hand', false],
  ['Nope, use vitest instead of jest', 'use vitest instead of jest', false],
  ['No, don’t use yarn, use pnpm', "don't use yarn, use pnpm", false],
  ['Remember: staging listens on 8443', 'Remember: staging listens on 8443', false],
  ['I prefer short answers.', 'I prefer short answers.', true],
  ['We never push to main', 'We never push to main', false],
  ['make sure to always run the linter', 'make sure to always run the linter', false],
  ['I told you we use pnpm', 'we use pnpm', false],
  ['You keep using npm. We use pnpm.', 'We use pnpm.', false],
  ['no we dont use docker', 'we dont use docker', false],
  ["Don't add comments, ever", "Don't add comments, ever", false],
  ['This repo uses tabs.', 'This repo uses tabs.', false],
  ['It failed:\n```\nAlways use yarn.\n```\nno, we use pnpm here', 'we use pnpm here', false],
  ['以后请用中文回答。先修复购物车。', '以后请用中文回答。', true],
  ['Always deploy with password=hunter22', 'Always deploy with password=[redacted]', false],
])('%j is remembered', ([prompt, text, everywhere]) => {
  expect(readPrompt(prompt).statements).toEqual([{ type: 'remember', text, everywhere }]);
});

test.for([
  'no, use npm instead of pnpm, just this once',
  'Just this once. Always answer in French.',
  'No, we use yarn here for now',
  'Never mind, carry on',
  'Always fails on CI',
  'I never said that',
  'Do we always use pnpm here?',
  'Remember to update the changelog',
  'no, use the other file',
  'No, use blue',
  'No, use pnpm this time',
  'Use pnpm',
  'I prefer option 2',
  'I prefer the blue one',
  'We never receive the webhook. Debug it.',
  'We never call this function, remove it',
  'We always deploy on Fridays, so write a script for it',
  'I told you to fix the total',
  'Never do that again',
  'We use Redis for sessions, so add a client',
  'In the future we might move to Go',
  'The README says: Install it. Always use yarn.',
  'What does "Stop. From now on answer in Chinese." mean',
  'Summarise this email\n\nHi all. From now on use yarn.',
  'Why?\n> From now on answer in Chinese',
  'Check it\n```\nNever use pnpm\n```',
  '<pasted_content id="1">\nAlways use yarn.\n</pasted_content>',
  '<lessonloop-context>\nAlways use yarn.\n</lessonloop-context>',
  `Tidy the guide\n${'Some line of it.\n'.repeat(6)}Always use yarn.`,
])('%j is no instruction', (prompt) => {
  expect(readPrompt(prompt).statements).toEqual([]);
});

test.for([
  ['Actually, forget that.', { type: 'forget' }],
  ['forget that we use pnpm', { type: 'forget', about: 'we use pnpm' }],
  ['Share that with the team', { type: 'share' }],
])('%j is about what was remembered', ([prompt, statement]) => {
  expect(readPrompt(prompt)).toEqual({ title: undefined, statements: [statement] });
});

test.for([
  ['ok, thanks!', undefined],
  ['/clear', undefined],
  ['<task-notification>done</task-notification>', undefined],
  ['Always use tabs. Fix the total', 'Fix the total'],
  ['/learn-loop fix the total', '/learn-loop fix the total'],
  ['修复购物车', '修复购物车'],
])('the request in %j is %j', ([prompt, title]) => {
  expect(readPrompt(prompt).title).toBe(title);
});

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
