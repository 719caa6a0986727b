import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text as bodyOf } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { randomText } from '../../adapters/crypto.js';
import { openWebhook } from '../../adapters/webhook.js';
import { respond } from '../../cli/hook/respond.js';
import { drainSpool } from '../../cli/hook/spool.js';
import { importPaths } from '../../cli/import/run.js';
import { paramNames } from '../../domain/contract/endpoint.js';
import { endpoints } from '../../domain/contract/index.js';
import { BulkReview, ImportedRule } from '../../domain/contract/rules.js';
import { ConversationEvent } from '../../domain/conversations/event.js';
import { NewMemory } from '../../domain/memory/memory.js';
import { TaskRecord } from '../../domain/tasks/task-record.js';
import { connectSharedRepository } from '../../services/sharing/repository.js';
import { conversationOf, DIALECTS, envFor, newCheckout, writeFiles } from '../support/agents.js';
import { cliAs } from '../support/cli.js';
import { overHttp } from '../support/mcp.js';
import { jsonSchemaOf, newPlanter, shapesOf } from '../support/planting.js';
import { failed, ran, record, SHOP, times } from '../support/records.js';
import { bareRepository, repository } from '../support/repository.js';
import { scratchFolder } from '../support/scratch.js';
import { embeddings } from '../support/scripted-embedder.js';
import { historyText, wholeDatabase } from '../support/stored.js';
import { test as withVault } from '../support/vault.js';

const test = withVault.extend({ embeddings });
const { plant, foundIn } = newPlanter();

/** Unlike any other, so that nothing is refused as a duplicate. */
const prose = () => times(5, () => randomText(8)).join(' ');
const lines = (values) => values.map((value) => JSON.stringify(value)).join('\n');

const FREE = Symbol('free text, although other fields of its name are not');

const BATCHES = {
  memories: jsonSchemaOf(NewMemory),
  tasks: jsonSchemaOf(TaskRecord),
  earlier: jsonSchemaOf(ConversationEvent),
  rules: jsonSchemaOf(ImportedRule),
  reviews: jsonSchemaOf(BulkReview),
};

const REFUSED = /"(?:error|isError)":/;

/** A call that is refused changes nothing, so the next can have the subjects that were made for it. */
const untouched = new Map();
async function valueFor(path, value) {
  if (typeof value !== 'function') return value;
  const key = `${path} ${value.name}`;
  if (!untouched.has(key)) untouched.set(key, await value());
  return untouched.get(key);
}

/** A task costs its workflows, so one serves every call until a call ends it or stops it. */
function whileUsable(make, isUsable) {
  let id;
  return async () => {
    if (!id || !(await isUsable(id).catch(() => false))) id = await make();
    return id;
  };
}

/** Gives a valid value for each field that is no free text, by its name or by `place.name`. A function makes a subject. */
async function validValues(org) {
  const { agent, reviewer } = org;
  const newTask = async () => (await agent.startTask(SHOP)).task.id;
  const task = whileUsable(newTask, async (id) => (await agent.getTask({ id })).task.status === 'running');
  const remember = async (by, scope) => (await by.remember({ scope, text: prose() })).memory.id;
  const memory = () => remember(reviewer, 'project:shop');
  const own = () => remember(agent, 'user:ada');
  const rule = async () => (await reviewer.addRule({ step: 'review', text: prose() })).rule.id;
  const proposal = async () => (await agent.propose({ step: 'review', text: prose() })).proposal.id;
  async function contradiction() {
    const text = `run ${prose()}`;
    for (const word of ['Always', 'Never']) await agent.remember({ scope: 'org', text: `${word} ${text}` });
    return (await agent.listContradictions()).contradictions[0].id;
  }
  async function stuckTask() {
    return (await agent.reportStuck({ id: await newTask(), reason: 'No idea left' })).task.id;
  }
  const absent =
    'alias commit cron cursor every exclude explain idPrefix keeps memoryIds org replaces replacesAll subject url within';
  return {
    ...Object.fromEntries(absent.split(' ').map((name) => [name, undefined])),
    ...{ project: 'shop', agentType: 'coding', agentTypes: 'coding', step: 'review', steps: 'review' },
    ...{ domain: 'testing', domains: 'testing', user: 'grace', scope: 'project:shop', scopes: 'org' },
    ...{
      at: '2026-01-31T09:30:00Z',
      startedAt: undefined,
      endedAt: undefined,
      hash: 'a1b2',
      'settleContradiction.keep': 'both',
    },
    ...{ purge: undefined, held: undefined, removed: undefined, contested: undefined, closed: undefined },
    ...{ id: () => randomText(8), conversation: 'talk', memoryId: memory, taskId: await newTask() },
    ...{ tasks: task, memories: memory, rules: rule, proposals: proposal, contradictions: contradiction },
    ...{ projects: 'shop', learnings: 'review', 'giveGuidance.tasks': stuckTask, 'reviewMany.id': proposal },
    ...{ 'sendEvents.memoryIds': 'mem_gone', 'reportResult.result': 'corrected' },
    ...{ 'approveCheck.command': 'make lint', 'task_finish.taskId': task, 'task_stuck.taskId': task },
    ...{ 'importRules.at': FREE, 'remember.project': undefined, 'rememberBatch.project': undefined },
    ...{ exitCode: '1', inputTokens: '1', outputTokens: '1', relatedProjects: 'till' },
    ...{ 'mergeProject.from': 'till', 'mergeProject.into': 'bank' },
    ...{ 'memory_correct.id': own, 'memory_forget.id': own, 'reopenMany.ids': proposal },
    ...{ ifText: undefined, ifAgentTypes: undefined, ifTiming: undefined },
  };
}

/**
 * One call has a secret in every field of free text, and must succeed. Each other field gets a call of its own, which
 * may be refused. So a new field or route is covered as it is, or fails here until `validValues` knows it.
 */
async function plantInEachField(place, schema, valid, call) {
  const keyOf = ({ name }) => [`${place}.${name}`, name].find((key) => key in valid);
  for (const { fields, fill } of shapesOf(schema, BATCHES)) {
    const free = fields.filter((field) => !keyOf(field) || valid[keyOf(field)] === FREE);
    const send = async (planted) => {
      const values = new Map();
      for (const field of fields) {
        const value = valid[keyOf(field)];
        const words = free.includes(field) ? [prose()] : [];
        if (planted.includes(field))
          values.set(field.path, [...words, plant(`${place} ${field.path}`)].join(' '));
        else values.set(field.path, words[0] ?? (await valueFor(field.path, value)));
      }
      const reply = JSON.stringify(await call(fill(({ path }) => values.get(path))));
      if (!REFUSED.test(reply)) untouched.clear();
      return reply;
    };
    if (free.length > 0) expect.soft(await send(free), place).not.toMatch(REFUSED);
    for (const field of fields.filter((field) => !free.includes(field)))
      expect.soft(await send([field]), `${place} ${field.path}`).not.toContain('INTERNAL');
  }
}

async function throughRest(org, valid) {
  const admin = await org.as('admin');
  for (const [name, endpoint] of Object.entries(endpoints)) {
    const call = (fields) => admin[name](fields).catch(({ code, message }) => ({ error: { code, message } }));
    const params = paramNames(endpoint);
    const kind = endpoint.path.split('/')[1];
    const subject = valid[`${name}.${kind}`] ?? valid[kind] ?? 'reflection';
    await plantInEachField(name, jsonSchemaOf(endpoint.input), valid, async (input) => {
      const id = await valueFor('subject', subject);
      const result = valid[`${name}.result`];
      return call({
        ...input,
        ...(result && { result }),
        ...Object.fromEntries(params.map((param) => [param, id])),
      });
    });
    const [{ fill }] = shapesOf(jsonSchemaOf(endpoint.input), BATCHES);
    const input = fill(({ name }) =>
      name in valid && typeof valid[name] !== 'function' ? valid[name] : prose(),
    );
    if (params.length > 0)
      await call({
        ...input,
        ...Object.fromEntries(params.map((param) => [param, plant(`${name} :${param}`)])),
      });
  }
  const command = `curl -H "X-Key: ${plant('approveCheck command')}" localhost`;
  await expect(admin.approveCheck({ id: await valid.memories(), command })).rejects.toThrow(/secret/);
  await admin.startTask(SHOP, { idempotencyKey: plant('Idempotency-Key') });
}

async function throughMcp({ url }, org, valid) {
  const { client } = await overHttp(`${url}/mcp`, org.agent.token);
  for (const { name, inputSchema } of (await client.listTools()).tools)
    await plantInEachField(name, inputSchema, valid, (input) => client.callTool({ name, arguments: input }));
}

async function throughOtlp({ url }, org) {
  const value = (place) => ({ stringValue: `Refused ${plant(`OTLP ${place}`)}` });
  const attributes = (place) => [
    { key: 'service.name', value: value(`${place} service`) },
    { key: 'task.id', value: { stringValue: plant(`OTLP ${place} task`) } },
    { key: plant(`OTLP ${place} key`), value: { arrayValue: { values: [value(`${place} value`)] } } },
  ];
  const logRecords = [
    { severityText: plant('OTLP severity'), body: value('body'), attributes: attributes('record') },
  ];
  const scopeLogs = [{ scope: { name: plant('OTLP scope') }, logRecords }];
  const body = JSON.stringify({
    resourceLogs: [{ resource: { attributes: attributes('resource') }, scopeLogs }],
  });
  const headers = { authorization: `Bearer ${org.agent.token}` };
  expect((await fetch(`${url}/v1/logs`, { method: 'POST', headers, body })).status).toBe(200);
}

/** Each agent talks once to the server and once into the spool. Gives what the spool held. */
async function throughHooks(system, org) {
  const home = scratchFolder();
  const env = envFor(system, org.agent);
  const away = createServer((request) => request.socket.destroy());
  await once(away.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => away.close());
  for (const url of [system.url, `http://127.0.0.1:${away.address().port}`]) {
    for (const agent of Object.keys(DIALECTS)) {
      const secret = (place) => plant(`${agent} hook ${place}`);
      const how = { home, env: { ...env, LESSONLOOP_URL: url }, timeLeft: () => 60_000 };
      const checkout = newCheckout();
      const talk = conversationOf(agent, checkout, {}, { hook: (input) => respond(agent, input, how) });
      await talk.say(`Log in with ${secret('prompt')}. Always deploy with ${secret('statement')}`);
      await talk.run(`gh auth ${secret('command')}`, 1, `error: bad credentials ${secret('output')}`);
      await talk.run('ls', 0, '', { cwd: join(checkout.root, secret('folder')), tool_name: secret('tool') });
      await talk.touch('Edit', `src/${secret('path')}.ts`);
      await talk.stop({ last_assistant_message: secret('reply') });
    }
  }
  const spool = filesIn(home);
  expect(spool).toContain('bad credentials');
  await drainSpool(home, { url: system.url, token: org.agent.token });
  return spool;
}

async function throughImports(org) {
  const stumble = (format) => [
    `gh auth ${plant(`${format} command`)}`,
    `error: bad key ${plant(`${format} output`)}`,
  ];
  const asked = (format) => `Log in with ${plant(`${format} prompt`)}`;
  const [claude, codex, chat] = ['Claude Code', 'Codex', 'chat log'].map(stumble);
  const said = (type, content) => ({ type, sessionId: 'claude', cwd: '/work/shop', message: { content } });
  const item = (payload) => ({ type: 'response_item', payload: { call_id: 'a', ...payload } });
  const files = {
    'tasks.jsonl': lines(
      times(2, () => record([failed(...stumble('task record')), ran(`GH_TOKEN=${plant('remedy')} gh auth`)])),
    ),
    'claude.jsonl': lines([
      said('user', asked('Claude Code')),
      said('assistant', [{ type: 'tool_use', id: 'a', name: 'Bash', input: { command: claude[0] } }]),
      said('user', [{ type: 'tool_result', tool_use_id: 'a', is_error: true, content: claude[1] }]),
    ]),
    'codex.jsonl': lines([
      { type: 'session_meta', payload: { id: 'codex', cwd: '/work/shop' } },
      { type: 'event_msg', payload: { type: 'user_message', message: asked('Codex') } },
      item({ type: 'function_call', name: 'exec_command', arguments: JSON.stringify({ cmd: codex[0] }) }),
      item({ type: 'function_call_output', output: `Process exited with code 1\nOutput:\n${codex[1]}` }),
    ]),
    'chat.jsonl': lines([
      { role: 'user', content: asked('chat log') },
      { role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'bash', arguments: chat[0] } }] },
      { role: 'tool', tool_call_id: 'a', content: chat[1] },
    ]),
  };
  const summary = await importPaths(org.agent, [writeFiles(scratchFolder(), files)], { project: 'shop' });
  expect(summary).toMatchObject({ created: 5, failedActions: 5, rejected: 0 });
}

/** Gives what the commands left in their home folder and in the loop's journal. */
async function throughCommands(system, org) {
  const { root: cwd } = repository({
    'README.md': `# Till\n\nA till that signs in to the bank with ${plant('scanned README')} each morning.\n`,
    'package.json': JSON.stringify({
      name: 'till',
      scripts: { test: `vitest --key ${plant('script')}` },
      dependencies: { bank: `git+https://${plant('dependency')}@example.com/bank.git` },
    }),
    'AGENTS.md': `# Deploys\n\n- Always deploy with ${plant('rule file')}.\n`,
    'skills/ship/SKILL.md': `---\nname: ship\ndescription: Ship with ${plant('skill description')}\n---\nUse ${plant('skill')}.\n`,
    'app.log': times(12, (i) => `2026-01-31 09:30:${10 + i} ERROR Bank refused ${plant('log file')}`).join(
      '\n',
    ),
  });
  const home = scratchFolder();
  const run = (...args) => cliAs(system, org.reviewer)(args, { cwd, env: { LESSONLOOP_HOME: home } });
  const agent = `echo $$ > file; echo "Tried: ${plant('loop tried')}"; echo "Lesson: ${plant('loop lesson')}"`;
  // The check copies what the loop holds on disk while an attempt is under way.
  const check = `cat ${home}/loops/*/*/progress.json >> ${home}/progress; echo "error: ${plant('loop check')}"; test -e file`;
  const results = await Promise.all([
    run('scan'),
    run('rules', 'import', 'AGENTS.md'),
    run('procedures', 'apply', 'skills', '--scope', 'org'),
    run('logs', 'import', 'app.log'),
    run('loop', `Sign in with ${plant('loop goal')}`, '--agent', agent, '--check', check),
  ]);
  for (const { code, stderr } of results) expect(code, stderr).toBe(0);
  return (
    readFileSync(join(home, 'progress'), 'utf8') + readFileSync(join(cwd, '.claude/loop-journal.md'), 'utf8')
  );
}

async function throughSharedRepository({ deps }, org) {
  const { url } = bareRepository({
    'memories/azure.md': `## slots\n\nWarm the slot with ${plant('shared text')}\n\n## ${plant('shared key')}\n\nSwap slots at night\n`,
    'memories/broken.md': `---\ndomain: a: ${plant('shared frontmatter')}\n---\n`,
    [`memories/${plant('shared file name')}.md`]: '## keys\n\nRotate keys each month\n',
  });
  const firstAdmin = { org: org.name, user: 'operator', role: 'admin', firstAdmin: true };
  await connectSharedRepository(deps, firstAdmin, { url });
  expect((await org.run('shared-sync')).counts.added).toBeGreaterThan(0);
}

/** Gives the files in which the person typed a secret, which are theirs to keep. */
async function throughVault(vault) {
  const frontmatter = ['title', 'key', 'tags', 'paths', 'citations', 'mine']
    .map((name) => `${name}: ${name.endsWith('s') ? `[${plant(`note ${name}`)}]` : plant(`note ${name}`)}`)
    .join('\n');
  const files = {
    'projects/shop/memory/bank.md': `---\n${frontmatter}\n---\nThe bank takes ${plant('note')}.\n`,
    'projects/shop/memory/broken.md': `---\ntitle: a: ${plant('broken note')}\n---\nText.\n`,
    'projects/shop/memory/wrong.md': `---\nkind: ${plant('note kind')}\ndomain: ${plant('note domain')}\n---\nMore text.\n`,
    'projects/bank/README.md': `# Bank\n\nIt signs in with ${plant('vault README')} each morning.\n`,
  };
  for (const [path, content] of Object.entries(files)) vault.write(path, content);
  await vault.synced();
  return Object.keys(files).map(vault.at);
}

function filesIn(folder, except = []) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => !except.includes(path))
    .map((path) => `${path}\n${readFileSync(path, 'utf8')}`)
    .join('\n');
}

async function listenToWebhook(deps) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push(await bodyOf(request));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  deps.webhook = openWebhook(`http://127.0.0.1:${server.address().port}`, 'a key for tests');
  return bodies;
}

async function histories(system, org) {
  const texts = [];
  for await (const { workflowId } of system.temporal.workflow.list({
    query: `LessonloopOrg = '${org.name}'`,
  }))
    texts.push(workflowId, await historyText(system, workflowId));
  return texts.join('\n');
}

test('a secret that comes in by any way is kept nowhere, and sent to no one', async ({
  system,
  deps,
  org,
  vault,
  model,
  embeddings,
}) => {
  const webhook = await listenToWebhook(deps);
  const digest = { purpose: `It signs in each morning with ${plant('model')}`, stack: [], state: [] };
  model.reply = () =>
    JSON.stringify({
      ...{ lesson: null, sameAs: [], retire: [] },
      rule: null,
      remark: '',
      ...digest,
      concerns: [],
      activeWork: [],
    });
  const valid = await validValues(org);

  const [loop] = await Promise.all([throughCommands(system, org), throughRest(org, valid)]);
  await throughMcp(system, org, valid);
  await throughOtlp(system, org);
  const spool = await throughHooks(system, org);
  await throughImports(org);
  await throughSharedRepository(system, org);
  const typed = await throughVault(vault);
  for (const playbook of ['reflection', 'log-analysis', 'project-summaries', 'audit'])
    await org.run(playbook);
  await vault.synced();
  await expect.poll(() => webhook.join()).toContain('[redacted]');

  const places = {
    database: await wholeDatabase(deps),
    vault: filesIn(vault.root, typed),
    spool,
    loop,
    model: JSON.stringify(model.requests),
    embedder: embeddings.inputs.join('\n'),
    webhook: webhook.join('\n'),
  };
  // Each of these was reached by text that had held a secret.
  for (const [place, text] of Object.entries(places))
    expect.soft(text.includes('[redacted]'), place).toBe(true);
  const temporal = await histories(system, org);
  expect(temporal).toContain('rulePromotion');
  const all = { ...places, temporal, log: readFileSync(system.logFile, 'utf8') };
  const leaks = Object.entries(all).flatMap(([place, text]) =>
    foundIn(text).map((from) => `${from} → ${place}`),
  );
  expect(leaks).toEqual([]);
});
