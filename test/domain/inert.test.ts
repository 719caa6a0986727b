import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { activitySection } from '../../domain/projects/activity.js';
import { renderLearnings } from '../../domain/rules/learnings-file.js';
import { readDomainFile, withEntry } from '../../domain/sharing/domain-file.js';
import { withHotLine } from '../../domain/sharing/repository.js';
import { renderJournal } from '../../domain/tasks/journal.js';
import { escapeControls, inertMarkdown, unescapeMarkdown } from '../../domain/text/inert.js';
import { conflictBlock } from '../../domain/vault/body.js';

const ACTIVE = [
  '<script>',
  '<img src=x>',
  '![a](http://h/p)',
  '<\0script>',
  '\u001b]0;title\u0007',
  '\u009b2J',
  '\u202e',
];
const GRAMMAR = [
  '`',
  '``',
  '```',
  '\n```\n',
  '~~~',
  '\n',
  '\n\n',
  '\r',
  '\u2028',
  '\\',
  ' ',
  '    ',
  '- ',
  '> ',
  '|',
  '\n-|-\n',
];
const PIECES = [...ACTIVE, ...GRAMMAR, '`<script>`', '[a](', ')', '[a]: ', 'http://h/', 'word'];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 10 }).map((parts) => parts.join(''));

const entry = (text) => ({
  ...{ domain: 'ops', key: 'k', kind: 'insight', text, title: text },
  ...{ tags: [], paths: [], operations: [], stages: [], citations: [] },
});

const FILES = {
  'any Markdown': inertMarkdown,
  'a journal': (a, b) =>
    renderJournal(
      a,
      [{ number: 1, tried: a, result: b, lesson: a }],
      [{ afterAttempt: 1, author: 'ada', text: b }],
    ),
  "a step's rules": (a, b) =>
    renderLearnings(
      'review',
      [a, b].map((text) => ({ text, project: null, paths: [] })),
    ),
  'a README': (title, summary) =>
    activitySection([{ title, summary, agentType: 'a', outcome: 'failed', endedAt: null }]),
  'a shared file': (a) => withEntry(undefined, entry(a)),
  'a shared hot index': (a) => withHotLine(undefined, entry(a), true),
  "a note's conflict": (a) => conflictBlock(inertMarkdown(a)),
};

test.each(Object.keys(FILES))(
  'in %s, stored text runs nothing, fetches nothing and moves no cursor',
  (file) => {
    fc.assert(
      fc.property(texts, texts, (a, b) => {
        const markdown = FILES[file](a, b);
        expect(markdown).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
        expect(marked.parse(markdown)).not.toMatch(/<(?:script|img)/);
      }),
      { seed: 1, numRuns: 1_000 },
    );
  },
);

test.each([
  ['Return `Vec<u8>` if a < b', 'Return `Vec<u8>` if a < b'],
  ['Use:\n```html\n<script></script>\n```\nnot <b>', 'Use:\n```html\n<script></script>\n```\nnot &lt;b>'],
  ['Expected <div>, got ![x](y)', 'Expected &lt;div>, got !&#91;x](y)'],
])('%j is written as %j, and read back', (text, written) => {
  expect([inertMarkdown(text), unescapeMarkdown(written)]).toEqual([written, text]);
  expect(readDomainFile('ops', withEntry(undefined, entry(text)))[0].entry.text).toBe(text);
});

test('JSON holds no control character, and says the same', () => {
  const json = escapeControls(JSON.stringify('\u001b[2J\u009b2J\u007f'));
  expect([/\p{Cc}/u.test(json), JSON.parse(json)]).toEqual([false, '\u001b[2J\u009b2J\u007f']);
});
