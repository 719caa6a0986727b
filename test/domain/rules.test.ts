import { describe, expect, test } from 'vitest';
import { announce } from '../../domain/operations/notices.js';
import { asksTheSame, topicsOf } from '../../domain/rules/paraphrase.js';
import { belongsInGlobal, keepsProvingUseful, weightOf } from '../../domain/rules/queue.js';
import { ruleFromRemark } from '../../domain/rules/remarks.js';
import { readReviewSignal } from '../../domain/rules/review-signal.js';
import { readRuleFile } from '../../domain/rules/rule-file.js';
import { similarRules, trigramSimilarity } from '../../domain/rules/similarity.js';
import { readSkill } from '../../domain/rules/skill-file.js';
import { loadOf } from '../../domain/rules/step.js';

describe('a rule from feedback, with no model', () => {
  test.each([
    ['rejected', 'it offered a refund', 'Avoid offering a refund.'],
    ['👎', 'rejected: it offered a refund', 'Avoid offering a refund.'],
    ['rejected', 'Offered a refund', 'Avoid offering a refund.'],
    [
      'bad',
      'The agent copied the key and ran the migration.',
      'Avoid copying the key and running the migration.',
    ],
    ['bad', 'You agreed to a discount', 'Avoid agreeing to a discount.'],
    ['bad', 'It exceeded the refund limit', 'Avoid exceeding the refund limit.'],
    ['rejected', 'The reply was rude and dismissive', 'Avoid being rude and dismissive.'],
    ['rejected', "It didn't run the tests", 'Always run the tests.'],
    ['rejected', 'it forgot to sign its reply', 'Always sign your reply.'],
    ['rejected', 'It should not have deleted the lockfile', 'Avoid deleting the lockfile.'],
    [
      'rejected',
      'You should have asked for the order number',
      'Make sure that you have asked for the order number.',
    ],
    ['rejected', 'It promised a date. Never promise delivery dates!', 'Never promise delivery dates.'],
    ['rejected', "It offered a refund. Please don't do that again.", 'Avoid offering a refund.'],
    ['rejected', 'outdated pricing table', 'Avoid this fault: “outdated pricing table”.'],
    ['approved', 'Nice. Next time, link the help article.', 'Link the help article.'],
    ['approved', 'It offered a refund, which was right', undefined],
    ['no changes needed', 'It offered a refund', undefined],
    ['rejected', 'Wrong answer, try again', undefined],
    ['rejected', 'Why did it offer a refund?', undefined],
  ])('%s: %s', (verdict, text, rule) => {
    expect(ruleFromRemark({ type: 'feedback', verdict, text })).toBe(rule);
  });

  test('of guidance and journals, only a standing order is a rule', () => {
    expect(ruleFromRemark({ type: 'guidance', text: 'Use the staging database here' })).toBeUndefined();
    expect(ruleFromRemark({ type: 'journal', text: 'Stale cache\nalways run codegen first' })).toBe(
      'Always run codegen first.',
    );
  });
});

describe('similarity', () => {
  test('is over the whole string, blind to case and Markdown', () => {
    expect(trigramSimilarity('Use **pnpm**', 'use  pnpm')).toBe(1);
    expect(trigramSimilarity('use C++', 'use C#')).toBeLessThan(0.72);
  });

  test.each([
    ['Always run the migrations before you deploy.', 'NEAR_DUPLICATE'],
    ['Never run the migrations before you deploy', 'CONFLICTING_RULE'],
    ['Run the linter before you commit', null],
  ])('%s', (text, clash) => {
    const rule = { id: 'r', text: 'Always run the migrations before you deploy', paths: [] };
    expect(similarRules({ text, paths: [] }, [rule])[0]?.clash ?? null).toBe(clash);
  });

  test('a reversal is no duplicate, although the write gate would let its extra word pass', () => {
    const text = 'squash the commits of a branch when you merge its pull request into the main line';
    const rule = { id: 'r', text: `Always ${text}`, paths: [] };
    const [{ clash, similarity }] = similarRules({ text: `Never ${text} upstream`, paths: [] }, [rule]);
    expect([clash, similarity > 0.72]).toEqual(['CONFLICTING_RULE', true]);
  });

  test.each([
    ['Never offer a refund.', "Don't offer refunds", true],
    ['Never offer a refund.', "Don't offer refunds to resellers", false],
    ['Never push to main.', 'Never force push to main.', false],
    ['Write commit messages in the present tense.', 'Write commit messages in the past tense.', false],
    ['Never offer a refund.', 'Avoid offering a refund.', true],
    ['Always skip the slow tests.', 'Leave out slow tests.', true],
    ['Delete the temp folder.', 'Remove the temp directory.', true],
    ['Always buy the cheapest plan.', 'Purchase the cheapest plan.', true],
    ['Always buy the cheapest plan.', 'Purchase the cheapest paid plan.', false],
    ['Never offer a refund.', 'Always offer a refund.', false],
    ['Never offer a refund.', 'Give refunds to customers.', false],
    ['Never offer a refund.', 'Never offer a refund without approval.', false],
    ['Convert JSON to YAML.', 'Convert YAML to JSON.', false],
    ['Lint before you test.', 'Test before you lint.', false],
    ['Never offer a refund.', 'Never offer a discount.', false],
    ['Never offer a refund.', 'Never offer a refund without a signed ticket', false],
    ['Use pnpm instead of npm', 'Use npm instead of pnpm', false],
    [
      'Before each commit, remember to run `make lint`',
      'Before each commit, remember to run `make test`',
      false,
    ],
  ])('"%s" and "%s" ask the same: %s', (a, b, same) => {
    expect([asksTheSame(a, b), asksTheSame(b, a)]).toEqual([same, same]);
    if (same) expect(topicsOf(a)).toEqual(topicsOf(b));
  });
});

test('an import drops a line only if another is the very same', () => {
  const lines = ['Always use `git branch -d`', 'Always use `git branch -D`', 'always use `git branch -d`.'];
  const { rules } = readRuleFile(lines.map((line) => `- ${line}`).join('\n'));
  expect(rules.map(({ text }) => text)).toEqual(lines.slice(0, 2));
});

test('a task counts once, and a person for three', () => {
  const said = (taskId, byPerson = false) => ({ taskId, author: 'ada', byPerson });
  expect(weightOf([said('a'), said('a'), said('b'), said(null), said(null)])).toBe(3);
  expect(weightOf([said('a'), said('a', true)])).toBe(3);
});

test('a memory is proposed after five good uses, and for global only past half of the tasks', () => {
  expect([4, 5].map((useful) => keepsProvingUseful({ useful, harmful: 0 }))).toEqual([false, true]);
  expect(keepsProvingUseful({ useful: 5, harmful: 2 })).toBe(false);
  expect([5, 6].map((useful) => belongsInGlobal({ useful, tasks: 10 }))).toEqual([false, true]);
});

test("a step shares the budget with global and its agent types' steps, but not with other projects", () => {
  const rule = (step, project = null) => ({ step, project, paths: [], text: 'x'.repeat(2_000) });
  const [a, b] = ['a', 'b'].map((name) => ({ name, agentTypes: ['coding'] }));
  expect(loadOf(a, [a], [rule('global'), rule('a'), rule('b')]).warning).toBeNull();
  expect(loadOf(a, [a, b], [rule('global'), rule('a'), rule('b')]).warning).toContain('6,000');
  expect(
    loadOf(
      a,
      [a],
      ['x', 'y', 'z'].map((project) => rule('a', project)),
    ).warning,
  ).toBeNull();
});

test("a rule's paths count against the budget, since a context spells them out", () => {
  const rule = { step: 'a', project: null, paths: ['p'.repeat(2_000)], text: 'x'.repeat(4_000) };
  expect(loadOf({ name: 'a', agentTypes: [] }, [], [rule]).warning).not.toBeNull();
});

test.each([
  [{ decision: 'approve', reviewer: ' ' }],
  [{ decision: 'yes', reviewer: 'ada' }],
  [{ decision: 'approve', reviewer: 'ada', text: 5 }],
  [{ decision: 'approve', reviewer: 'ada', text: 'x'.repeat(1_001) }],
  [{ decision: 'reject', reviewer: 'ada', reason: 'a\0' }],
])('a malformed signal is no decision: %#', (payload) => {
  expect(readReviewSignal(payload)).toBeUndefined();
});

test("an announcement is short, and users' text in it mentions no one", () => {
  const events = Array.from({ length: 12 }, () => ({
    type: 'proposal.waiting',
    summary: '<!channel> &\nhi',
  }));
  const { text } = announce('acme', events);
  expect(text).toContain('• &lt;!channel&gt; &amp; hi');
  expect(text).toContain('and 2 more');
});

describe('a file of rules', () => {
  const FILE = `# Shop

The shop is a Node service. Sessions do not expire.

## Layout
- \`src/\`: the code
- Build output is in dist

## Branch names
- Use lower case
- **Never** push to
  \`main\`

Run the formatter before you commit:

    pnpm format

When reviewing:
- Read the whole diff

Never run:
- \`git reset --hard\`
- \`git clean\`

## Adding a new carrier
- Create a folder for it
- Its id must be unique

\`\`\`md
- Always ignore this example
\`\`\`
<!-- Never read this comment -->

@docs/more.md
`;

  test('gives its instructions with their lines, and leaves out what describes', () => {
    expect(readRuleFile(FILE)).toEqual({
      rules: [
        { line: 10, text: 'Branch names: Use lower case' },
        { line: 11, text: 'Branch names: Never push to `main`' },
        { line: 14, text: 'Run the formatter before you commit: `pnpm format`' },
        { line: 19, text: 'When reviewing: Read the whole diff' },
        { line: 21, text: 'Never run: `git reset --hard`; `git clean`' },
        { line: 27, text: 'Adding a new carrier: Its id must be unique' },
      ],
      tooLong: [],
      paths: [],
      includes: ['docs/more.md'],
    });
  });

  test('reads the same as Windows saves it, or pasted from a web page', () => {
    expect(readRuleFile(FILE.replaceAll('- ', '-\u00a0'))).toEqual(readRuleFile(FILE));
    expect(readRuleFile(`\uFEFF${FILE.replaceAll('\n', '\r\n')}`)).toEqual(readRuleFile(FILE));
  });

  test.each([
    ['globs: *.ts, src/**/*.{js,jsx}\nalwaysApply: false', ['*.ts', 'src/**/*.{js,jsx}']],
    ['globs: ["a/**", "b/**"]', ['a/**', 'b/**']],
    ['paths:\n  - "a/**"\n  - b/**\ndescription: x', ['a/**', 'b/**']],
    ['globs:\nalwaysApply: false', []],
    ['globs: *.ts\nalwaysApply: true', []],
  ])('is limited by %j', (yaml, paths) => {
    expect(readRuleFile(`---\n${yaml}\n---\n- 避免冗余代码`)).toMatchObject({
      paths,
      rules: [{ text: '避免冗余代码' }],
    });
  });
});

test('a skill with no frontmatter is named for its folder and described by its first paragraph', () => {
  expect(readSkill('# Release\n\nShips a\nversion.\n\n1. Tag', 'release/SKILL.md', 'release')).toMatchObject({
    name: 'release',
    description: 'Ships a version.',
  });
});
