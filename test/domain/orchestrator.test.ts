import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { adviceFrom } from '../../domain/orchestrator/advice.js';
import { kindOfTask } from '../../domain/orchestrator/task-kind.js';
import { digestReadme } from '../../domain/projects/digest.js';
import { marked, withMarkedSection } from '../../domain/projects/readme.js';
import { DAY, HOUR } from '../../domain/time.js';

describe('a README with no model', () => {
  test('gives each part from its heading or label', () => {
    const readme = `# Shop\n\nSells tea to cafés.\n\n**Status:** beta\n\n## 🧱 Tech stack\n- Django\n\n## Known issues\n- Refunds time out.\n\n## Roadmap\n- [x] Search\n- [ ] Gift cards\n`;
    expect(digestReadme(readme)).toEqual({
      purpose: 'Sells tea to cafés.',
      stack: ['Django'],
      state: ['beta'],
      concerns: ['Refunds time out.'],
      activeWork: ['Gift cards'],
    });
  });

  test.each([
    ['badges', '# Shop\n[![CI](a.svg)](b)\n\nEnglish | [中文](zh.md)\n\nSells **tea** to [cafés](x).'],
    [
      'HTML',
      '<p align="center">\n  <img src="a.png">\n</p>\n<h1>Shop</h1>\n<p>\n    Sells tea to cafés.\n</p>',
    ],
    ['a sponsor', '# Shop\n## Sponsors\nAcme makes the best anvils.\n## About\nSells tea to cafés.'],
    [
      'a notice',
      'Shop\n====\n> [!NOTE]\n> We have moved house.\n\nSee the docs for more.\n\nSells tea to cafés. To begin:',
    ],
    ['frontmatter', '\uFEFF---\r\nlayout: a wide page\r\n---\r\nSells tea to cafés.'],
  ])('finds the purpose past %s', (_, readme) => {
    expect(digestReadme(readme).purpose).toBe('Sells tea to cafés.');
  });

  test('takes the stack from commands and code, and not from a passing mention', () => {
    const readme =
      '# Shop\nSells tea to cafés.\n## Use\nIt is slower than Rust.\n```sh\npip install shop\n```';
    expect(digestReadme(readme).stack).toEqual(['Python']);
  });

  test('a marked section that lost its end costs no text', () => {
    const broken = `${marked('old').split('\n')[0]}\nMine.`;
    expect(withMarkedSection(withMarkedSection(broken, marked('one')), marked('two'))).toBe(
      `${broken}\n\n${marked('two')}\n`,
    );
  });
});

test.each([
  ['Fix the docs build', 'bug-fix'],
  ['Document the fix', 'documentation'],
  ['Add unit tests for refunds', 'testing'],
  ['Add an error page', 'feature'],
  ['Bump vite to 7', 'upgrade'],
  ['The prefix of a basket', 'other'],
])('%j is a task of the kind %s', (title, kind) => {
  expect(kindOfTask(title)).toBe(kind);
});

describe('advice', () => {
  const MONDAY = Date.parse('2026-04-06T09:00Z');
  const task = (more) => ({
    project: 'shop',
    agentType: 'a',
    title: 'Fix it',
    timed: true,
    startedAt: new Date(MONDAY),
    ...more,
  });
  const tasks = (succeeded, of, more) =>
    Array.from({ length: of }, (_, i) => task({ succeeded: i < succeeded, ...more }));
  const chosen = (all) => adviceFrom(all).map(({ topic, choice }) => `${topic} ${choice}`);
  const night = { startedAt: new Date(MONDAY + 12 * HOUR) };

  test.each([
    ['a clear lead', [tasks(9, 10), tasks(3, 10, { agentType: 'b' })], ['agent-type a']],
    ['too few tasks', [tasks(4, 4), tasks(0, 4, { agentType: 'b' })], []],
    ['a lead within chance', [tasks(8, 10), tasks(6, 10, { agentType: 'b' })], []],
    ['an easier project', [tasks(19, 20), tasks(2, 20, { agentType: 'b', project: 'bank' })], []],
    ['better hours', [tasks(18, 20), tasks(5, 20, night)], ['time 06:00 to 12:00 UTC']],
    [
      'hours at which a worse agent works',
      [tasks(18, 20), tasks(5, 20, { ...night, agentType: 'b' })],
      ['agent-type a'],
    ],
    ['hours that are only those of an import', [tasks(18, 20), tasks(5, 20, { ...night, timed: false })], []],
  ])('%s', (_, groups, expected) => {
    expect(chosen(groups.flat())).toEqual(expected);
  });

  test('names the order that works, with its sample sizes', () => {
    const pair = (first, succeeded) => [
      task({ title: first, succeeded: true }),
      task({ title: 'Refactor it', succeeded }),
    ];
    const all = Array.from({ length: 10 }, () => [pair('Add tests', true), pair('Add search', false)]).flat(
      2,
    );
    expect(adviceFrom(all).map(({ text }) => text)).toEqual([
      'Order testing tasks before refactoring tasks in a project: those that came next succeeded in 10 of 10 (100%), and the others in 0 of 10 (0%).',
    ]);
  });

  test('outcomes that are pure chance seldom give any', () => {
    const one = fc.record({
      agentType: fc.constantFrom('a', 'b', 'c'),
      title: fc.constantFrom('Fix it', 'Add it', 'Review it'),
      succeeded: fc.boolean(),
    });
    const histories = fc.sample(fc.array(one, { minLength: 200, maxLength: 200 }), {
      seed: 1,
      numRuns: 100,
      unbiased: true,
    });
    const advised = histories.filter(
      (history) =>
        adviceFrom(history.map((more, i) => task({ ...more, startedAt: new Date(MONDAY + (i * DAY) / 5) })))
          .length > 0,
    );
    expect(advised.length).toBeLessThanOrEqual(10);
  });
});
