// Each folder beside this file is what a release left behind. `npm run save-release` makes one.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Worker } from '@temporalio/worker';
import { describe, expect, onTestFinished } from 'vitest';
import { packagePath } from '../../adapters/package-path.js';
import { createClient } from '../../clients/typescript/index.js';
import { topicsOf } from '../../domain/rules/paraphrase.js';
import { lookupFor } from '../../services/memory/wording.js';
import { keepVaults, vaultFolder } from '../../worker/vault.js';
import * as workflows from '../../workflows/index.js';
import { refusal, test } from '../support/fixtures.js';
import { startSystem } from '../support/system.js';
import { QUICK } from '../support/vault.js';

const RELEASES = readdirSync(packagePath('test/released')).filter((name) => /^\d/.test(name));
const pathIn = (release, ...path) => packagePath('test/released', release, ...path);
const startOf = ({ history }) => history.events[0].workflowExecutionStartedEventAttributes;

function historiesOf(release) {
  return readdirSync(pathIn(release, 'histories')).map((name) => {
    const history = JSON.parse(gunzipSync(readFileSync(pathIn(release, 'histories', name))));
    return { name, history, workflowId: startOf({ history }).workflowId };
  });
}

/** Why each history does not replay, by its name. */
async function replay(histories) {
  const workflowBundle = { codePath: packagePath('dist/workflow-bundle.js') };
  const errors = [];
  for await (const { error } of Worker.runReplayHistories({ workflowBundle }, histories)) errors.push(error);
  return histories.flatMap(({ name }, i) => (errors[i] ? `${name}: ${errors[i].message}` : []));
}

test('every workflow that was released is still there', () => {
  const saved = RELEASES.flatMap(historiesOf).map((saved) => startOf(saved).workflowType.name);
  expect(Object.keys(workflows)).toEqual(expect.arrayContaining(saved));
});

describe.each(RELEASES)('what %s left behind', (release) => {
  // `system` is asked for because a worker must set up the SDK's one runtime before a replay does.
  test('its histories replay, and one with another workflow in its place does not', async ({ system: _ }) => {
    const histories = historiesOf(release);
    const changed = structuredClone(histories.find(({ name }) => name.startsWith('import.')));
    Object.assign(changed, { name: 'changed', workflowId: 'changed' });
    startOf(changed).workflowType.name = 'selfImprover';
    expect(await replay([...histories, changed])).toEqual([expect.stringMatching(/^changed: .*determinis/i)]);
  });

  test('its backup answers as it did, its open work ends, and its vault brings nothing back', async () => {
    const saved = JSON.parse(readFileSync(pathIn(release, 'saved.json'), 'utf8'));
    const age = Date.now() - Date.parse(saved.at);
    const backup = pathIn(release, 'backup.jsonl.gz');
    const system = await startSystem({}, { backup, now: () => new Date(Date.now() - age), workerLater: true });
    onTestFinished(system.stop);
    const { queries } = system.deps.db;
    const api = createClient({ url: system.url, token: saved.token });

    // A worker takes up the open work at once, which changes these answers.
    await system.withoutWorker(async () => {
      for (const { method, fields, reply } of saved.reads)
        expect(await api[method](fields), `${method} ${JSON.stringify(fields)}`).toMatchObject(reply);
      expect(await queries.embedding.count({ where: { space: { not: '' } } })).toBe(saved.vectors);
    });
    expect((await api.search({ query: '迁移', project: 'shop' })).results).toHaveLength(1);

    // Duplicates of what it stored are found by keys that today's reader made.
    const keyed = await queries.memory.findMany({ where: { NOT: { lookup: { isEmpty: true } } } });
    expect(keyed.length).toBeGreaterThan(0);
    for (const { text, lookup } of keyed) expect(lookup, text).toEqual(lookupFor(text));
    for (const { text, terms } of await queries.proposal.findMany()) expect(terms, text).toEqual(topicsOf(text));

    const { taskId, proposalId, runId } = saved.open;
    await api.giveGuidance({ id: taskId, text: 'Look at the printer' });
    await api.completeTask({ id: taskId, outcome: 'succeeded' });
    await expect
      .poll(async () => (await api.getProposal({ id: proposalId })).proposal.status)
      .toBe('approved');
    await expect.poll(async () => (await api.getRun({ id: runId })).run.status).toBe('succeeded');
    await expect.poll(() => queries.task.count({ where: { outcomePending: true } })).toBe(0);

    const vault = vaultFolder(system.home, saved.org);
    cpSync(pathIn(release, 'vault'), vault, { recursive: true });
    const notes = readdirSync(vault, { recursive: true }).filter((path) => path.endsWith('.md'));
    const textOf = (path) => readFileSync(join(vault, path), 'utf8');
    const note = notes.find((path) => textOf(path).includes('Prefers short answers'));
    writeFileSync(join(vault, note), textOf(note).replaceAll('short answers', 'short answers in French'));
    const keeper = keepVaults(system.deps, system.home, QUICK);
    onTestFinished(keeper.stop);
    const texts = async () => (await api.listMemories()).memories.map(({ text }) => text);
    await expect.poll(texts).toContain('Prefers short answers in French');
    await expect.poll(async () => (await api.getVault()).vault.pending).toBe(0);

    const { words, memories, tasks } = saved.forgotten;
    for (const memory of memories) expect((await refusal(api.remember(memory))).code).toBe('FORGOTTEN');
    await api.importTasks({ tasks });
    expect((await api.runPlaybook({ name: 'reflection', wait: true })).run.status).toBe('succeeded');
    expect((await texts()).filter((text) => words.some((word) => text.includes(word)))).toEqual([]);
  });
});
