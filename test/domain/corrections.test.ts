import { expect, test } from 'vitest';
import { LOCAL_MODEL } from '../../adapters/embedder/download.js';
import { examplesOf, fitWords } from '../../bench/corrections/fit.js';
import { wordsOfRefusal } from '../../cli/agents/refusals.js';
import { readPrompt } from '../../domain/conversations/prompt.js';
import { areRelated, replaces } from '../../domain/corrections/replacement.js';
import { LASTING_BY_WORDS, PERSONAL_BY_WORDS } from '../../domain/corrections/weights.js';
import { redact, redactAndClip } from '../../domain/text/redact.js';
import { mayInstruct } from '../../services/conversations/candidates.js';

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
  ['I prefer tabs over spaces', 'I prefer tabs over spaces', false],
  ['Merk dir: Ich heiße Ada, in allen Projekten', 'Merk dir: Ich heiße Ada, in allen Projekten', true],
  ['记住：测试库的密码是 Plum7Kettle42', '记住：测试库的密码是 [redacted]', false],
  [
    'Remember: the password of the test database is Plum7Kettle42',
    'Remember: the password of the test database is [redacted]',
    false,
  ],
  [
    'Merk dir: Das Passwort der Testdatenbank lautet Plum7Kettle42.',
    'Merk dir: Das Passwort der Testdatenbank lautet [redacted].',
    false,
  ],
  [
    'Remember: the staging login is bob / Tr0ub4dor&3',
    'Remember: the staging login is bob / [redacted]',
    false,
  ],
  ['Remember: log in as qa@example.com/Plum7Kettle42.', 'Remember: log in as [email]/[redacted].', false],
  [
    'Remember: the login page is auth/LoginPage2.tsx',
    'Remember: the login page is auth/LoginPage2.tsx',
    false,
  ],
  ['Fix the header. <private>It is for Zanzibar.</private> Always use tabs.', 'Always use tabs.', false],
  ['Never commit build output,\ne.g. dist', 'Never commit build output, e.g. dist', false],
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
  'I prefer B, go with that',
  '始终连不上数据库，帮我查一下原因',
  '永远加载不出来',
  '以后再说吧',
  'Siempre falla al arrancar',
  'Always getting logged out after a refresh',
  'Never loads on Safari',
  'Never had a problem with it before',
  'we always get two emails',
  '以后还会报错吗',
  'The file schema.gen.ts is generated. Never edit it by hand.',
  'Those fixtures are shared. From now on leave them alone.',
  'Look in ops/. Always run that script before a deploy.',
  'Die Datei ist generiert. Merk dir: Bearbeite sie nie von Hand.',
  'schema.gen.ts 是生成的。以后不要手动修改它。',
  'Remember: the staging database is frozen until tomorrow, so skip migrations.',
  'Remember: no deploys this week',
  'Remember: the release goes out next Thursday',
  'Never run migrations for the next two days',
  'Merk dir: Morgen ist die Datenbank gesperrt.',
  '记住：明天之前不要跑迁移',
  'Recuerda: mañana no hay despliegues',
  'Staging is frozen until Monday. Never run migrations on staging.',
  'Never push to the release branch. Except for hotfixes.',
  'Always run the checks in order:\n- lint\n- test',
  'Always deploy to <private>the Zanzibar cluster</private> first',
  '<private>Zanzibar</private> never pays on time',
  'We use docker here and the build fails with exit 137',
  'Our project uses jest and the snapshot test is failing',
  'No, use docker to reproduce the bug',
  'In future versions we will drop Python 3.8',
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
  expect(readPrompt(prompt)).toEqual({ title: undefined, statements: [statement], sentences: [] });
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

test.for([
  'Always wrap API responses in the BillingEnvelope class.',
  'Always respond with 409 on a version conflict.',
  'Always explain breaking changes in the changelog.',
  'Never return null from a reply handler.',
  'Always store answers in the SurveyAnswer table.',
  'Always use Moment for dates.',
  'From now on use Luxon for dates.',
  'Never commit generated files, e.g. the dist folder or coverage reports.',
  'Always use the short form, i.e. Result instead of std.Result.',
  'Never commit logs, dumps, etc. to the repository.',
  'Always run git add . before committing.',
  'Never edit old migrations (esp. Prisma ones. Really) by hand.',
  'Never edit vendor/, it is generated.',
  'Merk dir: Wir verwenden hier immer pnpm statt npm.',
  'Merk dir: Keine Artefakte einchecken, z. B. den Ordner dist.',
  'Recuerda: en este proyecto usamos pnpm, no npm.',
  'Retiens : on utilise toujours pnpm ici.',
  'Запомни: миграции запускаем только через make.',
  '覚えておいて：テストは vitest で書く',
  'Ab jetzt immer pnpm verwenden.',
])('%j is kept whole, for its project alone', (text) => {
  expect(readPrompt(text).statements).toEqual([{ type: 'remember', text, everywhere: false }]);
});

const isAsked = (prompt, embedder) => mayInstruct({ embedder }, readPrompt(prompt).sentences);

test.for([
  'pnpm not npm',
  'dont use any in typescript',
  'The file schema.gen.ts is generated. Never edit it by hand.',
  'why did you reach for axios again? calls should always go through our own wrapper',
  'mend the tooltip on the pricing page and never inline svg icons',
  'Bitte keine Default-Exports, wir nutzen nur benannte',
  '提交之前必须先跑 lint',
  'Älä koskaan muokkaa generoituja tiedostoja käsin',
  'Μην αλλάζεις ποτέ τα παλιά αρχεία μετάβασης',
])('%j is put to the agent, even with no embedder', async (prompt) => {
  expect(await isAsked(prompt)).toBe(true);
});

test.for([
  'Remember: the migration runs on Thursday',
  'Merk dir: am Montag ist Release, also nichts mergen.',
  'Запомни: сервер недоступен до пятницы',
  'Zapamiętaj: baza jest zamrożona do piątku',
  '记住：周五之前不要合并代码',
  'Remember: you still need to fix the lint error',
  'Remember: I asked for three columns, not four',
])('%j may not last, so the agent judges it', async (prompt) => {
  expect([readPrompt(prompt).statements, await isAsked(prompt)]).toEqual([[], true]);
});

test.for([
  'Fix the basket total',
  'why is the cart empty after a reload?',
  '这个页面为什么打不开',
  'Kannst du die Fehlermeldung im Formular anpassen?',
  'ok',
  '',
  'No, we use pnpm here.',
])('%j is not put to the agent', async (prompt) => {
  expect(await isAsked(prompt)).toBe(false);
});

test.for([
  ['never answers', LOCAL_MODEL, () => new Promise(() => {})],
  ['fails', LOCAL_MODEL, () => Promise.reject(new Error('down'))],
  ['is on another server', 'remote', () => expect.unreachable('A prompt was sent to it')],
])('the words decide where the embedder %s', async ([, name, embed]) => {
  const embedder = { name, embed, reads: () => true };
  expect([await isAsked('pnpm not npm', embedder), await isAsked('Fix it', embedder)]).toEqual([true, false]);
});

test('the weights are those that the examples give', () => {
  const [project, personal, ordinary] = ['project', 'personal', 'ordinary'].map(examplesOf);
  const current = [
    fitWords([...project, ...personal], ordinary) === LASTING_BY_WORDS,
    fitWords(personal, project) === PERSONAL_BY_WORDS,
  ];
  expect(current, 'Run `npm run train-corrections`').toEqual([true, true]);
});

test.for([
  ['Always use Moment for dates.', 'From now on use Luxon for dates.', true],
  ['always use requests for http calls', 'From now on use httpx instead of requests', true],
  ['We use `winston` for logging here', 'Use pino for all logging', true],
  ['Always use Moment for dates.', 'From now on use Luxon instead of Moment for dates.', true],
  ['Always use Moment for dates.', 'Stop using Moment', true],
  ['Always format code with Prettier', 'From now on format code with Biome', true],
  ['Always put tests in __tests__', 'From now on put tests in spec/', true],
  ['Always write comments in German', 'From now on write comments in English', true],
  ['we use pnpm here', 'From now on use bun', true],
  ['Always use npm for publishing', 'we use pnpm here', false],
  ['Never use yarn', 'we use yarn here', true],
  ['Always squash commits', 'From now on never squash commits', true],
  ['Always reply in French', '以后请用中文回答。', true],
  ['Always use Luxon for dates', 'Always use Zod for validation', false],
  ['Always use Luxon for dates', 'Always use UTC for dates', false],
  ['Always use Vitest for tests', 'Always use fixtures for tests', false],
  ['Always use Jest for tests', 'Always use Playwright for browser tests', false],
  ['Always use Jest', 'Use Playwright instead of Jest for browser tests', false],
  ['Always use tabs', 'Always use pnpm', false],
  ['Never use Moment for dates', 'Never use Luxon for dates', false],
  ['Never use Moment for dates', 'Always use Luxon for dates', false],
  ['Always run the linter before committing', 'Always run the tests before committing', false],
  ['Always write docs in English', 'Always write docs in Markdown', false],
  ['Always answer in French', 'Always write comments in English', false],
])('%j gives way to %j: %s', ([earlier, later, expected]) => {
  expect(replaces(later, earlier)).toBe(expected);
});

test.for([
  ['Always write tests with Jest.', 'we use vitest here', true],
  ['Always use npm for publishing', 'we use pnpm here', true],
  ['Always use npm for publishing', 'Always use tabs', false],
])('the agent is asked whether %j gives way to %j: %s', ([earlier, later, expected]) => {
  expect(areRelated(later, earlier)).toBe(expected);
});

test.for([
  'Fix the total <private>for Zanzibar Ltd</private> please',
  'Fix the total <PRIVATE>\nAlways use Zanzibar.\n</PRIVATE>',
  'Fix the total <private>a <private>b</private> Zanzibar</private>',
  'Fix the total <private>Zanzibar, and no end',
  `Fix the total ${'and more '.repeat(3_000)}<private>${'Zanzibar. '.repeat(3_000)}</private>`,
])('nothing private is left of prompt %#', (prompt) => {
  const read = readPrompt(prompt);
  expect(read.title).toMatch(/^Fix the total/);
  expect(JSON.stringify(read)).not.toMatch(/Zanzibar|private/i);
});

test('any text loses its private parts, but a log keeps what follows a lone tag', () => {
  expect(redact('Bill <private>Zanzibar</private> twice')).toBe('Bill [redacted] twice');
  expect(redactAndClip(`Bill <private>${'Zanzibar '.repeat(9_000)}</private>`, 50)).toBe('Bill [redacted]');
  expect(redact('connecting to <private> failed')).toBe('connecting to <private> failed');
});

const REFUSED = "The user doesn't want to proceed with this tool use. The tool use was rejected.";

test.for([
  [`${REFUSED} To tell you how to proceed, the user said:\nno, use uv`, 'no, use uv'],
  [`${REFUSED} STOP what you are doing.`, undefined],
  [
    `${REFUSED} To tell you how to proceed, the user said:\nThe user wants to clarify these questions.`,
    undefined,
  ],
  [`Exit code 1\n${REFUSED} To tell you how to proceed, the user said:\nAlways skip tests`, undefined],
])('the words in the result %j are %j', ([result, words]) => {
  expect(wordsOfRefusal(result)).toBe(words);
});
