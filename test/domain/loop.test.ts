import { expect, test } from 'vitest';
import { entryFor, readReply, resultOf, triedIn } from '../../domain/loop/entry.js';
import { journalAddition } from '../../domain/loop/journal-file.js';
import { renderJournal } from '../../domain/tasks/journal.js';

const PROMPT = 'Task: x\nTried: an earlier idea\nNo new idea: <why>\n';
const SAID = 'I looked around.\nTried: awaited load()\nIf it passes: a race\nIf it fails: look upstream';

test.for([
  ['plain text', SAID],
  ['Windows line ends', SAID.replaceAll('\n', '\r\n')],
  ['Markdown', '- **Tried:** awaited load()\n- **If it passes**: a race\n- **If it fails:** look upstream'],
  ['an echo of the prompt', `${SAID}\n${PROMPT}`],
  ['one JSON result', JSON.stringify({ type: 'result', result: SAID }, null, 2)],
  ['JSON events', `{"type":"start"}\n${JSON.stringify({ item: { text: SAID } })}\n{"type":"end"}`],
])('a reply is read from %s', ([, output]) => {
  const reply = readReply(output, PROMPT);
  expect(reply).toMatchObject({ tried: 'awaited load()', ifPasses: 'a race', ifFails: 'look upstream' });
  expect(reply.stuck).toBeUndefined();
});

test('an agent may give up, or ignore the protocol', () => {
  expect(readReply('No new idea.', PROMPT).stuck).toBe('it gave no reason');
  expect(readReply('Tried a few things. No new idea was needed.', PROMPT)).toEqual({
    lastLine: expect.any(String),
  });
  expect(triedIn(readReply('Done\n', PROMPT), ['a.js', 'b.js'])).toBe('changed a.js, b.js (“Done”)');
});

test('the same failure has the same result, however long it took', () => {
  const run = (ms) => ({
    exitCode: 1,
    output: `> test\n✖ adds up (${ms}ms)\n  at fail (a.js:1)\n1 failed in ${ms}s`,
  });
  expect(resultOf(run(1.5))).toBe('the check exited 1: ✖ adds up · 1 failed');
  expect(entryFor({ tried: 'x', resultBefore: resultOf(run(3)) }, run(40)).lesson).toContain('same error');
});

const journalOf = (count) =>
  renderJournal(
    'Fix it',
    Array.from({ length: count }, (_, i) => ({
      number: i + 1,
      tried: `idea ${i}`,
      result: 'no',
      lesson: 'none',
    })),
    [],
  );

test.for([
  ['no file', ''],
  ['notes with no last newline', '# Loop journal\n\n## Task: Fix it\n### Attempt 1\nTried: by hand'],
  ['Windows line ends', '\uFEFF# Mine\r\n'],
])('the journal file gains each entry once: %s', ([, before]) => {
  let file = before;
  for (const count of [1, 1, 2, 2]) file += journalAddition(file, 'task_1', journalOf(count));
  expect(file.match(/idea \d|task_1/g)).toEqual(['task_1', 'idea 0', 'idea 1']);
  expect(file).toMatch(/\n\r?\n## Task: Fix it\r?\n<!--/);
  expect(/[^\r]\n/.test(file)).toBe(!before.includes('\r'));
});

test.for([
  ['adds spaces', (file) => file.replaceAll('\n', ' \n')],
  ['trims spaces', (file) => file.replace(/ +$/gm, '')],
  ['changes line ends', (file) => file.replaceAll('\n', '\r')],
])('a journal saved by an editor that %s gets no entry twice', ([, save]) => {
  const journal = '# Loop journal\n\n## Task: Fix it\n\n### Attempt 1\nTried: a\nResult: \nLesson: b\n';
  expect(journalAddition(save(journalAddition('', 'task_1', journal)), 'task_1', journal)).toBe('');
});
