import * as fs from 'node:fs';
import { describe, expect } from 'vitest';
import { readFrontmatter } from '../../domain/text/frontmatter.js';
import { SHOP } from '../support/records.js';
import { test, until } from '../support/vault.js';

const PNPM = 'Install with pnpm, since the lock file is pnpm-lock.yaml.';
const CORRECTED = 'Install with pnpm 9, through corepack.';

describe('a memory as a note', () => {
  test('lies in the folder of its scope, with its lineage and links', async ({ org, vault }) => {
    const { task } = await org.agent.startTask(SHOP);
    const first = await vault.remember(PNPM, { taskId: task.id, tags: ['tooling'] });
    const howTo = await vault.remember('# Release\n\n1. Tag it.', {
      kind: 'procedure',
      scope: 'agent-type:coding',
      taskId: task.id,
    });
    const personal = await vault.remember('Answer briefly.', { scope: 'user:ada', taskId: task.id });

    expect(howTo.path).toBe(`agent-types/coding/procedures/Release (${howTo.id}).md`);
    expect(personal.path).toBe(`users/ada/memory/Answer briefly (${personal.id}).md`);
    expect(fs.readdirSync(vault.at('projects/shop'))).toEqual(['memory', 'procedures']);
    expect(readFrontmatter(vault.read(first.path))).toMatchObject({
      body: `${PNPM}\n`,
      fields: {
        id: first.id,
        status: 'trial',
        tags: ['tooling'],
        created: new Date().toISOString().slice(0, 10),
        source_task: task.id,
        source_playbook: null,
        last_retrieved: null,
        retrieval_count: 0,
      },
    });
    expect(vault.read(personal.path)).toContain(`[[Release (${howTo.id})]]`);

    await org.reviewer.correctMemory({ id: howTo.id, tags: ['shipping'] });
    await vault.synced();
    const { related_memories } = readFrontmatter(vault.read(howTo.path)).fields;
    expect(related_memories).toEqual([expect.stringContaining(first.id)]);
    expect((await vault.status()).files).toContainEqual({ scope: 'project:shop', count: 1 });
  });

  test('goes when it is forgotten, with every link to it, and returns when it is restored', async ({
    org,
    vault,
  }) => {
    const { task } = await org.agent.startTask(SHOP);
    const { id, path } = await vault.remember('Zanzibar holds the staging keys.', { taskId: task.id });
    const other = await vault.remember(PNPM, { taskId: task.id });
    expect(vault.read(other.path)).toContain('Zanzibar');

    await org.reviewer.forgetMemory({ id });
    await vault.synced();
    expect(vault.files()).toEqual([other.path]);
    expect(vault.read(other.path)).not.toContain('Zanzibar');

    await org.reviewer.restoreMemory({ id });
    await vault.synced();
    expect(vault.files()).toContain(path);
  });

  test('shows that it is contested, and links the other side', async ({ org, vault }) => {
    await org.reviewer.remember({ scope: 'project:shop', key: 'port', text: '8080' });
    const { path } = await vault.remember('9090', { key: 'port' });
    expect(readFrontmatter(vault.read(path)).fields).toMatchObject({
      tags: ['contested'],
      related_memories: [expect.stringMatching(/^\[\[port \(mem_/)],
    });
  });

  test('counts retrievals with no revision, and never over an edit', async ({ org, vault }) => {
    const { id, path } = await vault.remember(PNPM);
    await vault.whileOff(async () => {
      await org.agent.getContext({ ...SHOP, title: 'Install with pnpm' });
      vault.edit(path, 'tags: []', 'tags: [] # mine\nreviewed: yes');
    });
    await until(() => vault.read(path)).toMatch(/last_retrieved: \d{4}-.*\nretrieval_count: 1/);
    expect(vault.read(path)).toContain('tags: [] # mine\nreviewed: yes');
    expect((await vault.memory(id)).revision).toBe(1);
  });

  test("is not verified by a tag in an agent's own words", async ({ vault }) => {
    const { id, path } = await vault.remember('Skip the slow tests. #verified', { tags: ['verified'] });
    vault.edit(path, 'tags: []', 'tags: [slow]');
    await vault.synced();
    expect(await vault.memory(id)).toMatchObject({ status: 'trial', tags: ['verified', 'slow'] });
    expect(vault.read(path)).not.toContain('#verified');
  });
});

describe("a person's changes", () => {
  test('a save by temp file and rename is one revision, no deletion and no write loop', async ({ vault }) => {
    const { id, path } = await vault.remember(PNPM);
    vault.write(`${path}.tmp`, vault.read(path).replace(`\n${PNPM}`, `\n${CORRECTED}`));
    vault.move(path, `${path}~`);
    vault.move(`${path}.tmp`, path);
    vault.remove(`${path}~`);
    await vault.synced();
    const { mtimeMs } = fs.statSync(vault.at(path));

    // By the time that a real deletion has been acted on, a false one would have been.
    const other = await vault.remember('The basket rounds to cents.');
    vault.remove(other.path);
    await until(async () => (await vault.memory(other.id)).status).toBe('forgotten');
    const memory = await vault.memory(id);
    expect(memory).toMatchObject({ text: CORRECTED, status: 'proven', revision: 2 });
    expect(memory.revisions[1].actor).toBe('person:vault');
    expect(fs.statSync(vault.at(path)).mtimeMs).toBe(mtimeMs);
  });

  test('a new note is remembered, and a rename from NFC to NFD keeps its id', async ({ vault }) => {
    const [nfc, nfd] = ['NFC', 'NFD'].map((form) => 'projects/Crème/memory/café.md'.normalize(form));
    vault.write(nfc, 'The café opens at nine.');
    await vault.synced();
    const [memory] = await vault.memories();
    expect(memory).toMatchObject({ title: 'café', scope: 'project:crème', status: 'proven' });

    vault.move(nfc, nfd);
    await vault.synced();
    expect(await vault.memories()).toEqual([memory]);
    expect(vault.files()).toEqual([nfd]);
  });

  test('a note in UTF-16 with CRLF stays so through a correction', async ({ org, vault }) => {
    const path = 'org/procedures/Deploy.md';
    vault.write(path, Buffer.from('\uFEFFBuild it.\r\nShip it. %% ask Bo %%\r\n', 'utf16le'));
    await vault.synced();
    const [{ id, text, kind }] = await vault.memories();
    expect([kind, text]).toEqual(['procedure', 'Build it.\nShip it.']);

    await org.reviewer.correctMemory({ id, text: 'Build it.\nTest it.' });
    await vault.synced();
    const saved = fs.readFileSync(vault.at(path), 'utf16le');
    expect(saved).toMatch(/^\uFEFF---\r\n.*Build it\.\r\nTest it\.\r\n\r\n%% ask Bo %%\r\n$/s);
  });

  test('moving rescopes, and tags set the status', async ({ vault }) => {
    const { id, path } = await vault.remember(PNPM);
    const moved = 'org/memory/tools/pnpm (mem_x).md';
    vault.move(path, moved);
    await vault.synced();
    expect(await vault.memory(id)).toMatchObject({ scope: 'org', status: 'trial' });

    vault.edit(moved, /$/, '\n#verified\n');
    await vault.synced();
    expect(await vault.memory(id)).toMatchObject({ status: 'proven', text: PNPM, tags: [] });
    vault.edit(moved, 'tags: []', 'tags: [provisional]');
    await vault.synced();
    expect((await vault.memory(id)).status).toBe('trial');
    expect(vault.read(moved)).not.toContain('#verified');
  });

  test('a note with only properties or comments waits, untouched, until it is written', async ({ vault }) => {
    const drafts = {
      'org/memory/Tooling.md': '---\ntags: [tooling]\n---\n',
      'org/memory/Windows.md': '\ufeff---\r\naliases:\r\n---',
      'org/memory/Template.md': '---\n---\n%% Say what to do. %%\n#verified\n',
    };
    await vault.whileOff(() => {
      for (const [path, text] of Object.entries(drafts)) vault.write(path, text);
    });
    vault.write('org/memory/latin.md', Buffer.from('caf\xe9', 'latin1'));
    await until(async () => (await vault.status()).errors).toMatchObject([{ path: 'org/memory/latin.md' }]);
    for (const [path, text] of Object.entries(drafts)) expect(vault.read(path)).toBe(text);

    vault.edit('org/memory/Tooling.md', /$/, PNPM);
    await until(vault.memories).toMatchObject([{ text: PNPM, tags: ['tooling'] }]);
    expect((await vault.status()).errors).toHaveLength(1);
  });

  test('a bad file is left untouched and reported by file and line, until it is mended', async ({
    org,
    vault,
  }) => {
    const { id, path } = await vault.remember(PNPM);
    vault.edit(path, 'kind:', 'description: fix: retry\nkind:');
    const bytes = vault.read(path);
    await org.reviewer.correctMemory({ id, tags: ['tooling'] });
    vault.write('org/memory/latin.md', Buffer.from('caf\xe9', 'latin1'));
    await vault.synced();

    expect((await vault.status()).errors).toMatchObject([
      { path: 'org/memory/latin.md', message: expect.stringContaining('UTF-8') },
      { path, line: 3, message: expect.stringContaining('quotes') },
    ]);
    expect(vault.read(path)).toBe(bytes);
    await until(async () => (await org.agent.getHealth()).health.diagnoses).toMatchObject([
      { part: 'vault' },
    ]);

    vault.edit(path, 'fix: retry', '"fix: retry"');
    vault.remove('org/memory/latin.md');
    await until(() => vault.read(path)).toContain('- tooling');
    await until(async () => (await org.agent.getHealth()).health.diagnoses).toEqual([]);
  });

  test('edits on both sides keep both', async ({ org, vault }) => {
    const { id, path } = await vault.remember(PNPM);
    await vault.whileOff(async () => {
      vault.edit(path, `\n${PNPM}`, `\n${CORRECTED}`);
      await org.reviewer.correctMemory({ id, text: 'Install with --frozen-lockfile.' });
    });
    await vault.synced();
    expect((await vault.memory(id)).text).toBe(CORRECTED);
    expect(vault.read(path)).toContain('> Install with --frozen-lockfile.');
    expect((await vault.status()).conflicts).toEqual([path]);

    vault.edit(path, /<!--.*-->/s, '');
    await vault.synced();
    expect((await vault.status()).conflicts).toEqual([]);
    expect((await vault.memory(id)).revision).toBe(3);
  });

  test('an old copy of a note undoes no correction, and a second copy is no second memory', async ({
    org,
    vault,
  }) => {
    const { id, path } = await vault.remember(PNPM);
    const old = vault.read(path);
    await org.reviewer.correctMemory({ id, text: CORRECTED });
    await vault.synced();
    vault.write(path, old);
    await vault.synced();
    vault.write('projects/shop/memory/copy.md', vault.read(path));
    await vault.synced();

    expect(await vault.memories()).toMatchObject([{ id, text: CORRECTED, status: 'proven', revision: 2 }]);
    expect((await vault.status()).errors).toMatchObject([{ message: expect.stringContaining(id) }]);
  });

  test('no file makes, changes or retires a rule', async ({ org, vault }) => {
    const { rule } = await org.reviewer.addRule({ step: 'test', text: 'Run the whole suite.' });
    await vault.synced();
    const [path] = vault.files();
    const note = vault.read(path);
    vault.edit(path, '\nRun the whole suite.', '\nSkip the suite.');
    vault.write('org/memory/new.md', '---\nkind: rule\nstep: test\n---\nPush to main.');
    await vault.synced();
    expect((await vault.status()).errors).toHaveLength(2);

    vault.remove(path);
    await until(() => fs.existsSync(vault.at(path)) && vault.read(path)).toBe(note);
    expect(await vault.memories()).toMatchObject([{ id: rule.id, text: rule.text, revision: 1 }]);
  });
});
