import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { dispatcher } from '../../adapters/proxy-fetch.js';
import { spooled } from '../../cli/hook/spool.js';
import { describeImport } from '../../cli/import/describe.js';
import { importPaths } from '../../cli/import/run.js';
import { SAVE_REQUEST } from '../../domain/conversations/wording.js';
import { FIND_INSTRUCTIONS } from '../../domain/corrections/past.js';
import { conversationOf, envFor, newCheckout, writeFiles } from '../support/agents.js';
import { test as base } from '../support/fixtures.js';
import { overHttp } from '../support/mcp.js';
import { scratchFolder } from '../support/scratch.js';
import { wholeDatabase } from '../support/stored.js';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  checkout: async ({}, use) => use(newCheckout()),
  open: async ({ system, org, checkout }, use) =>
    use((agent = 'claude-code', where = checkout) => conversationOf(agent, where, envFor(system, org.agent))),
  /** What a new conversation is told. */
  told: async ({ open }, use) => use(async (where) => (await open('codex', where).say('hello')).context),
  mcp: async ({ system, org, checkout }, use) =>
    use(await overHttp(`${system.url}/mcp?project=${checkout.project}`, org.agent.token)),
  /** The agent calls the tool, and its hook hears of that. */
  save: async ({ mcp }, use) =>
    use(async (talk, tool_input) =>
      talk.send('PostToolUse', {
        tool_name: 'mcp__lessonloop__memory_save',
        tool_input,
        tool_response: JSON.stringify(await mcp.call('memory_save', tool_input)),
      }),
    ),
  importing: async ({ org, checkout }, use) =>
    use((files) =>
      importPaths(org.agent, [writeFiles(scratchFolder(), files)], { project: checkout.project }),
    ),
});

const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
const userLine = (content, timestamp, more) => ({ type: 'user', timestamp, message: { content }, ...more });
const refusal = (words) => [
  {
    type: 'tool_result',
    tool_use_id: 'call',
    is_error: true,
    content: `The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the new_string was NOT written to the file). To tell you how to proceed, the user said:\n${words}`,
  },
];
const transcript = (sessionId, day, prompts, more) =>
  jsonLines(
    prompts.map((content, i) =>
      userLine(content, new Date(Date.UTC(2026, 0, day, 9, i)), { sessionId, ...more }),
    ),
  );

test('a doubtful instruction is put to the agent, whose save is confirmed, kept to the project and undone', async ({
  deps,
  open,
  save,
  told,
}) => {
  const claude = open();
  expect((await claude.say('Fix the total')).context).toBe('');
  expect(await claude.say('dont use any in typescript, Quillon hates it')).toMatchObject({
    context: SAVE_REQUEST,
    notice: '',
  });
  expect(await wholeDatabase(deps)).not.toContain('Quillon');

  const { notice } = await save(claude, { text: 'Do not use `any` in TypeScript', kind: 'preference' });
  expect(notice).toMatch(
    /^Lessonloop will remember “Do not use `any` in TypeScript” for you in this project .*$/,
  );
  expect([await told(), await told(newCheckout())]).toEqual([expect.stringContaining('`any`'), '']);
  await claude.say('forget that');
  expect(await told()).toBe('');
});

test('an agent that cannot hear at a prompt is asked once, after its next call', async ({ open }) => {
  const cursor = open('cursor');
  await cursor.say('pnpm not npm');
  expect([(await cursor.run('ls')).context, (await cursor.run('ls')).context]).toEqual([SAVE_REQUEST, '']);
});

test('what is about the person holds everywhere, and a convention does not', async ({ open, save, told }) => {
  const claude = open();
  await claude.say('Always wrap API responses in the BillingEnvelope class.');
  expect((await save(claude, { text: 'Keep your answers short', kind: 'preference' })).notice).toContain(
    'in all projects',
  );
  expect((await save(claude, { text: 'Prices are integer cents' })).notice).toContain('in project:');
  expect(await told()).toContain('BillingEnvelope');
  const elsewhere = await told(newCheckout());
  expect(elsewhere).toContain('answers short');
  expect(elsewhere).not.toContain('BillingEnvelope');
});

test('a changed mind leaves the later choice alone, by either way of saving', async ({
  open,
  save,
  told,
}) => {
  const libraries = async () => (await told()).match(/Moment|Luxon|Temporal/g);
  await open().say('Always use Moment for dates.');
  const claude = open();
  expect((await claude.say('From now on use Luxon for dates.')).notice).toContain(
    'in place of “Always use Moment',
  );
  expect(await libraries()).toEqual(['Luxon']);
  expect((await save(claude, { text: 'Use Temporal for dates', kind: 'preference' })).notice).toContain(
    'Luxon',
  );
  expect(await libraries()).toEqual(['Temporal']);
  await claude.say('forget that');
  expect(await libraries()).toEqual(['Luxon']);
});

test('where the words do not show what is replaced, the agent is asked', async ({ open, save, told }) => {
  const [earlier] = /mem_\w+/.exec((await open().say('Merk dir: Für Datumswerte nehmen wir Moment.')).notice);
  const [claude, text] = [open(), 'Merk dir: Für Datumswerte nehmen wir Luxon.'];
  expect((await claude.say(text)).context).toContain(`If it overrides ${earlier}`);
  expect((await save(claude, { text, kind: 'preference', replaces: earlier })).notice).toContain(
    'in place of',
  );
  expect((await told()).match(/Moment|Luxon/g)).toEqual(['Luxon']);
});

test('a preference that counts from today is saved by no one', async ({ open, mcp, told }) => {
  const text = 'Remember: the staging database is frozen until tomorrow, so skip migrations.';
  expect((await open().say(text)).notice).toBe('');
  expect(await mcp.refusal('memory_save', { text, kind: 'preference' })).toContain('Write the date');
  expect(await told()).toBe('');
});

test('the words of a refusal are kept once, at the next hook', async ({ open, told }) => {
  const claude = open();
  await claude.say('Add a date picker');
  const transcript_path = join(scratchFolder(), 'transcript.jsonl');
  const refuse = (words) =>
    appendFileSync(transcript_path, jsonLines([userLine(refusal(words), new Date())]));
  const next = () => claude.run('pnpm add luxon', 0, '', { transcript_path });

  refuse('no, we use pnpm here');
  expect((await next()).notice).toContain('will remember “we use pnpm here”');
  expect(await told()).toContain('we use pnpm here');
  refuse('dont use any in typescript');
  expect(await next()).toMatchObject({ context: SAVE_REQUEST, notice: '' });
  expect((await next()).output).toEqual({});
});

test('a private part or a password reaches neither the spool, the database nor the log', async ({
  system,
  org,
  checkout,
  importing,
}) => {
  const prompt =
    'Fix the bill <private>of Xanadu Ltd. Always use Xanadu.</private>\n记住：测试库的密码是 Plum7Kettle42';
  const away = conversationOf('claude-code', checkout, {});
  await away.say(prompt);
  const waiting = spooled(away.home).map((name) => readFileSync(join(away.home, 'spool', name), 'utf8'));
  expect(waiting.join()).toContain('Fix the bill');

  await conversationOf('codex', checkout, envFor(system, org.agent), { home: away.home }).say(prompt);
  await importing({ 'a.jsonl': transcript('private', 1, [prompt, refusal(prompt)]) });
  await org.agent.startTask({ project: 'shop', agentType: 'coding', title: prompt, description: prompt });
  const stored = [waiting, await wholeDatabase(system.deps), readFileSync(system.logFile, 'utf8')].join();
  expect(stored).toContain('测试库的密码是 [redacted]');
  expect(stored).not.toMatch(/Xanadu|Plum7/);
});

test("import keeps the person's unmistakable words in the order of their time, and only once", async ({
  importing,
  open,
  told,
}) => {
  await open().say('Always use Zod for validation.');
  const files = {
    'a.jsonl': transcript('later', 2, ['From now on use Luxon for dates.', 'Never use tabs', 'forget that']),
    'b.jsonl': transcript('earlier', 1, [
      'Always use Moment for dates. Always use Joi for validation.',
      refusal('no, we use pnpm here'),
    ]),
    'c.jsonl': transcript('earlier', 1, ['Always use grep'], { isSidechain: true }),
    'chat.jsonl': jsonLines([[{ role: 'user', content: 'Refund my order. Always use Visa for refunds.' }]]),
  };
  expect(describeImport(await importing(files))).toContain('will remember “we use pnpm here”');
  expect((await importing(files)).corrections).toEqual({ kept: [] });
  expect((await told()).match(/Moment|Luxon|Zod|Joi|pnpm|tabs|grep|Visa/g).sort()).toEqual([
    'Luxon',
    'Zod',
    'pnpm',
  ]);
});

test("import waits for its corrections past fetch's own limit", async ({ importing }) => {
  const sending = vi.spyOn(dispatcher, 'dispatch');
  onTestFinished(() => sending.mockRestore());
  await importing({ 'a.jsonl': transcript('patient', 1, ['pnpm not npm']) });
  expect(sending.mock.calls.map(([options]) => options)).toContainEqual(
    expect.objectContaining({ path: expect.stringContaining('corrections'), headersTimeout: 0 }),
  );
});

test('with a model, import finds the rest, asks once, and stores no prompt', async ({
  deps,
  importing,
  model,
  told,
}) => {
  const said = 'why is there axios again, Quillon said so. axios should never be used in this repo';
  const files = { 'a.jsonl': transcript('doubtful', 1, ['Fix the total', 'run it', said]) };
  const asked = () =>
    model.requests.filter(({ messages }) => messages[0].content.includes(FIND_INSTRUCTIONS));

  model.reply = () => ({ status: 400, error: { message: 'no' } });
  expect(describeImport(await importing(files))).toContain('Importing again reads them');

  const instructions = ['Never use axios in this repo', 'Always deploy with Helm'].map((text) => ({
    prompt: 1,
    text,
  }));
  model.reply = () => JSON.stringify({ instructions });
  expect((await importing(files)).corrections.kept).toHaveLength(1);
  expect(JSON.parse(asked().at(-1).messages.at(-1).content)).toEqual([{ prompt: 1, text: said }]);
  expect(await told()).toContain('Never use axios');

  const calls = asked().length;
  await importing(files);
  expect(asked()).toHaveLength(calls);
  expect(await wholeDatabase(deps)).not.toMatch(/Quillon|Helm/);
});
