import { expect } from 'vitest';
import { test } from '../support/fixtures.js';
import { diskErrors, steady } from '../support/logs.js';

const REMARK = 'The shop cannot write a block because its disk is full. Check the disk first.';

async function analyse(org, ...records) {
  await org.agent.sendLogs({ source: 'shop', records: records.flat() });
  const { run } = await org.reviewer.runPlaybook({ name: 'log-analysis', wait: true });
  return { run, finding: (await org.reviewer.listFindings()).findings[0] };
}

async function raise(org) {
  await analyse(org, steady(300));
  return analyse(org, steady(30, 300), diskErrors(20, 310));
}

test('a model explains a finding once, and its words stay beside the latest numbers', async ({
  org,
  model,
}) => {
  model.reply = () => JSON.stringify({ remark: REMARK });
  expect((await raise(org)).finding.text).toMatch(`and not in the baseline. ${REMARK}`);
  const { finding } = await analyse(org, steady(30, 330), diskErrors(30, 330));
  const { memory } = await org.reviewer.expandMemory({ id: finding.memoryId });
  expect([memory.text.includes('50 times'), memory.text.endsWith(REMARK)]).toEqual([true, true]);
  expect(model.requests).toHaveLength(1);
});

test('a finding stands while the model fails, and takes no command that the model made up', async ({
  org,
  model,
}) => {
  model.reply = () => ({ status: 400, error: {} });
  const { run, finding } = await raise(org);
  expect(run.error).toContain('400');
  expect(finding.text).toMatch(/20 times.*baseline\.$/);

  model.reply = () => JSON.stringify({ remark: `${REMARK} Run \`prune --all\`.` });
  const asked = model.requests.length;
  await org.run('log-analysis');
  expect(model.requests).toHaveLength(asked + 1);
  expect((await org.reviewer.listFindings()).findings).toMatchObject([{ text: finding.text }]);
});
