import fc from 'fast-check';
import { expect } from 'vitest';
import { randomText } from '../../adapters/crypto.js';
import { AWKWARD_TEXTS } from '../../bench/awkward-text.js';
import { eventsSetAside, spooled } from '../../cli/hook/spool.js';
import { batches } from '../../domain/tally.js';
import { clip, clipMiddle, head, storable } from '../../domain/text/clip.js';
import { conversationOf, envFor, newCheckout } from '../support/agents.js';
import { overHttp } from '../support/mcp.js';
import { attempt, edited, failed, ran, record } from '../support/records.js';
import { embeddings } from '../support/scripted-embedder.js';
import { test as withVault } from '../support/vault.js';

const test = withVault.extend({ embeddings });

/** Known troublemakers, mixed, and moved across the places where text is cut. */
const piece = fc.oneof(
  fc.constantFrom(...AWKWARD_TEXTS),
  fc.string({ unit: 'binary', maxLength: 8 }),
  fc.constantFrom(19, 59, 199, 499, 999).map((length) => `${'a'.repeat(length)}😀`),
);
const awkward = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
const SEED = Number(process.env.LESSONLOOP_TEST_SEED ?? 13);
/** Whatever the seed, each troublemaker goes down each way. A few go together, since a text takes some 30 requests. */
const TEXTS = [
  ...batches(AWKWARD_TEXTS, 3).map((some) => some.join(' ')),
  ...fc.sample(awkward, { seed: SEED, numRuns: 2 }),
];

test('no cut leaves half of a character, or more than its limit', () => {
  const whole = awkward.map((text) => text.toWellFormed());
  const cuts = fc.property(whole, fc.integer({ min: 20, max: 1_100 }), (text, limit) =>
    [head, clip, clipMiddle]
      .map((cut) => cut(text, limit))
      .every((cut) => cut.isWellFormed() && cut.length <= limit),
  );
  fc.assert(cuts, { seed: SEED, numRuns: 2_000 });
});

const episode = (text) => [
  failed(`make test ${text}`, `error: SEP must be set in ${text}\nsrc/${text}.ts:1:1: error: bad ${text}`),
  edited(`src/${text}.ts`, `old ${text}`, `new ${text}`),
  ran(`touch fixtures/${text}.txt`),
  ran(`SEP=${text} make test ${text}`, text),
];

/** Each way in. A way may find that it has the text already, but never fail on it. */
const WAYS = {
  async hooks(text, { system, org, checkout }) {
    const talk = conversationOf('claude-code', checkout, envFor(system, org.agent));
    await talk.say(`Fix ${text}. From now on, always write ${text}`);
    await talk.run(`touch ${text}`);
    await talk.run(`make ${text}`, 2, `error: no rule for ${text}`);
    await talk.touch('Read', text);
    await talk.end();
    expect([spooled(talk.home), eventsSetAside(talk.home)]).toEqual([[], undefined]);
  },
  async spool(text, { system, org, checkout }) {
    const away = conversationOf('claude-code', checkout, {});
    await away.run(`touch ${text}`, 1, text);
    await conversationOf('claude-code', checkout, envFor(system, org.agent), away).end();
    expect([spooled(away.home), eventsSetAside(away.home)]).toEqual([[], undefined]);
  },
  async task(text, { org: { agent, reviewer }, project }) {
    const start = { project, agentType: 'coding', title: `Fix ${text}`, description: text };
    const { id } = (await agent.startTask(start)).task;
    await agent.recordActions({ id, actions: episode(text) });
    await agent.recordAttempt({ id, ...attempt(`Tried ${text}`, { lesson: `The cache hides ${text}` }) });
    await agent.recordAttempt({ id, ...attempt(`Cleared ${text}`, { passed: true, result: `Ran ${text}` }) });
    await agent.completeTask({ id, outcome: 'succeeded', summary: `Mended ${text}` });
    await reviewer.giveFeedback({ id, verdict: 'rejected', text: `Always check ${head(text, 300)} first.` });
  },
  async import(text, { org, project }) {
    const tasks = [1, 2].map((i) =>
      record(episode(text), { id: `${project}-${i}`, project, title: `Fix ${text}` }),
    );
    const { results } = await org.agent.importTasks({ tasks });
    expect(results).toMatchObject([{ result: 'created' }, { result: 'created' }]);
  },
  memory: (text, { org, project }) =>
    org.agent.remember({ scope: `project:${project}`, text: `Keep ${text.slice(0, 1_500)} apart` }),
  proposal: (text, { org }) =>
    org.agent.propose({ step: 'review', text: `Check ${text.slice(0, 301)} twice.` }),
  readme: (text, { org, project }) =>
    org.reviewer.putReadme({ id: project, text: `# Shop ${text}\n\nIt sells ${text}.` }),
  search: (text, { org, project }) =>
    org.agent.recall({ project, agentType: 'coding', query: `where is ${text.slice(0, 901)}` }),
  async logs(text, { org, project }) {
    const records = [1, 2].map((i) => ({
      level: 'error',
      message: text,
      [text]: text,
      taskId: `${project}-${i}`,
    }));
    expect(await org.agent.sendLogs({ source: 'app', records })).toEqual({ accepted: 2, duplicates: 0 });
  },
  async otlp(text, { system, org }) {
    const attributes = [{ key: 'service.name', value: { stringValue: `app${text}` } }];
    const logRecords = [{ body: { stringValue: `ERROR ${text}` }, attributes }];
    const response = await fetch(`${system.url}/v1/logs`, {
      method: 'POST',
      headers: { authorization: `Bearer ${org.agent.token}` },
      body: JSON.stringify({ resourceLogs: [{ resource: { attributes }, scopeLogs: [{ logRecords }] }] }),
    });
    expect([response.status, await response.json()]).toEqual([200, {}]);
  },
  async mcp(text, { mcp, project }) {
    await mcp.call('memory_save', { scope: `project:${project}`, text: `Mind ${text.slice(0, 901)} here` });
  },
  // A file that holds NUL itself is taken for binary, so it comes as an escape in the properties.
  async vault(text, { vault, project }) {
    const tags = String.raw`["\ud83d", "\0"]`;
    vault.write(`projects/${project}/memory/plain.md`, `Pack ${storable(text).slice(0, 901)} last\n`);
    vault.write(
      `projects/${project}/memory/tagged.md`,
      `---\ntitle: "\\ud83d \\0"\ntags: ${tags}\n---\nShip it early\n`,
    );
  },
};

test('awkward text goes down every way in, through to the playbooks and the vault, and nothing is set aside', async ({
  system,
  org,
  vault,
  embeddings: _,
}) => {
  const checkout = newCheckout();
  const mcp = await overHttp(`${system.url}/mcp`, org.agent.token);
  const failures = [];
  for (const [i, text] of TEXTS.entries()) {
    const project = `p${i}-${randomText(4).toLowerCase()}`;
    for (const [way, send] of Object.entries(WAYS))
      await send(text, { system, org, vault, checkout, mcp, project }).catch((error) => {
        if (error.status !== 409) failures.push(`${way}, text ${i}: ${error.message}`);
      });
  }
  for (const playbook of ['reflection', 'log-analysis', 'project-summaries', 'audit'])
    await org.run(playbook);
  await vault.synced();
  const health = async () => (await org.agent.getHealth()).health;
  await expect.poll(async () => (await health()).search.unembedded).toBe(0);

  expect({ failures, ...(await health()), vault: await vault.status() }).toMatchObject({
    failures: [],
    setAside: { items: [] },
    diagnoses: [],
    pending: { reflection: 0 },
    vault: { errors: [] },
  });
  const learned = await system.deps.db.queries.memory.count({
    where: { org: org.name, sourceType: 'reflection', kind: 'insight' },
  });
  expect(learned).toBeGreaterThan(0);
  expect(vault.files().length).toBeGreaterThan(3 * TEXTS.length);
}, 400_000);
