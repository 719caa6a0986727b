import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { headOf } from '../../adapters/git/working-tree.js';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { Name } from '../../domain/scopes.js';
import { repository } from '../support/repository.js';
import { scratchFolder } from '../support/scratch.js';

const idAt = (folder, env = {}) => checkoutAt(folder, env).project;

function idsOf(urls) {
  const { root, git } = repository();
  git('config', 'url.git@github.com:.insteadOf', 'gh:');
  return urls.map((url) => {
    git('config', 'remote.origin.url', url);
    return idAt(root);
  });
}

test.for([true, false])(
  'two folders named api are apart; a worktree and a subfolder share (remotes: %s)',
  (remotes) => {
    const top = scratchFolder();
    const [a, b] = ['a', 'b'].map((owner) => {
      const made = repository({ 'src/index.ts': '' }, join(top, owner, 'api'));
      if (remotes) made.git('remote', 'add', 'origin', `git@example.com:${owner}/api.git`);
      return made;
    });
    a.git('worktree', 'add', join(top, 'feature'));
    symlinkSync(a.root, join(top, 'link'));

    expect(idAt(a.root)).toMatch(/^api-[\da-f]{8}$/);
    expect(idAt(b.root)).not.toBe(idAt(a.root));
    for (const folder of ['a/api/src', 'feature', 'feature/src', 'link'])
      expect(idAt(join(top, folder))).toBe(idAt(a.root));
    expect(checkoutAt(join(top, 'feature/src')).root).toBe(checkoutAt(join(top, 'feature')).root);
    expect(checkoutAt(join(top, 'feature')).root).not.toBe(checkoutAt(a.root).root);
  },
);

test.for([
  [
    'git@github.com:acme/api.git',
    'https://github.com/acme/api',
    'https://ada:hunter2@GitHub.com/Acme/API.git/',
    'ssh://git@ssh.github.com:443/acme/api.git',
    'gh:acme/api',
  ],
  ['git@ssh.dev.azure.com:v3/acme/My%20Shop/api', 'https://acme@dev.azure.com/acme/My%20Shop/_git/api'],
  ['ssh://git@git.acme.test:7999/shop/api.git', 'https://git.acme.test/scm/shop/api.git'],
])('each way of reaching %s gives one id', (urls) => {
  expect([...new Set(idsOf(urls))]).toEqual([expect.stringMatching(/^api-[\da-f]{8}$/)]);
});

test('an id is a valid name whatever the folder is called, and can be overridden', () => {
  for (const name of ['My Shop (old)', '.dotfiles', '商店', 'x'.repeat(200), '🙂']) {
    const folder = join(scratchFolder(), name);
    mkdirSync(folder);
    expect(Name.parse(idAt(folder))).toBe(idAt(folder));
  }
  const { root, git } = repository();
  git('config', 'lessonloop.project', 'Shop');
  expect(idAt(root)).toBe('shop');
  expect(idAt(root, { LESSONLOOP_PROJECT: 'till' })).toBe('till');
});

test("the default branch is the remote's, and a detached head counts only at its tip", async () => {
  const origin = repository();
  origin.git('checkout', '-b', 'develop');
  origin.commit({ 'a.txt': 'a' });
  const clone = join(scratchFolder(), 'clone');
  origin.git('clone', '.', clone);
  const after = async (...args) => {
    origin.git('-C', clone, ...args);
    return (await headOf(clone)).onDefaultBranch;
  };
  expect(await after('checkout', 'main')).toBe(false);
  expect(await after('checkout', '--detach', 'main')).toBe(false);
  expect(await after('checkout', '--detach', 'develop')).toBe(true);
  expect(await after('checkout', 'develop')).toBe(true);
  expect(await after('sparse-checkout', 'set', 'docs')).toBe(false);
});
