// A made-up team's twelve weeks: something for every page, and the README's picture.
import { DAY, HOUR } from '../../domain/time.js';
import { diskErrors, steady } from '../support/logs.js';
import { attempt, failed, ran, record, times } from '../support/records.js';

const STOREFRONT = { project: 'storefront', agentType: 'coding' };
const BILLING = { project: 'billing-api', agentType: 'coding' };
const PIPELINE = { project: 'data-pipeline', agentType: 'analyst' };
const HELPDESK = { project: 'helpdesk', agentType: 'support' };

/** Each: where, the task, what it tries first, the error, and what works. */
const PITFALLS = [
  [STOREFRONT, 'Fix the basket total', 'yarn test', '/bin/sh: 1: yarn: not found', 'pnpm test'],
  [
    BILLING,
    'Round tax for each line',
    'pytest tests',
    'bash: pytest: command not found',
    'uv run pytest tests',
  ],
  [
    PIPELINE,
    'Backfill daily orders',
    'python backfill.py',
    'bash: python: command not found',
    'python3 backfill.py',
  ],
];

/** What agents wrote down, a week at a time. */
const NOTES = [
  [[STOREFRONT, 'Prices are integers in cents, and only `formatPrice` turns them into text.']],
  [
    [BILLING, 'Invoice numbers come from a database sequence, so gaps are normal.'],
    [STOREFRONT, 'The product grid is rendered on the server, where `window` is undefined.'],
  ],
  [
    [BILLING, 'Webhook handlers must be idempotent: the payment provider retries for three days.'],
    [HELPDESK, 'Customers on annual plans are refunded by the remaining whole months.'],
  ],
  [
    [STOREFRONT, 'Snapshot tests depend on the locale. Run them with `LANG=en_GB.UTF-8`.'],
    [HELPDESK, 'Ask for the order number before looking up a parcel.'],
    [PIPELINE, 'The warehouse keeps timestamps in UTC, and reports are cut at midnight in Berlin.'],
  ],
  [
    [BILLING, 'Migrations that add an index need `CONCURRENTLY`, or checkout stalls.'],
    [HELPDESK, 'A ticket that mentions a chargeback goes to the finance queue.'],
  ],
  [
    [STOREFRONT, 'Feature flags are read once at start-up, so restart after changing one.'],
    [STOREFRONT, 'Images go through the `Picture` component, which sets their sizes.'],
    [PIPELINE, 'Test orders have a negative customer id and are left out of revenue.'],
    [HELPDESK, 'Gift cards cannot be exchanged for cash.'],
  ],
  [
    [BILLING, 'Credit notes copy the tax rate of the invoice that they cancel.'],
    [PIPELINE, 'Late events arrive up to 48 hours after their day has closed.'],
    [HELPDESK, 'An address can be changed until the label is printed.'],
  ],
  [
    [STOREFRONT, 'The search index is rebuilt by `pnpm reindex` after a schema change.'],
    [BILLING, 'Currency rates are fixed when an order is placed.'],
    [HELPDESK, 'Damaged goods need a photo, and are replaced without a return.'],
    [HELPDESK, 'Wholesale accounts have their own manager, who is copied on replies.'],
    [PIPELINE, 'Partition filters make queries on `events` about fifty times cheaper.'],
  ],
  [
    [STOREFRONT, 'Translations live in `messages/`, and the build fails on a missing key.'],
    [BILLING, 'The sandbox declines every card that ends in 0002.'],
    [PIPELINE, 'The churn dashboard reads the weekly rollup.'],
    [HELPDESK, 'Newsletter sign-ups are removed in the mailing tool.'],
  ],
  [
    [STOREFRONT, 'End-to-end tests seed their own basket through the API.'],
    [STOREFRONT, 'Checkout keeps its state in the address, so Back works at each step.'],
    [BILLING, 'Dunning e-mails are queued by the nightly job.'],
    [HELPDESK, 'Parcels to islands take two more working days.'],
    [HELPDESK, 'Student discounts do not stack with sale prices.'],
    [PIPELINE, 'Supplier files are Latin-1, with semicolons between columns.'],
  ],
  [
    [BILLING, 'Proration is counted in seconds and rounded once, at the end.'],
    [STOREFRONT, 'Stock badges are cached for a minute at the edge.'],
    [HELPDESK, 'A locked account opens by itself after an hour.'],
    [PIPELINE, 'Sessions end after thirty idle minutes.'],
    [PIPELINE, 'Returns are joined on the line id, since one order can have several.'],
  ],
  [
    [HELPDESK, 'Pre-orders are charged on the day that they ship.'],
    [PIPELINE, 'Backfills run one day at a time, since a month exhausts the memory.'],
    [BILLING, 'Swiss totals are rounded to the nearest five centimes.'],
    [STOREFRONT, 'Coupons are applied in `priceBasket`, before shipping is added.'],
  ],
];

const TRIAL_TASKS = 160;

const stumbling = ([place, title, tried, error, fix], more) =>
  record([{ ...failed(tried, error), inputTokens: 5_200 }, ran(fix)], {
    ...place,
    title,
    costUsd: 0.42,
    ...more,
  });

const stumble = (org) =>
  org.learnFrom(PITFALLS.flatMap((pitfall, i) => times(9 - 2 * i, () => stumbling(pitfall))));

const ALSO_IN_WEEK = { 2: stumble, 4: addRules, 9: operate, 10: disagree };

export async function fillWithDemoData({ org, deps, skipTime }) {
  skipTime(-NOTES.length * 7 * DAY - HOUR);
  for (const [week, notes] of NOTES.entries()) {
    skipTime(7 * DAY);
    const tasks = notes.map(([place], i) =>
      record([ran('git status')], { ...place, id: `week-${week}-${i}` }),
    );
    await org.agent.importTasks({ tasks });
    const memories = notes.map(([{ project }, text], i) => ({
      text,
      scope: `project:${project}`,
      taskId: tasks[i].id,
    }));
    await org.agent.rememberBatch({ memories });
    await ALSO_IN_WEEK[week]?.(org);
  }
  await holdOut(org, deps);
  skipTime(HOUR);
  return today(org);
}

/** Running so many tasks would take a minute, so they are imported and then marked as drawn. */
async function holdOut(org, { db }) {
  const isHeldOut = (i) => i % 10 < 3;
  const tasks = times(TRIAL_TASKS, (i) => {
    const pitfall = PITFALLS[i % PITFALLS.length];
    const [place, title, , , fix] = pitfall;
    const stumbles = isHeldOut(i) ? i % 7 > 1 : i % 13 === 0;
    const more = {
      id: `${isHeldOut(i) ? 'held' : 'given'}-${stumbles ? 'stumbled' : 'clean'}-${i}`,
      outcome: (i * 7) % 23 < (isHeldOut(i) ? 7 : 4) ? 'failed' : 'succeeded',
      attempts: times(1 + (i % 3 === 0) + stumbles, (n) => attempt(`Approach ${n + 1}`, { lesson: '' })),
    };
    const work = { ...ran(fix), inputTokens: 24_000 + ((i * 7_919) % 14_000) };
    const task = stumbling(pitfall, more);
    return { ...task, ...place, title, actions: stumbles ? [task.actions[0], work] : [work] };
  });
  await org.learnFrom(tasks);
  const mark = (id, data) => db.queries.task.updateMany({ where: { org: org.name, id }, data });
  await mark({ in: tasks.map(({ id }) => id) }, { imported: false, holdoutShare: 0.3 });
  await mark({ startsWith: 'held-' }, { heldOut: true });
  await mark({ contains: '-stumbled-' }, { knownErrors: 1 });
}

async function addRules({ reviewer }) {
  await reviewer.addRule({ step: 'global', text: 'Run the tests before you say that a change is done.' });
  await reviewer.addRule({
    step: 'global',
    text: 'Never edit a migration that has been merged.',
    paths: ['db/**'],
  });
  await reviewer.addRule({ step: 'support_reply', text: 'Never promise a delivery date in a reply.' });
  await reviewer.bindStep({ step: 'support_reply', agentTypes: ['support'] });
}

async function disagree({ agent }) {
  for (const text of [
    'Refunds over 100 euros need a supervisor.',
    'Refunds over 250 euros need a supervisor.',
  ])
    await agent.remember({ scope: 'project:helpdesk', text, taskId: 'week-10-2' });
}

async function today({ agent, reviewer }) {
  const done = await agent.startTask({ ...STOREFRONT, title: 'Apply coupons to the basket before shipping' });
  const taskId = done.task.id;
  for (const { id, kind } of done.context.items)
    if (kind !== 'rule') await agent.reportResult({ id, taskId, result: 'used-successfully' });
  await agent.completeTask({
    id: taskId,
    outcome: 'succeeded',
    summary: 'Coupons now come first.',
    costUsd: 0.31,
  });

  const { task } = await agent.startTask({
    ...BILLING,
    title: 'Stop double charges when a webhook is retried',
  });
  const { id } = task;
  await agent.recordActions({
    id,
    actions: [
      ran('git log -5 -- webhooks'),
      failed('uv run pytest -k retry', 'AssertionError: expected 1 charge, got 2'),
    ],
  });
  for (const [tried, result, lesson] of [
    ['Skip events whose id is in the cache', 'Two workers both miss the cache', 'The check has to be atomic'],
    [
      'Lock the order row in the handler',
      'It deadlocks with the nightly job',
      'Both lock orders and invoices',
    ],
  ])
    await agent.recordAttempt({ id, ...attempt(tried, { result, lesson }) });
  await agent.reportStuck({
    id,
    reason: 'A unique index would work, but the table already holds duplicates.',
  });

  await agent.propose({ step: 'global', text: 'Give every payment request an idempotency key.', taskId: id });
  await agent.propose({ step: 'support_reply', text: 'Never promise a refund in a first reply.' });
  const { proposal } = await reviewer.propose({
    step: 'global',
    text: 'Ask before you add a dependency.',
    taskId,
  });
  const lesson = done.context.items.find(({ kind }) => kind === 'insight');
  return { stuckTaskId: id, proposalId: proposal.id, memoryId: lesson.id, project: STOREFRONT.project };
}

async function operate({ agent, reviewer, run }) {
  await reviewer.putReadme({
    id: 'storefront',
    text: '# Storefront\n\nThe web shop: catalogue, basket and checkout.\n\n## Stack\n\n- TypeScript\n- React\n\n## Concerns\n\n- Checkout is slow on old phones\n',
  });
  await agent.sendLogs({ source: 'checkout', records: [...steady(300), ...diskErrors(30, 300)] });
  await Promise.all([run('log-analysis'), run('project-summaries')]);
}
