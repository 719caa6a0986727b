import { expect } from 'vitest';
import { recordDiagnosis } from '../../services/store/diagnoses.js';
import { cliAs } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { pnpmTask, SHOP, times } from '../support/records.js';

test('`health` shows the measures, every playbook and what is failing', async ({ system, deps, org }) => {
  await org.learnFrom(times(2, () => pnpmTask()));
  await org.agent.startTask(SHOP);
  await recordDiagnosis(deps, org.name, 'model', 'The model refused its key.');
  const { stdout } = await cliAs(system, org.agent)(['health']);
  for (const line of [
    /^ {2}project:shop +[1-9]/m,
    /^ {2}1 +mem_\w+ +`yarn` is not available/m,
    /^Stale for 30 days: none$/m,
    /^ {2}All lessons +0%: 0 used of [1-9] given$/m,
    /^ {2}reflection +succeeded +[\d-]+ \d\d:\d\d UTC$/m,
    /^ {2}audit +has not run$/m,
    /^ {2}model +The model refused its key/m,
  ])
    expect(stdout).toMatch(line);
});

test('`impact` labels what it only observed, and says when a holdout has too little data', async ({
  system,
  deps,
  org,
}) => {
  const impact = async () => (await cliAs(system, org.agent)(['impact'])).stdout;
  await org.learnFrom(times(2, () => pnpmTask()));
  expect(await impact()).toMatch(
    /an observation, not proof.*2 of 2 \(100%\) +no tasks +too few tasks +shop/s,
  );

  deps.policy.holdout = 1;
  const { task } = await org.agent.startTask(SHOP);
  await org.agent.completeTask({ id: task.id, outcome: 'failed' });
  expect(await impact()).toMatch(
    /^Success rate +- \(n=0\) +0% \(n=1\) +Needs 29 more .* +not enough data yet$/m,
  );
});
