import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { writeHomeFile } from '../../adapters/home.js';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { otherNamesOf } from '../../cli/checkout/known.js';
import { conversationOf, envFor, writeFiles } from '../support/agents.js';
import { cliAs } from '../support/cli.js';
import { test as base } from '../support/fixtures.js';
import { repository } from '../support/repository.js';
import { scratchFolder } from '../support/scratch.js';

const FACT = 'Invoices are rendered by the worker';
const idAt = (root) => checkoutAt(root, {}).project;

const test = base.extend({
  async user({ system, org }, use) {
    const [home, HOME] = [scratchFolder(), scratchFolder()];
    const chat = (root) =>
      conversationOf('claude-code', { root }, { ...envFor(system, org.agent), HOME }, { home });
    const cli = (cwd, ...args) =>
      cliAs(system, org.reviewer)(args, { cwd, env: { LESSONLOOP_HOME: home, HOME } });
    async function learnIn(root) {
      await chat(root).say('Add a basket');
      await org.reviewer.remember({ scope: `project:${idAt(root)}`, text: FACT });
      return idAt(root);
    }
    await use({ home, HOME, chat, cli, learnIn });
  },
});

function withOrigin(url) {
  const made = repository();
  if (url) made.git('remote', 'add', 'origin', url);
  return made;
}

const ORIGIN = 'git@example.com:acme/shop.git';
const elsewhere = () => join(scratchFolder(), 'store');
const CHANGES = {
  'its remote changes': [
    ORIGIN,
    ({ git }) => void git('remote', 'set-url', 'origin', 'git@example.com:new/store'),
  ],
  'it gets a remote': [undefined, ({ git }) => void git('remote', 'add', 'origin', ORIGIN)],
  'its folder is renamed': [undefined, ({ root }, to = elsewhere()) => renameSync(root, to) ?? to],
  'it moves to another disk': [
    undefined,
    ({ root }, to = elsewhere()) =>
      cpSync(root, to, { recursive: true }) ?? rmSync(root, { recursive: true }) ?? to,
  ],
  'its remote changes, and a new worktree is used': [
    ORIGIN,
    ({ git }, to = elsewhere()) => {
      git('remote', 'set-url', 'origin', 'https://other.example/acme/shop');
      git('worktree', 'add', to);
      return to;
    },
  ],
};

test.for(Object.keys(CHANGES))(
  'when %s, a notice gives the command that joins the projects',
  async (name, { user, org }) => {
    const [origin, change] = CHANGES[name];
    const made = withOrigin(origin);
    const from = await user.learnIn(made.root);
    const root = change(made) ?? made.root;

    for (const chat of [user.chat(root), user.chat(root)]) {
      expect((await chat.say('Add a page')).notice).toContain(
        `lessonloop projects merge ${from} ${idAt(root)}`,
      );
      expect((await chat.say('Fix the totals')).notice).toBe('');
    }
    await org.reviewer.mergeProject({ from, into: idAt(root) });
    const { notice, context } = await user.chat(root).say('Fix how invoices are rendered');
    expect([notice, context]).toEqual(['', expect.stringContaining(FACT)]);
  },
);

test('commands give the notice too, until the merge', async ({ user }) => {
  const { root, git } = withOrigin(ORIGIN);
  const from = idAt(root);
  await user.cli(root, 'remember', FACT);
  git('remote', 'set-url', 'origin', 'git@example.com:new/store');
  expect((await user.cli(root, 'task', 'list')).stderr).toContain(`projects merge ${from} `);
  expect(await user.cli(root, 'projects', 'merge', from)).toMatchObject({ code: 0, stderr: '' });
});

test('another repository in the same folder, or one that had no memory, gets no notice', async ({ user }) => {
  const { root } = withOrigin(ORIGIN);
  await user.learnIn(root);
  rmSync(root, { recursive: true });
  const { git } = repository({ 'other.txt': '' }, root);
  await user.cli(root, 'task', 'list');
  git('remote', 'add', 'origin', 'git@example.com:other/thing');
  expect((await user.chat(root).say('Add a page')).notice).toBe('');
});

test('a pause outlasts a change of id', async ({ user, org }) => {
  const { root, git } = withOrigin();
  await user.chat(root).say('Add a basket');
  writeHomeFile(user.home, 'paused.json', { everywhere: false, projects: [idAt(root)] });
  git('remote', 'add', 'origin', ORIGIN);
  await user.chat(root).say('Something private');
  expect((await org.agent.listTasks()).tasks).toHaveLength(1);
});

test('clones through two SSH aliases of one host are told of each other', async ({ user, org }) => {
  writeFiles(user.HOME, {
    '.ssh/config': 'Host work\n  HostName example.com\nHost home\n  HostName example.com\n',
  });
  const [work, home, plain] = [
    'work:acme/shop',
    'git@home:acme/shop.git',
    'https://example.com/acme/shop',
  ].map((url) => withOrigin(url).root);
  const from = await user.learnIn(work);
  for (const root of [home, plain])
    expect((await user.chat(root).say('Add a page')).notice).toContain(`merge ${from} `);
  expect((await user.chat(withOrigin('home:acme/till').root).say('Add a page')).notice).toBe('');

  await org.reviewer.mergeProject({ from, into: idAt(home) });
  for (const root of [work, home])
    expect((await user.chat(root).say('Fix how invoices are rendered')).context).toContain(FACT);
});

test('an SSH configuration is read as people write it', () => {
  const home = writeFiles(scratchFolder(), {
    '.ssh/config':
      '\uFEFFInclude ~/.ssh/conf.d/*\r\nHOST=gh-a "gh-b" # mine\r\n\thostname = ssh.GitHub.com\r\nHost hub-*\r\n HostName github.com\r\nHost lab\r\n HostName gitlab.com',
    '.ssh/conf.d/work': 'Host github.com-work\nHostName github.com\nMatch all\nHostName other.example',
  });
  expect(otherNamesOf('gh-a', home)).toEqual(['github.com', 'github.com-work', 'gh-b']);
  expect(otherNamesOf('hub-7', home)).toContain('gh-a');
  expect(otherNamesOf('example.com', home)).toEqual([]);
});
