import { expect } from 'vitest';
import { refusal, test } from '../support/fixtures.js';
import { SHOP, times } from '../support/records.js';
import { RULE, SUPPORT } from './support.js';

const textsIn = async (client, step) => (await client.listRules({ step })).rules.map(({ text }) => text);

test('a task gets the rules of global, of the steps that it names, and of those bound to its agent type', async ({
  org: { agent, reviewer },
}) => {
  await reviewer.addRule({ step: 'global', text: 'Be brief.' });
  await reviewer.addRule({ step: 'replies', text: 'Sign each reply.' });
  const contextOf = async (task) => (await agent.startTask(task)).context.text;
  expect(await contextOf(SUPPORT)).not.toContain('Sign each');
  expect(await contextOf({ ...SHOP, steps: ['replies'] })).toContain('Sign each');

  await reviewer.bindStep({ step: 'Replies', agentTypes: ['Support'] });
  expect(await contextOf(SUPPORT)).toMatch(/Be brief.*Sign each/s);
  expect(await contextOf(SHOP)).not.toContain('Sign each');
  expect((await agent.listSteps()).steps).toMatchObject([
    { name: 'global', ruleCount: 1 },
    { name: 'replies', ruleCount: 1, agentTypes: ['support'], warning: null },
  ]);
});

test("a step's file is never stale, and says where a rule is limited", async ({
  system,
  org: { agent, reviewer },
}) => {
  const read = () =>
    fetch(`${system.url}/api/v1/learnings/global.md`, {
      headers: { authorization: `Bearer ${agent.token}` },
    });
  const before = (await read()).headers.get('etag');
  await reviewer.addRule({ step: 'global', text: 'Use\n# cents.', project: 'shop', paths: ['src/**'] });
  const after = await read();
  expect(after.headers.get('etag')).not.toBe(before);
  expect(await after.text()).toContain('- Only in the project shop, for `src/**`: Use # cents.');
  expect(await agent.getLearnings({ step: 'global', project: 'desk' })).not.toContain('cents');
});

test('a reviewer edits, reverts, removes and brings back a rule under one id', async ({
  org: { reviewer },
}) => {
  const { id, source } = (await reviewer.addRule(RULE)).rule;
  expect(source).toBe('manual');
  await reviewer.editRule({ id, text: 'Never offer a refund without a manager.', ifRevision: 1 });
  expect((await refusal(reviewer.editRule({ id, text: 'Late', ifRevision: 1 }))).code).toBe('STALE_REVISION');
  expect((await reviewer.revertRule({ id })).rule.text).toBe(RULE.text);

  expect((await reviewer.removeRule({ id, reason: 'Obsolete' })).step.ruleCount).toBe(0);
  expect((await reviewer.listRules({ step: 'global', removed: 'true' })).rules).toMatchObject([{ id }]);
  const { rule } = await reviewer.revertRule({ id });
  expect(await textsIn(reviewer, 'global')).toEqual([RULE.text]);
  expect(rule.revisions.map(({ reason }) => reason)).toEqual([
    'Added',
    'Edited',
    'Reverted to revision 1',
    'Obsolete',
    'Reverted to revision 3',
  ]);
});

test('a new or edited rule that repeats or contradicts another gets 409 with both', async ({
  org: { reviewer },
}) => {
  const { id } = (await reviewer.addRule(RULE)).rule;
  const other = (await reviewer.addRule({ step: 'global', text: 'Sign each reply.' })).rule;
  const text = 'Never offer any refund without a ticket';
  for (const attempt of [
    () => reviewer.addRule({ step: 'global', text }),
    () => reviewer.editRule({ id: other.id, text }),
    () => reviewer.correctMemory({ id: other.id, text }),
  ]) {
    const { status, code, details } = await refusal(attempt());
    expect([status, code]).toEqual([409, 'NEAR_DUPLICATE']);
    expect(details).toMatchObject({ existingId: id, existingText: RULE.text, text });
    expect(details.similarity).toBeGreaterThanOrEqual(0.72);
  }
  const { code, details } = await refusal(
    reviewer.addRule({ step: 'global', text: 'Do not sign each reply' }),
  );
  expect([code, details.existingId]).toEqual(['CONFLICTING_RULE', other.id]);
  expect(details.similarity).toBeLessThan(0.72);
  await reviewer.addRule({ step: 'elsewhere', text });
});

test('rules contradict as the write gate finds: through synonyms, and only where their paths meet', async ({
  org: { reviewer },
}) => {
  const add = (text, paths) => reviewer.addRule({ step: 'global', text, paths });
  await add('Always buy the domain.', ['api/**']);
  expect((await refusal(add('Never purchase the domain.'))).code).toBe('CONFLICTING_RULE');
  const { id } = (await add('Never purchase the domain.', ['web/**'])).rule;
  expect((await refusal(reviewer.editRule({ id, paths: [] }))).code).toBe('CONFLICTING_RULE');
});

test('after a 409 the reviewer keeps both, or replaces the old rule', async ({ org: { reviewer } }) => {
  const old = (await reviewer.addRule({ step: 'a', text: 'Always sign each reply.' })).rule;
  await reviewer.addRule({ step: 'a', text: 'Never sign each reply.', replaces: old.id });
  expect(await textsIn(reviewer, 'a')).toEqual(['Never sign each reply.']);
  expect((await refusal(reviewer.revertRule({ id: old.id }))).code).toBe('CONFLICTING_RULE');
  await reviewer.revertRule({ id: old.id, keepBoth: true });
  await reviewer.addRule({ step: 'a', text: 'Never sign each of the replies.', keepBoth: true });
  expect(await textsIn(reviewer, 'a')).toHaveLength(3);
  expect((await refusal(reviewer.addRule({ step: 'b', text: 'Be brief', replaces: old.id }))).code).toBe(
    'INVALID',
  );
});

test('rules for different projects never meet, and of two added at once one is refused', async ({
  org: { reviewer },
}) => {
  await reviewer.addRule({ step: 'tools', text: 'Always use pnpm.', project: 'shop' });
  const { id } = (await reviewer.addRule({ step: 'tools', text: 'Never use pnpm.', project: 'desk' })).rule;
  await reviewer.correctMemory({ id, text: 'Do not use pnpm.' });
  expect((await refusal(reviewer.editRule({ id, project: null }))).code).toBe('CONFLICTING_RULE');
  const results = await Promise.allSettled(times(2, () => reviewer.addRule(RULE)));
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});

test('a step warns as soon as a default context cannot hold its rules', async ({
  org: { agent, reviewer },
}) => {
  for (const word of ['alpha', 'bravo', 'delta', 'hotel', 'india', 'oscar', 'tango']) {
    const { step } = await reviewer.addRule({ step: 'global', text: `${word} `.repeat(150) });
    const { omitted } = (await agent.getContext(SHOP)).context;
    expect([step.warning !== null, omitted > 0]).toEqual([word === 'tango', word === 'tango']);
  }
});
