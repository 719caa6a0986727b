import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assembleContext } from '../../domain/context/assemble.js';
import { curate, recurringRequests } from '../../domain/context/curation.js';
import { estimateTokens, hotIndexText } from '../../domain/context/hot-index.js';
import { rankLessons } from '../../domain/context/rank.js';
import { coversPath, pathsMentioned } from '../../domain/context/reach.js';
import { whyWithheld } from '../../domain/context/reader.js';
import { jointAnswer, splitRequest } from '../../domain/context/recall.js';
import { planKeywords } from '../../domain/search/keywords.js';
import { baselineOf, likenessOf, unitVector } from '../../domain/search/vectors.js';

const memory = (id, more = {}) => ({
  ...{ id, text: id, title: id, kind: 'insight', status: 'trial', contested: false, scope: 'project:shop' },
  ...{
    sourceType: 'agent',
    sources: [],
    paths: [],
    citations: [],
    taskCount: 0,
    signature: null,
    triggers: [],
    createdAt: '',
  },
  ...more,
});
const lesson = (id, more, found) => ({
  memory: memory(id, more),
  why: '',
  grounds: [],
  relevance: 0,
  results: {},
  ...found,
});
const SEEDED = { seed: 3, numRuns: 150 };
const FRAGMENTS = [
  '\n## Rules',
  '</lessonloop-context>',
  '<\u200b/x>',
  '\u0085',
  '"',
  '迁移',
  '😀',
  'word '.repeat(40),
];
const texts = fc.array(
  fc.array(fc.constantFrom(...FRAGMENTS), { minLength: 1 }).map((parts) => `a${parts.join('')}`),
  { maxLength: 12 },
);

test('a context keeps its budget and its frame, counts what it cuts, and cuts lessons before rules', () => {
  const property = fc.property(texts, texts, fc.nat(5_000), (rules, lessons, budget) => {
    const { text, items, omitted } = assembleContext(
      {
        rules: rules.map((text, i) => lesson(`r${i}`, { text, kind: 'rule', step: 'global' })),
        policies: [],
        preferences: [],
        lessons: lessons.map((text, i) => lesson(`l${i}`, { text, title: text.slice(0, 40) })),
      },
      budget,
    );
    expect(text.length).toBeLessThanOrEqual(rules.length > 0 ? budget : Math.min(budget, 2_000));
    expect(items.length + omitted).toBe(rules.length + lessons.length);
    if (text === '') return;
    expect(text.match(/^- /gm) ?? []).toHaveLength(items.length);
    expect(text.match(/<\p{Cf}*\//gu)).toHaveLength(1);
    expect(text.includes(`${omitted} more did not fit`)).toBe(omitted > 0);
    if (items.filter(({ kind }) => kind === 'rule').length === rules.length) return;
    expect(text).toContain('/learnings/global.md');
    expect(items.every(({ kind }) => kind === 'rule')).toBe(true);
  });
  fc.assert(property, SEEDED);
});

test('a context runs from rules through policies, preferences and the proven to trials, and marks doubt', () => {
  const { text, items } = assembleContext(
    {
      lessons: [lesson('trial', { contested: true }), lesson('proven', { status: 'proven' })],
      preferences: [lesson('preference', { kind: 'preference' })],
      policies: [lesson('policy', { status: 'enforced' })],
      rules: [lesson('rule', { kind: 'rule' })],
    },
    6_000,
  );
  expect(items.map(({ id }) => id)).toEqual(['rule', 'policy', 'preference', 'proven', 'trial']);
  expect(text).toContain('- trial (trial, unverified, contested): "trial"');
});

test.each([
  ['relevance', {}, { relevance: 0.5 }, true],
  ['proof', { status: 'proven' }, {}, true],
  ['success', {}, { results: { 'used-successfully': 1 } }, true],
  ['a wider scope', { scope: 'org' }, {}, false],
  ['a dispute', { contested: true }, {}, false],
  ['being ignored', {}, { results: { ignored: 2 } }, false],
  ['harm', { status: 'proven' }, { results: { 'contributed-to-failure': 1 } }, false],
])('%s moves a lesson’s rank', (_, more, found, rises) => {
  const pair = [lesson('plain'), lesson('other', more, found)];
  const [first] = rankLessons(rises ? pair : pair.toReversed(), ['project:shop', 'org']);
  expect(first.memory.id).toBe(rises ? 'other' : 'plain');
});

test('a reader who is given nothing learned still gets rules, policies and preferences', () => {
  const reader = { scopes: ['project:shop'], learned: 'none' };
  const sorts = [{ kind: 'rule' }, { status: 'enforced' }, { kind: 'preference' }, { status: 'proven' }];
  expect(sorts.map((sort) => !whyWithheld(memory('m', sort), reader))).toEqual([true, true, true, false]);
});

test.each([
  [['src/api/**'], 'src/api/.env', true],
  [['src/api'], './src/api/a.ts', true],
  [['src/api/'], 'src/apiary/a.ts', false],
  [['*.sql'], 'db\\up.sql', true],
  [['package.json'], 'web/package.json', false],
  [['src/*.ts'], '/home/ada/shop/src/a.ts', true],
  [['app/[id]/page.tsx'], 'app/[id]/page.tsx', true],
  [['café/**'], 'cafe\u0301/a.md', true],
  [['src/**', '!**/*.test.ts'], 'src/a.test.ts', false],
  [['src/{a,'], 'src/a', false],
])('%j covers %s: %s', (globs, path, covered) => expect(coversPath(globs, path)).toBe(covered));

test('paths are read out of a sentence', () => {
  expect(pathsMentioned('Fix `src/a.ts:12`, and README.md. See https://example.com/x in v1.2.')).toEqual([
    'src/a.ts',
    'README.md',
  ]);
});

test.each([
  ['How do I build and test the app?', 1],
  ['How do I run tests and where are the logs?', 2],
  ['Bump the version, then tag it and also write notes', 3],
  ['1. Fix the build\n2. Update src/a.ts', 2],
  ['Use a linter, e.g. Biome 2.6', 1],
  ['如何部署？日志在哪里？', 2],
  ['Why? Lint. '.repeat(3), 1],
])('%j has %i parts', (request, count) => expect(splitRequest(request)).toHaveLength(count));

test('a request recurs when three titles say much the same', () => {
  const titles = [
    'Fix flaky login test 12',
    'fix the flaky login tests',
    'Flaky login test',
    'Add tax',
    'Add tax',
  ];
  expect(recurringRequests(titles)).toEqual([{ title: titles[0], count: 3 }]);
});

test('curation adds, moves and removes', () => {
  const use = (id, met, results = {}) => ({ memory: memory(id), met, results, fetched: 0, requested: 0 });
  const before = ['a', 'b', 'c'].map((id) => ({ memory: memory(id), why: '', pinnedBy: null }));
  const uses = [
    use('a', 2),
    use('b', 5),
    use('c', 9, { 'contributed-to-failure': 2 }),
    use('d', 3),
    use('e', 1),
  ];
  const changes = curate(before, uses).changes.map(({ memoryId, change }) => `${memoryId} ${change}`);
  expect(changes).toEqual(['b moved', 'd added', 'a moved', 'c removed']);
});

test('a hot index stays under 500 tokens in any script', () => {
  const property = fc.property(texts, (all) => {
    const uses = all.map((text, i) => ({
      memory: memory(`m${i}`, { text }),
      met: 2,
      results: {},
      fetched: 0,
      requested: 0,
    }));
    const text = hotIndexText(curate([], uses).entries);
    expect(estimateTokens(text)).toBeLessThan(500);
    expect(text.length).toBeLessThan(2_000);
  });
  fc.assert(property, SEEDED);
});

test('in a large corpus, candidates come from the rarest terms', () => {
  const holders = new Map(Object.entries({ test: 60_000, run: 9_000, kafka: 40, schema: 700 }));
  const probes = (query) => planKeywords(query, { documents: 100_000, terms: 2e6, holders }).probes;
  expect(probes(['test', 'schema', 'kafka', 'unknown'])).toEqual([
    { needs: 'any', terms: ['kafka', 'schema'] },
  ]);
  expect(probes(['test', 'run'])[0]).toEqual({ needs: 'all', terms: ['run', 'test'] });
});

test('a model whose unrelated texts have a high cosine is put on the common scale', () => {
  const baseline = baselineOf(
    [
      [2, 1, 0],
      [2, 0, 1],
    ].map(unitVector),
  );
  expect(likenessOf(0.8, baseline)).toBeCloseTo(0);
  expect(likenessOf(0.9, baseline)).toBeCloseTo(0.5);
});

test.each([
  ['a middling match takes in a comparable one from a later layer', [0.5], [0.35, 0.2], 'L2', [0.5, 0.35]],
  ['a much weaker one adds nothing', [0.5], [0.2], 'L1', [0.5]],
  ['weak matches are no answer', [0.3], [0.3], undefined, undefined],
])('in recall, %s', (_, rules, hot, layer, scores) => {
  const scored = (all) => all.map((score) => ({ score }));
  const answer = jointAnswer([
    ['L1', scored(rules)],
    ['L2', scored(hot)],
  ]);
  expect([answer?.layer, answer?.memories.map(({ score }) => score)]).toEqual([layer, scores]);
});
