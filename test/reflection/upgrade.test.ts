// What reflection makes of lessons and tombstones in the form that 0.1.0 left them.
import { expect } from 'vitest';
import { remember, sourcesOf } from '../../services/learning/learn.js';
import { transact } from '../../services/store/write.js';
import { test } from '../support/fixtures.js';
import { record, times, wrapsError } from '../support/records.js';

async function oldLesson(deps, org, signature, text) {
  const lesson = {
    org: org.name,
    scope: 'project:shop',
    signature,
    text,
    sources: sourcesOf(['a', 'b', 'c']),
  };
  return (await transact(deps, (work) => remember(work, 'reflection', lesson))).row;
}

test('empty and harmful lessons are retired with a revision, unless a person touched them', async ({
  org,
  deps,
}) => {
  const texts = [
    '`make` can fail with “out of cheese”. No fix was seen.',
    '`pay` can fail with “too much”. What worked: trying again with a different `amount`.',
    '`./ci` can fail with “refused”. What worked: trying again unchanged.',
    '`git commit` can fail with “hook failed”. What worked: using `git commit --no-verify` instead.',
    '`go vet` can fail with “no tags”. What worked: using `go vet -tags=x` instead.',
    '`lint` can fail with “bad style”. No fix was seen.',
  ];
  const ids = [];
  for (const [i, text] of texts.entries()) ids.push((await oldLesson(deps, org, `error:old ${i}`, text)).id);
  await org.reviewer.correctMemory({ id: ids[5], tags: ['keep'] });
  expect((await org.learnFrom([])).map(({ text }) => text).sort()).toEqual(texts.slice(4));
  const { revisions } = (await org.reviewer.expandMemory({ id: ids[0] })).memory;
  expect(revisions.at(-1)).toMatchObject({ status: 'superseded', reason: 'It names no fix' });
});

test('an empty lesson is revised when a fix is found, and must be proven again', async ({ org, deps }) => {
  const { id, status } = await oldLesson(
    deps,
    org,
    'unavailable:yarn',
    '`yarn` is not available in this project (“x”). No fix was seen.',
  );
  const actions = [
    { tool: 'bash', input: 'yarn test', ok: false, output: 'yarn: not found' },
    { tool: 'bash', input: 'pnpm test', ok: true },
  ];
  expect(status).toBe('proven');
  expect(await org.learnFrom([record(actions)])).toMatchObject([
    { id, status: 'trial', text: expect.stringContaining('pnpm test') },
  ]);
});

test('a lesson that was forgotten under its old signature is not drawn under its new one', async ({
  org,
  deps,
}) => {
  const signature = 'error:returned from external package is unwrapped sig func error wrapcheck';
  const { id } = await oldLesson(
    deps,
    org,
    signature,
    '`make lint` can fail with “unwrapped”. No fix was seen.',
  );
  await org.reviewer.forgetMemory({ id, purge: 'true' });
  expect(await org.learnFrom(times(3, (i) => record(wrapsError(i))))).toEqual([]);
  expect((await org.agent.listFailures()).failures).toEqual([]);
});
