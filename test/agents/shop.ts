import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '../../clients/typescript/index.js';
import { repository } from '../support/repository.js';

/** A repository whose tests are run by a script, and not by the tool that an agent tries first. */
export function newShop(user, name) {
  const shop = repository(
    {
      'check.sh': '#!/bin/sh\nexec node --test "$@"\n',
      'basket.test.js': "require('node:test')('an empty basket costs nothing', () => {});\n",
    },
    join(user.home, name),
  );
  chmodSync(join(shop.root, 'check.sh'), 0o755);
  shop.commit({});
  return {
    ...shop,
    addWorktree(branch = 'later') {
      shop.git('worktree', 'add', '-b', branch, `${shop.root}-${branch}`);
      return `${shop.root}-${branch}`;
    },
  };
}

/** Both commands exit with 0. */
export const MISTAKE_AND_FIX = [
  { say: 'I will run the tests.', run: 'shoptest basket.test.js 2>&1 | tail -20' },
  { say: 'That is not installed, but there is a script.', run: './check.sh basket.test.js 2>&1 | tail -20' },
];

/** Starts the user's server, and gives an admin's client of it. */
export async function startServer(user) {
  await user.lessonloop(['up', '--detach']);
  const read = (name) => JSON.parse(readFileSync(join(user.home, '.lessonloop', name), 'utf8'));
  return createClient({ url: read('server.json').url, token: read('admin.json').token });
}
