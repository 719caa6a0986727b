import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { importPaths } from '../../cli/import/run.js';
import { Lessonloop } from '../../clients/typescript/index.js';
import { conversationOf, DIALECTS, envFor, newCheckout } from '../support/agents.js';
import { test } from '../support/fixtures.js';
import { overHttp } from '../support/mcp.js';
import {
  edited,
  failed,
  pnpmTask,
  ran,
  record,
  SHOP,
  times,
  wrapsError,
  YARN_MISSING,
} from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';
import { wholeDatabase } from '../support/stored.js';

const WRAPPED = 'fmt.Errorf("…: %w", err)';
const jsonl = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

/** The project's one lesson must hold the edit, and its episodes the agent's words. */
async function expectWrapLesson(org, said = 'I will wrap it.') {
  const [lesson, ...others] = await org.learnFrom([]);
  expect([lesson?.text, others]).toEqual([expect.stringContaining(WRAPPED), []]);
  const { episodes } = await org.reviewer.listEpisodes({ id: lesson.id });
  expect(episodes.map(({ story }) => story[1].said)).toEqual(times(3, () => said ?? undefined));
  return lesson;
}

test('evidence that comes one action at a time is kept, and only in its episode', async ({ org, deps }) => {
  for (const actions of times(3, wrapsError)) {
    const { id } = (await org.agent.startTask(SHOP)).task;
    const aside = [ran('./report', 'a wombat'), edited('b.go', 'a', `${'x '.repeat(200)}an echidna`)];
    for (const action of [...aside, ...actions, ...aside])
      await org.agent.recordActions({ id, actions: [action] });
    await org.agent.completeTask({ id, outcome: 'succeeded' });
  }
  expect(await wholeDatabase(deps)).not.toMatch(/wombat|echidna/);
  await expectWrapLesson(org);
  expect(
    await deps.db.queries.$queryRaw`SELECT 1 FROM "Action" WHERE org = ${org.name} AND excerpts IS NOT NULL`,
  ).toEqual([]);
});

test.for(Object.keys(DIALECTS))('the hooks of %s carry the evidence', async (agent, { system, org }) => {
  const checkout = newCheckout();
  for (const [lint, edit, clean] of times(3, wrapsError)) {
    const chat = conversationOf(agent, checkout, envFor(system, org.agent));
    const transcript_path = join(chat.home, 'transcript.jsonl');
    const content = [{ type: 'text', text: edit.said }];
    const lines =
      agent === 'codex'
        ? [{ payload: { role: 'assistant', content } }, { payload: { call_id: 'e1' } }]
        : [
            { message: { role: 'assistant', content } },
            { message: { role: 'assistant', content: [{ type: 'tool_use', id: 'e1' }] } },
          ];
    writeFileSync(transcript_path, jsonl(lines));
    const [event, result] = DIALECTS[agent].result(0, '');
    await chat.say('Load the basket');
    await chat.run(lint.input, 0, lint.output);
    await chat.send(event, {
      tool_name: 'Edit',
      tool_input: edit.input,
      tool_use_id: 'e1',
      transcript_path,
      ...result,
    });
    await chat.run(clean.input, 0, clean.output);
    await chat.end();
  }
  await expectWrapLesson(org);
});

const SENDERS = {
  async 'the TypeScript client'({ url }, { token }, actions) {
    await new Lessonloop({ url, token, home: scratchFolder(), timeoutMs: 60_000 }).task(
      SHOP,
      async (task) => {
        for (const action of actions) await task.record(action);
      },
    );
  },
  async 'the MCP tool action_record'({ url }, { token }, actions) {
    const { call } = await overHttp(`${url}/mcp?project=shop`, token);
    const taskId = (await call('task_start', { title: SHOP.title })).task.id;
    await call('action_record', { actions, taskId });
    await call('task_finish', { outcome: 'succeeded', taskId });
  },
};

test.for(Object.keys(SENDERS))('%s carries the evidence', async (sender, { system, org }) => {
  for (const [lint, edit, clean] of times(3, wrapsError)) {
    // Only the folder makes this path the project's own.
    const input = { ...edit.input, file_path: `/srv/shop/${edit.input.file_path}` };
    const actions = [lint, { ...edit, input }, clean].map((action) => ({ ...action, cwd: '/srv/shop' }));
    await SENDERS[sender](system, org.agent, actions);
  }
  const { episodes } = await org.reviewer.listEpisodes(await expectWrapLesson(org));
  expect(episodes[0]).toMatchObject({
    hunks: [{ path: 'pkg/part0.go' }],
    story: [{ verdict: 'failed' }, {}, { verdict: 'passed', output: '0 issues.' }],
  });
});

const FORMATS = {
  'our own format': (id, actions) => [record(actions, { id })],
  'a Claude Code transcript': (sessionId, actions) =>
    actions.flatMap(({ tool, input, output = '', said }, i) => {
      const use = {
        type: 'tool_use',
        id: `c${i}`,
        name: tool,
        input: tool === 'bash' ? { command: input } : input,
      };
      return [
        { sessionId, type: 'assistant', message: { content: [{ type: 'text', text: said ?? '' }, use] } },
        {
          sessionId,
          type: 'user',
          message: { content: [{ type: 'tool_result', tool_use_id: use.id, content: output }] },
        },
      ];
    }),
  'a Codex rollout': (id, actions) => [
    { type: 'session_meta', payload: { id } },
    ...actions
      .flatMap(({ tool, input, output = '', said }, i) => {
        const patch = `*** Begin Patch\n*** Update File: ${input.file_path}\n@@\n-${input.old_string}\n+${input.new_string}\n*** End Patch`;
        const call =
          tool === 'bash'
            ? { type: 'function_call', name: 'shell', arguments: JSON.stringify({ command: input }) }
            : { type: 'custom_tool_call', name: 'apply_patch', input: patch };
        return [
          { type: 'message', role: 'assistant', content: [{ text: said }] },
          { ...call, call_id: `c${i}` },
          { type: 'function_call_output', call_id: `c${i}`, output: `Exit code: 0\nOutput:\n${output}` },
        ];
      })
      .map((payload) => ({ type: 'response_item', payload })),
  ],
  'a chat log': (id, actions) => [
    {
      id,
      messages: actions.flatMap(({ tool, input, output = '', said }, i) => [
        {
          role: 'assistant',
          content: said,
          tool_calls: [
            {
              id: `c${i}`,
              function: {
                name: tool,
                arguments: JSON.stringify(tool === 'bash' ? { command: input } : input),
              },
            },
          ],
        },
        { role: 'tool', tool_call_id: `c${i}`, content: output },
      ]),
    },
  ],
};

test.for(Object.keys(FORMATS))(
  '%s carries the evidence, and the report has the fix of the lesson to come',
  async (format, { org }) => {
    const folder = scratchFolder();
    for (const [i, actions] of times(3, wrapsError).entries())
      writeFileSync(join(folder, `${i}.jsonl`), jsonl(FORMATS[format](`chat-${i}`, actions)));
    const { failedActions, failures } = await importPaths(org.agent, [folder], { project: 'shop' });
    const lesson = await expectWrapLesson(org);
    expect([failedActions, failures]).toMatchObject([
      3,
      [{ tasks: 3, fix: lesson.text.slice(lesson.text.indexOf('Fix:')) }],
    ]);
    expect((await org.agent.listFailures()).failures).toMatchObject([
      { fix: failures[0].fix, lessonId: lesson.id },
    ]);
  },
);

test('the report shows the fix for a module that tasks went on to write', async ({ org }) => {
  const task = () => [
    failed('python try.py', "ModuleNotFoundError: No module named 'try_app'"),
    ran('mkdir try_app && touch try_app/__init__.py'),
    ran('python try.py'),
  ];
  const [lesson] = await org.learnFrom(times(3, () => record(task())));
  expect((await org.agent.listFailures()).failures).toMatchObject([
    {
      signature: 'unavailable:try_app',
      lessonId: lesson.id,
      fix: 'Fix: run `mkdir try_app` and `touch try_app/__init__.py` first.',
    },
  ]);
});

test('with minimal evidence, no output, edit or word is kept beyond one line of a failure', async ({
  org,
  deps,
}) => {
  deps.policy.evidence = 'minimal';
  const actions = [
    failed('yarn test', 'a dingo\nsh: 1: yarn: not found\na dingo'),
    { ...edited('a.ts', 'a', `${'x '.repeat(200)}a quokka`), said: 'a platypus' },
    ran('pnpm test', 'a koala'),
  ];
  await org.agent.importTasks({ tasks: [record(actions)] });
  expect(await wholeDatabase(deps)).not.toMatch(/dingo|quokka|platypus|koala/);
  expect(await org.learnFrom([])).toMatchObject([{ text: expect.stringContaining('`pnpm test`') }]);
});

test('a lint lesson comes once, at the first edit of such a file, and again after compaction', async ({
  system,
  org,
}) => {
  const checkout = newCheckout();
  await org.learnFrom(times(3, (i) => record(wrapsError(i), { project: checkout.project })));
  const chat = conversationOf('claude-code', checkout, envFor(system, org.agent));
  const edit = async (file_path) =>
    (
      await chat.send('PostToolUse', {
        tool_name: 'Edit',
        tool_input: { file_path, old_string: 'a', new_string: 'b' },
      })
    ).context;
  expect((await chat.say('Rename the basket')).context).toBe('');
  expect([await edit('README.md'), (await chat.touch('Read', 'a.go')).context]).toEqual(['', '']);
  expect(
    (await Promise.all([edit('a.go'), edit('b.go')])).filter((told) => told.includes('%w')),
  ).toHaveLength(1);
  const [lint] = wrapsError(9);
  const atError = async () => (await chat.run(lint.input, 0, lint.output)).context.includes('%w');
  expect([await edit('c.go'), await atError(), await atError()]).toEqual(['', true, false]);
  expect((await chat.compact()).context).toContain('%w');
  expect([await edit('d.go'), await atError()]).toEqual(['', true]);

  const given = async (more) =>
    (await org.agent.getContext({ ...SHOP, project: checkout.project, ...more })).context.items;
  expect(await given({ paths: ['pkg/a.go'] })).toMatchObject([{ whyApplied: 'The task edits *.go' }]);
  expect(await given({ title: 'Fix the basket total' })).toEqual([]);
});

test('many lessons keep the opening under 2,000 characters, dearest first, and the rest come with their command', async ({
  org,
}) => {
  const stumble = (i, detours) => [
    failed(`tool${i} build`, `error: SETTING_${i} must be set`),
    ...times(detours, () => ran('ls')),
    ran(`SETTING_${i}=on tool${i} build`),
  ];
  await org.learnFrom(times(2, () => record(times(20, (i) => stumble(i, i)).flat())));
  const { task, context } = await org.agent.startTask(SHOP);
  expect(context.text.length).toBeLessThanOrEqual(2_000);
  expect([context.text.includes('SETTING_19'), context.text.includes('SETTING_0')]).toEqual([true, false]);
  const { lessons } = await org.agent.recordActions({ id: task.id, actions: [ran('tool0 build --dry')] });
  expect(lessons).toMatchObject([{ text: expect.stringContaining('SETTING_0=on') }]);
});

test("a trigger does not bring what a task's own instructions say", async ({ org }) => {
  const variable = [failed('make', 'error: SHOP_MODE must be set'), ran('SHOP_MODE=dev make')];
  await org.learnFrom([record(variable)]);
  const told = async (instructions) => {
    const { task, context } = await org.agent.startTask({ ...SHOP, instructions });
    const { lessons } = await org.agent.recordActions({ id: task.id, actions: [ran('make all')] });
    return [context, ...lessons].map(({ text }) => text).join('\n');
  };
  expect(await told('Keep commits small.')).toContain('SHOP_MODE=dev');
  expect(await told('Build with `SHOP_MODE=dev make`.')).not.toContain('SHOP_MODE');
});

test.for(['AGENTS.md', 'CLAUDE.md'])(
  'what %s already says is left out, until its error comes',
  async (file, { system, org, deps }) => {
    const checkout = newCheckout({
      [file]:
        '# Kookaburra\n\nTest with `pnpm test`.\nWrite `return nil, fmt.Errorf("why: %w", err)`, never `return nil, err`.\n',
    });
    const { project } = checkout;
    const variable = [failed('make', 'error: SHOP_MODE must be set'), ran('SHOP_MODE=dev make')];
    await org.learnFrom([
      pnpmTask({ project }),
      record(variable, { project }),
      ...times(3, (i) => record(wrapsError(i), { project })),
    ]);
    const chat = conversationOf('claude-code', checkout, envFor(system, org.agent));
    expect((await chat.say('Rename the basket')).context).toMatch(/^(?!.*pnpm).*SHOP_MODE/s);
    expect(
      (await chat.send('PostToolUse', { tool_name: 'Edit', tool_input: edited('a.go', 'a', 'b').input }))
        .context,
    ).toBe('');
    expect((await chat.run('yarn test', 127, YARN_MISSING.output)).context).toContain('pnpm test');
    expect(await wholeDatabase(deps)).not.toContain('Kookaburra');
  },
);

test.for([
  [
    'a lone surrogate as its fix',
    [failed('make test', 'error: SEP_CHAR must be set'), ran(String.raw`SEP=$'\ud83d' make test`)],
  ],
  [
    'a command of 980 different characters',
    [ran(`${times(980, (i) => String.fromCodePoint(0x4e00 + i * 7)).join('')}/test a`)],
  ],
  [
    '10,000 actions',
    times(10_000, (i) =>
      i % 2 ? ran(`make t${i}`) : failed(`make t${i}`, `error: cannot make part${i % 500}x`),
    ),
  ],
])('a task with %s stops no reflection', async ([, actions], { org }) => {
  const lessons = await org.learnFrom([record(actions), pnpmTask()]);
  expect(lessons.map(({ text }) => text)).toContainEqual(expect.stringContaining('pnpm test'));
  expect((await org.agent.getHealth()).health).toMatchObject({ pending: { reflection: 0 }, diagnoses: [] });
});

test('a task that cannot be read is set aside by name, and the rest are learned from', async ({
  org,
  deps,
}) => {
  await org.agent.importTasks({ tasks: [record([ran('ls')], { id: 'broken' }), pnpmTask()] });
  await deps.db.queries.action.updateMany({
    where: { org: org.name, taskId: 'broken' },
    data: { excerpts: 'not an object' },
  });
  expect(await org.learnFrom([])).toHaveLength(1);
  expect((await org.agent.getHealth()).health).toMatchObject({
    pending: { reflection: 0 },
    setAside: { items: [{ kind: 'reflection', name: 'broken' }] },
  });
});
