import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from 'undici';
import { describe, expect, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { dispatcher, proxyFetch } from '../../adapters/proxy-fetch.js';
import { serviceFor } from '../../cli/service/service-file.js';
import { DIGEST_INSTRUCTIONS, digestPrompt } from '../../domain/projects/model-digest.js';
import { IMPROVE_INSTRUCTIONS, improvePrompt } from '../../domain/rules/model-rule.js';
import { modelFor } from '../../server/model.js';
import { readSettings } from '../../server/settings.js';
import { askWithinBudget, tokensSpentToday } from '../../services/store/model-budget.js';
import { test } from '../support/fixtures.js';
import { startScriptedModel } from '../support/scripted-model.js';

const QUESTION = { instructions: 'Name a colour.', prompt: 'Sky', schema: z.object({ colour: z.string() }) };
const BLUE = { colour: 'blue' };
const ANSWER = JSON.stringify(BLUE);
const SMALL = { LESSONLOOP_MODEL_CONTEXT: '4096' };

const open = ({ url }, env) =>
  modelFor(readSettings({ LESSONLOOP_MODEL: 'scripted', OPENAI_BASE_URL: url, ...env }));
const failureOf = (call) =>
  call.then(
    () => expect.fail('It answered'),
    ({ message, facts }) => ({ message, ...facts }),
  );
const refused = (message, more) => ({ status: 400, error: { message, ...more } });
const NO_MAX_TOKENS = refused('Not supported.', { code: 'unsupported_parameter', param: 'max_tokens' });
const NO_FORMAT = refused('This response_format type is unavailable now');
const formats = ({ requests }) => requests.map((request) => request.response_format?.type);
const filling = (chat) => ({
  ...QUESTION,
  prompt: 'x'.repeat(chat.promptCharacters - QUESTION.instructions.length),
});

async function listen(handle) {
  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/v1` };
}

describe("a server's dialect", () => {
  test.for([
    ['OpenAI', NO_MAX_TOKENS],
    ['a gateway', refused("Upstream said: Unsupported parameter: 'max_tokens'", { code: '400' })],
  ])("the cap's field follows the refusal of %s, and is remembered", async ([, refusal], { model }) => {
    model.reply = (request) => ('max_tokens' in request ? refusal : ANSWER);
    const chat = open(model);
    for (const _ of [1, 2]) expect((await chat.ask(QUESTION)).answer).toEqual(BLUE);
    expect(model.requests.map((request) => request.max_completion_tokens)).toEqual([undefined, 8_000, 8_000]);
  });

  test.for([
    ['json_schema', ['json_schema'], NO_FORMAT, 'json_object'],
    ['every format', ['json_schema', 'json_object'], NO_FORMAT, undefined],
    ['json_schema in its own form', ['json_schema'], { status: 422, body: { detail: 'No' } }, 'json_object'],
  ])(
    'one that refuses %s gets the schema in the instructions',
    async ([, lacks, refusal, takes], { model }) => {
      model.reply = (request) => (lacks.includes(request.response_format?.type) ? refusal : ANSWER);
      const chat = open(model);
      for (const _ of [1, 2]) expect((await chat.ask(QUESTION)).answer).toEqual(BLUE);
      expect(formats(model)).toEqual([...lacks, takes, takes]);
      expect(model.requests.at(-1).messages[0].content).toMatch(/^Name a colour.*JSON.*"colour"/s);
    },
  );

  test('refusals that no dialect cures end, and teach nothing', async ({ model }) => {
    const chat = open(model);
    for (const refusal of [NO_MAX_TOKENS, NO_FORMAT]) {
      model.reply = () => refusal;
      expect(await failureOf(chat.ask(QUESTION))).toMatchObject({ retryable: false, tokens: 0 });
    }
    model.reply = () => ANSWER;
    await chat.ask(QUESTION);
    expect(model.requests).toHaveLength(2 + 3 + 1);
    expect(model.requests.at(-1)).toMatchObject({
      max_tokens: 8_000,
      response_format: { type: 'json_schema' },
    });
  });

  test.for([
    ['EFFORT', refused('Not supported.', { code: 'unsupported_parameter', param: 'reasoning_effort' })],
    ['EFFORT', refused('"llama3" does not support thinking')],
    ['CONTEXT', refused('Too long', { code: 'context_length_exceeded' })],
    ['CONTEXT', refused('Invalid max_tokens value, the valid range of max_tokens is [1, 4096]')],
  ])('a refusal names the setting to change: %s', async ([setting, refusal], { model }) => {
    model.reply = () => refusal;
    const failure = await failureOf(open(model, { LESSONLOOP_MODEL_EFFORT: 'low' }).ask(QUESTION));
    expect(failure).toMatchObject({ retryable: false, tokens: 0 });
    expect(/LESSONLOOP_MODEL_(\w+)/.exec(failure.message)[1]).toBe(setting);
    expect(failure.message).not.toContain(refusal.error.message);
    expect(model.requests).toHaveLength(1);
  });
});

describe('a reply', () => {
  test('may come in parts, of which thinking is left out', async ({ model }) => {
    const thinking = { type: 'thinking', thinking: [{ type: 'text', text: '{"colour": "red"}' }] };
    const parts = [ANSWER.slice(0, 5), ANSWER.slice(5)].map((text) => ({ type: 'text', text }));
    model.reply = () => ({ content: [thinking, ...parts] });
    expect(await open(model).ask(QUESTION)).toEqual({ answer: BLUE, tokens: 100 });
  });

  test.for(['', '<think>{Red?}</think>'])(
    "may quote the thinking's tag, after '%s'",
    async (before, { model }) => {
      model.reply = () => `${before}{"colour": "</think>"}`;
      expect((await open(model).ask(QUESTION)).answer).toEqual({ colour: '</think>' });
    },
  );

  test.for([
    ['refused', { content: null, refusal: 'I cannot' }, false],
    ['refused', { content: '', finishReason: 'content_filter' }, false],
    ['cut off', { content: '', finishReason: 'length' }, true],
    ['empty', { content: '<think>Hm</think>' }, true],
    ['empty', { content: 7 }, true],
    ['JSON', { content: '{"color": "blue"}' }, true],
  ])('that is of no use says why, and is charged: %s', async ([why, reply, retryable], { model }) => {
    model.reply = () => reply;
    const message = expect.stringContaining(why);
    expect(await failureOf(open(model).ask(QUESTION))).toEqual({ message, retryable, tokens: 100 });
  });

  test.for([
    [{ status: 429, error: { type: 'insufficient_quota' } }, { retryable: false }],
    [{ status: 429, error: { code: 'insufficient_quota' } }, { retryable: false }],
    [
      { status: 429, headers: { 'retry-after': '90' } },
      { retryable: true, retryAfterMs: 90_000 },
    ],
    [{ status: 503, headers: { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' } }, { retryAfterMs: 600_000 }],
    [
      { status: 500, headers: { 'retry-after': '-1' } },
      { retryable: true, retryAfterMs: undefined },
    ],
  ])('of %j leaves retrying to Temporal', async ([reply, facts], { model }) => {
    model.reply = () => reply;
    expect(await failureOf(open(model).ask(QUESTION))).toMatchObject(facts);
    expect(model.requests).toHaveLength(1);
  });

  test("is awaited past fetch's own limit", async ({ model }) => {
    const impatient = new Agent({ headersTimeout: 1 });
    const sending = vi.spyOn(dispatcher, 'dispatch').mockImplementation(impatient.dispatch.bind(impatient));
    onTestFinished(() => sending.mockRestore());
    model.reply = () => sleep(2_500, ANSWER);
    const plain = proxyFetch(model.url, { method: 'POST', body: '{}' }).catch(({ cause }) => cause.code);
    expect((await open(model).ask(QUESTION)).answer).toEqual(BLUE);
    expect(await plain).toBe('UND_ERR_HEADERS_TIMEOUT');
  });

  test('that never ends times out, though its headers came', async () => {
    const server = await listen((_, response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).write(' '),
    );
    const soon = AbortSignal.timeout(500);
    const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(soon);
    onTestFinished(() => timeout.mockRestore());
    expect(await failureOf(open(server).ask(QUESTION))).toEqual({
      message: 'The model timed out.',
      retryable: true,
    });
  });
});

describe('sizes', () => {
  test.for([
    [4_096, 'none', 6_680, 1_000],
    [4_096, undefined, 4_240, 2_000],
    [4_096, 'high', 4_120, 2_000],
    [128_000, 'none', 50_000, 4_000],
    [128_000, undefined, 50_000, 8_000],
    [128_000, 'high', 50_000, 16_000],
    [128_000, 'max', 50_000, 32_000],
  ])(
    'a full prompt leaves room to think, in %i tokens at effort %s',
    async ([context, effort, characters, room], { model }) => {
      model.reply = () => ANSWER;
      const chat = open(model, { LESSONLOOP_MODEL_CONTEXT: `${context}`, LESSONLOOP_MODEL_EFFORT: effort });
      await chat.ask(filling(chat));
      const [request] = model.requests;
      expect(chat.promptCharacters).toBe(characters);
      expect(request.reasoning_effort).toBe(effort);
      expect(request.max_tokens).toBeGreaterThanOrEqual(room);
      expect(request.max_tokens + characters / 2.5).toBeLessThan(context);
    },
  );

  test('a prompt that cannot fit is not sent', async ({ model }) => {
    const failure = await failureOf(open(model, SMALL).ask({ ...QUESTION, prompt: 'word '.repeat(4_000) }));
    expect(failure).toMatchObject({ message: expect.stringContaining('MODEL_CONTEXT'), tokens: 0 });
    expect(model.requests).toEqual([]);
  });

  test('an answer to a prompt that the server cut short is not trusted', async ({ model }) => {
    const chat = open(model);
    model.reply = () => ({ content: ANSWER, usage: { prompt_tokens: 4_096, total_tokens: 4_200 } });
    expect((await failureOf(chat.ask(filling(chat)))).message).toContain('MODEL_CONTEXT');
    model.reply = () => ({ content: ANSWER, usage: { prompt_tokens: 11_000, total_tokens: 11_100 } });
    expect((await chat.ask(filling(chat))).answer).toEqual(BLUE);
  });

  test.for(['Sells tea. ', '按克出售茶叶。', '"\\" '])('prompts for summaries and rules fit: %s', (words) => {
    const text = `${words.repeat(50)}\n\n`.repeat(100);
    for (const limit of [4_120, 20_000]) {
      const summary = digestPrompt(`# Shop\n\n${text}\n\n## Known issues\n\nCheckout is slow.`, limit);
      const rule = improvePrompt(text.slice(0, 300), { type: 'feedback', text }, limit);
      expect(summary).toContain('Checkout is slow.');
      for (const whole of [DIGEST_INSTRUCTIONS + summary, IMPROVE_INSTRUCTIONS + rule]) {
        expect(Buffer.byteLength(whole)).toBeLessThanOrEqual(limit);
        expect(Buffer.byteLength(whole)).toBeGreaterThan(limit * 0.8);
      }
    }
  });

  test('the settings are checked, and a service keeps them', () => {
    expect(() => readSettings({ LESSONLOOP_MODEL_CONTEXT: '2048' })).toThrow(/MODEL_CONTEXT.*4,?096/);
    expect(() => readSettings({ LESSONLOOP_MODEL_EFFORT: 'hard' })).toThrow(/MODEL_EFFORT.*medium/);
    const { text } = serviceFor('linux', '/data', { ...SMALL, LESSONLOOP_MODEL_EFFORT: 'low' });
    expect(text).toMatch(/MODEL_CONTEXT=4096.*MODEL_EFFORT=low/s);
  });
});

describe('the budget', () => {
  const ask = (deps, chat = deps.model, question = QUESTION) => askWithinBudget(deps, chat, question);

  test('pays nothing for refusals, those that find out the dialect too', async ({ deps, model }) => {
    for (const status of [400, 401, 404, 429]) {
      model.reply = () => ({ status, error: {} });
      await failureOf(ask(deps));
    }
    expect(await tokensSpentToday(deps)).toBe(0);
    const replies = [NO_MAX_TOKENS, NO_FORMAT, NO_FORMAT, ANSWER];
    model.reply = () => replies.shift();
    expect(await ask(deps)).toEqual(BLUE);
    expect(await tokensSpentToday(deps)).toBe(100);
  });

  test('pays nothing for a call that was never sent', async ({ deps, model }) => {
    const stopped = await startScriptedModel();
    await stopped.stop();
    expect((await failureOf(ask(deps, open(stopped)))).message).toContain('cannot be reached');
    await failureOf(ask(deps, open(model), { ...QUESTION, signal: AbortSignal.abort() }));
    expect(await tokensSpentToday(deps)).toBe(0);
  });

  test('pays in full for a call that may have run', async ({ deps, model }) => {
    model.reply = () => ({ status: 502 });
    await failureOf(ask(deps));
    await failureOf(ask(deps, open(await listen((request) => request.socket.destroy()))));
    expect(await tokensSpentToday(deps)).toBe(2 * deps.model.cost(QUESTION).most);
  });

  test('pays an estimate where the server counts nothing', async ({ deps, model }) => {
    model.reply = () => ({ content: ANSWER, usage: null });
    await ask(deps);
    expect(await tokensSpentToday(deps)).toBe(deps.model.cost(QUESTION).least);
  });

  test('lowers the cap to what is left, until that is too little', async ({ deps, model }) => {
    deps.policy.dailyTokenBudget = 5_000;
    const prompt = deps.model.cost(QUESTION).most - 8_000;
    model.reply = () => ({ content: ANSWER, tokens: 2_000 });
    for (const _ of [1, 2]) await ask(deps);
    expect(await failureOf(ask(deps))).toEqual({
      message: expect.stringContaining('budget'),
      retryable: false,
    });
    expect(model.requests.map((request) => prompt + request.max_tokens)).toEqual([5_000, 3_000]);
  });

  test('affords the longest prompt, though it is small', async ({ deps, model }) => {
    deps.policy.dailyTokenBudget = 10_000;
    model.reply = () => ANSWER;
    const chat = open(model, { LESSONLOOP_MODEL_DAILY_TOKENS: '10000' });
    expect(await ask(deps, chat, filling(chat))).toEqual(BLUE);
  });

  test('is not passed by calls made at once', async ({ deps, model }) => {
    deps.policy.dailyTokenBudget = 20_000;
    model.reply = () => ({ status: 500 });
    await Promise.all(Array.from({ length: 6 }, () => failureOf(ask(deps))));
    expect(model.requests).toHaveLength(3);
    expect(await tokensSpentToday(deps)).toBe(20_000);
  });
});
