import { spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { packagePath } from '../../adapters/package-path.js';
import { test } from '../support/fixtures.js';
import { statusOf } from './support.js';

const [DOWN, ENTER] = ['\x1b[B', '\r'];
const built = (path) => JSON.stringify(pathToFileURL(packagePath(`dist/${path}.js`)));

/** The command wants a terminal, and its prompts only a process of their own. */
function startReview(url, { token }) {
  const program = `
    import { reviewInteractively } from ${built('cli/rules/interactive-review')};
    import { createClient } from ${built('clients/typescript/index')};
    await reviewInteractively(createClient(${JSON.stringify({ url, token })}), {});`;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', program]);
  onTestFinished(() => child.kill());
  let unread = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (unread += chunk));
  return async (question, keys = '') => {
    await expect.poll(() => unread).toContain(question);
    unread = unread.slice(unread.indexOf(question) + question.length);
    child.stdin.write(keys);
  };
}

test("`review` settles a clash, binds a step, and keeps a draft through a colleague's edit", async ({
  system,
  org,
}) => {
  const { reviewer } = org;
  const step = 'deploying';
  const [ids, proposals] = [[], []];
  for (const [text, opposed] of [
    ['Always squash commits.', 'Never squash commits.'],
    ['Always sign tags.', 'Never sign tags.'],
  ]) {
    ids.push((await reviewer.addRule({ step, text })).rule.id);
    proposals.push((await org.agent.propose({ step, text: opposed })).proposal.id);
  }
  const answer = startReview(system.url, reviewer);
  await answer('Quit', 'a');
  await answer('Go back', DOWN + ENTER);
  await answer('No agent type gets the step deploying', `release${ENTER}`);
  await answer('2 of 2');
  await answer('Quit', 'a');
  await answer('Go back', ENTER);
  await answer('The old rule');
  await reviewer.editRule({ id: ids[1], text: 'Always sign release tags.' });
  await answer('', ` Use the team key.${ENTER}`);
  await answer('It now reads: Always sign release tags.');
  await answer('Use the team key.', ENTER);
  await answer('Reviewed: 1 approved, 1 rejected');

  expect((await reviewer.listRules({ step })).rules.map(({ text }) => text)).toEqual([
    'Always sign tags. Use the team key.',
    'Never squash commits.',
  ]);
  expect(await statusOf(reviewer, proposals[1])()).toBe('rejected');
  expect((await reviewer.listSteps({ agentType: 'release' })).steps).toHaveLength(2);
});
