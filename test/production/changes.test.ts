import { expect } from 'vitest';
import { newOrganisation, refusal, test } from '../support/fixtures.js';
import { attempt, SHOP } from '../support/records.js';
import { POSTGRES_URL } from '../support/system.js';

const stampOf = async (org) => (await org.reviewer.getChanges()).stamp;

test("the stamp moves with the organisation's writes, and with nothing else", async ({
  org,
  system,
  deps,
}) => {
  const first = await stampOf(org);
  await org.reviewer.addRule({ step: 'global', text: 'Run the tests first.' });
  const quiet = await stampOf(org);
  expect(quiet).not.toBe(first);

  const other = await newOrganisation(system);
  await other.agent.remember({ scope: 'project:shop', text: 'Prices are kept in cents.' });
  await deps.db.queries.organisation.delete({ where: { id: other.name } });
  for (const read of ['getHealth', 'getMemoryHealth', 'getImpact', 'getQueue', 'listPlaybooks', 'listSteps'])
    await org.reviewer[read]();
  const undone = deps.db.transaction(async (tx) => {
    await tx.memory.updateMany({ where: { org: org.name }, data: { title: 'Tests' } });
    throw new Error('undone');
  });
  await expect(undone).rejects.toThrow('undone');
  expect(await stampOf(org)).toBe(quiet);

  await deps.db.queries.step.deleteMany({ where: { org: org.name } });
  await deps.db.queries.token.deleteMany({ where: { org: org.name, role: 'agent' } });
  expect(await stampOf(org)).not.toBe(quiet);
});

test('every table of an organisation counts its changes, but those that follow others', async ({ deps }) => {
  const uncounted = await deps.db.queries.$queryRaw`
    SELECT table_name::text AS name FROM information_schema.columns
    WHERE table_schema = 'public' AND column_name = 'org'
    EXCEPT SELECT event_object_table::text FROM information_schema.triggers WHERE trigger_name = 'count_change'
    ORDER BY 1`;
  const derived = ['ChangeCount', 'Corpus', 'Recount', 'Tally', 'TallyPart', 'TaskTerms', 'TermCount'];
  expect(uncounted.map(({ name }) => name)).toEqual(derived);
});

test.runIf(POSTGRES_URL)(
  'a slow writer holds up no other, and is counted when it commits',
  async ({ org, deps }) => {
    const alias = (name) => ({ data: { org: org.name, alias: name, project: 'shop' } });
    const stamps = [await stampOf(org)];
    await deps.db.transaction(async (tx) => {
      await tx.projectAlias.create(alias('slow'));
      await deps.db.queries.projectAlias.create(alias('quick'));
      stamps.push(await stampOf(org));
    });
    expect(new Set([...stamps, await stampOf(org)]).size).toBe(3);
  },
);

test('guidance that was written without knowing of other guidance is refused, if it asks to be', async ({
  org,
}) => {
  const { task } = await org.agent.startTask({ ...SHOP, maxAttempts: 1 });
  await org.agent.recordAttempt({ id: task.id, ...attempt('Round each line') });
  const guide = (more) => org.reviewer.giveGuidance({ id: task.id, text: 'Round the total.', ...more });
  await guide({ ifGuidanceCount: 0 });
  expect(await refusal(guide({ ifGuidanceCount: 0 }))).toMatchObject({ status: 409, code: 'STALE_REVISION' });
  await guide();
  expect((await org.agent.getTask({ id: task.id })).guidance).toHaveLength(2);
});
