import { describe, expect } from 'vitest';
import { ModelFailure } from '../../adapters/chat-model.js';
import { EmbedderFailure } from '../../adapters/embedder/embedder.js';
import { DAY, HOUR } from '../../domain/time.js';
import { curateHotIndexes } from '../../services/context/curate-hot-index.js';
import { indexTasks } from '../../services/context/search-tasks.js';
import { consolidateLessons } from '../../services/learning/consolidate.js';
import { observeTasks } from '../../services/learning/observe.js';
import { mergeSynonyms } from '../../services/learning/synonyms.js';
import { settleTasks } from '../../services/lifecycle/outcome.js';
import { analyseLogs } from '../../services/logs/analyse.js';
import { reflectOnLogs } from '../../services/logs/reflect.js';
import { archiveStale } from '../../services/memory/archive.js';
import { eraseForgotten } from '../../services/memory/audit.js';
import { summariseProjects } from '../../services/projects/summaries.js';
import { suggestRules } from '../../services/rules/self-improver.js';
import { dropLapsedItems, guardItems } from '../../services/store/set-aside.js';
import { cliAs } from '../support/cli.js';
import { DISK_FULL, refuseWrites, setAsideIn } from '../support/faults.js';
import { newOrganisation, refusal, test } from '../support/fixtures.js';
import { pnpmTask, SHOP } from '../support/records.js';

const NAMES = ['bad', 'good'];
const twoTasks = ({ org }) =>
  org.agent.importTasks({ tasks: NAMES.map((id) => pnpmTask({ id, project: id })) });
const twoMemories = ({ org }) =>
  Promise.all(
    NAMES.map((name) => org.agent.remember({ scope: `project:${name}`, text: 'Deploy on weekdays' })),
  );
const BAD_SCOPE = `NEW.scope = 'project:bad'`;

/** Each queue, with two items in it, the write that fails for one, and the rows that show an item as still to do. */
const QUEUES = {
  outcome: {
    fill: twoTasks,
    fault: ['Experience', `NEW."taskId" = 'bad'`],
    page: settleTasks,
    left: ['task', { outcomePending: true }],
  },
  reflection: {
    fill: twoTasks,
    fault: ['Observation', `NEW."taskId" = 'bad'`],
    page: observeTasks,
    left: ['task', { reflectionPending: true }],
  },
  lesson: {
    fill: (given) => twoTasks(given).then(() => observeTasks(given.deps, given.org.name)),
    fault: ['Observation', `NEW.project = 'bad' AND NEW.kind = 'failure'`],
    page: consolidateLessons,
    left: ['observation', { pending: true, kind: 'failure' }],
  },
  'task-index': {
    fill: twoTasks,
    fault: ['TaskTerms', `NEW."taskId" = 'bad'`],
    page: async (deps, org) => ({ more: await indexTasks(deps, org) }),
    left: ['taskTerms', { pending: true }],
  },
  summary: {
    fill: ({ org }) => Promise.all(NAMES.map((id) => org.agent.putReadme({ id, text: 'It sells hats.' }))),
    fault: ['Memory', `NEW.title = 'Project bad'`],
    page: summariseProjects,
    left: ['readme', { summaryPending: true }],
  },
  feedback: {
    async fill(given) {
      await twoTasks(given);
      for (const id of NAMES)
        await given.org.reviewer.giveFeedback({
          id,
          verdict: 'rejected',
          text: `Always run the ${id} checks first.`,
        });
    },
    fault: ['Proposal', `NEW.text LIKE '%bad%'`],
    page: (deps, org) => suggestRules(deps, org, { workflowId: 'test', runId: 'test' }),
    left: ['cue', { type: 'feedback' }],
  },
  'log-analysis': {
    fill: ({ org }) =>
      Promise.all(NAMES.map((source) => org.agent.sendLogs({ source, records: [{ message: 'Up' }] }))),
    fault: ['LogRecord', `NEW.source = 'bad'`],
    page: analyseLogs,
    left: ['logRecord', { analysisPending: true, source: { in: NAMES } }],
  },
  'logged-error': {
    async fill(given) {
      await twoTasks(given);
      const records = NAMES.map((taskId) => ({
        level: 'error',
        message: `The ${taskId} cache broke`,
        taskId,
      }));
      await given.org.agent.sendLogs({ source: 'app', records });
    },
    fault: ['LogRecord', `NEW."taskId" = 'bad'`],
    page: reflectOnLogs,
    left: ['logRecord', { reflectionPending: true }],
  },
  synonyms: {
    fill: twoMemories,
    fault: ['Memory', BAD_SCOPE],
    page: mergeSynonyms,
    left: ['memory', { mergePending: true }],
  },
  'hot-index': {
    async fill(given) {
      await twoMemories(given);
      await curateHotIndexes(given.deps, given.org.name);
      await twoTasks(given);
    },
    fault: ['HotIndex', `NEW.project = 'bad'`],
    page: curateHotIndexes,
    left: ['hotIndex', { pending: true }],
  },
  archive: {
    fill: (given) => twoMemories(given).then(() => given.skipTime(1_000 * DAY)),
    fault: ['Memory', BAD_SCOPE],
    page: archiveStale,
    left: ['memory', { status: 'trial' }],
  },
  erasure: {
    async fill(given) {
      for (const { memory } of await twoMemories(given))
        await given.org.reviewer.forgetMemory({ id: memory.id });
      given.skipTime(8 * DAY);
    },
    fault: ['Memory', BAD_SCOPE],
    page: eraseForgotten,
    left: ['memory', { erasedAt: null }],
  },
};

test('in every queue a bad item waits aside while the rest go on, and a full disk is no bad item', ({
  system,
  deps,
  skipTime,
}) =>
  system.withoutWorker(async () => {
    for (const [kind, { fill, fault, page, left }] of Object.entries(QUEUES)) {
      const org = await newOrganisation(system);
      const drain = async () => {
        for (let pages = 0; (await page(deps, org.name)).more; pages++) expect(pages, kind).toBeLessThan(5);
      };
      const pending = () => deps.db.queries[left[0]].count({ where: { org: org.name, ...left[1] } });
      await fill({ org, deps, skipTime });
      expect.soft(await pending(), kind).toBe(2);

      const freeRoom = await refuseWrites(deps, org, ...fault, DISK_FULL);
      await expect.soft(drain(), kind).rejects.toThrow();
      expect.soft(await setAsideIn(org), kind).toEqual([]);
      await freeRoom();

      const mend = await refuseWrites(deps, org, ...fault);
      await drain();
      const cause = 'The database answered 22P02: invalid input syntax.';
      expect.soft(await setAsideIn(org), kind).toMatchObject([{ kind, cause, count: 1 }]);
      expect.soft(await pending(), kind).toBe(1);

      await mend();
      await drain();
      expect.soft(await pending(), kind).toBe(1);
      skipTime(HOUR);
      await drain();
      expect.soft([await pending(), await setAsideIn(org)], kind).toEqual([0, []]);
      await deps.db.queries.outbox.deleteMany({ where: { org: org.name } });
      await deps.db.queries.readme.deleteMany({ where: { org: org.name } });
      await deps.db.queries.organisation.deleteMany({ where: { id: org.name } });
    }
  }));

test('a task whose outcome is set aside is shown by `status`, `health` and `doctor`, and `retry` settles it', async ({
  system,
  deps,
  org,
}) => {
  const mend = await refuseWrites(deps, org, 'Experience', `NEW.kind = 'task-result'`);
  const { id } = (await org.agent.startTask(SHOP)).task;
  await org.agent.completeTask({ id, outcome: 'succeeded' });
  await expect.poll(() => setAsideIn(org)).toMatchObject([{ kind: 'outcome', name: id }]);
  const [item] = await setAsideIn(org);

  const cli = cliAs(system, org.reviewer);
  for (const command of ['status', 'health', 'doctor']) {
    const said = (await cli([command])).stdout.replace(/\s+/g, ' ');
    expect(said).toContain(
      `record the outcome of the task ${id}, so it was set aside. The database answered 22P02`,
    );
    expect(said).toContain(`lessonloop retry ${item.id}`);
    expect(said).not.toContain('private word');
  }

  await mend();
  expect(await refusal(org.agent.retrySetAside({}))).toMatchObject({ status: 403 });
  expect(await refusal(org.reviewer.retrySetAside({ id: 'aside_none' }))).toMatchObject({ status: 404 });
  expect((await cli(['retry', item.id])).stdout).toContain('1 item will be tried again');
  await expect.poll(() => deps.db.queries.experience.count({ where: { org: org.name, taskId: id } })).toBe(1);
  expect(await setAsideIn(org)).toEqual([]);
});

describe('an item', () => {
  const guardOf = (deps, org) => guardItems(deps, { org: org.name, kind: 'reflection' });
  const failing = (error) => () => Promise.reject(error);

  test('is not blamed for a failure that does not repeat', async ({ deps, org }) => {
    const errors = [new Error('A failure of an unknown kind')];
    const flaky = async () => (errors.length > 0 ? Promise.reject(errors.pop()) : 'done');
    expect(await (await guardOf(deps, org)).one('a', flaky)).toBe('done');
    expect(await setAsideIn(org)).toEqual([]);
  });

  test('is not blamed for the model, the embedder, the disk or a busy database', async ({ deps, org }) => {
    const raised = (code) =>
      deps.db.queries
        .$executeRawUnsafe(`DO $$ BEGIN RAISE 'no' USING ERRCODE = '${code}'; END $$`)
        .catch((error) => error);
    const outages = [
      new ModelFailure('The model answered 400.', { retryable: false }),
      new EmbedderFailure('The embedding server timed out.'),
      Object.assign(new Error('write'), { code: 'ENOSPC' }),
      ...(await Promise.all(
        ['53100', '53200', '25006', '40001', '40P01', '55P03', '57014', '58030'].map(raised),
      )),
    ];
    for (const outage of outages)
      await expect((await guardOf(deps, org)).one('a', failing(outage))).rejects.toBe(outage);
    expect(await setAsideIn(org)).toEqual([]);
  });

  test('leaves the list when it is erased, or has not failed for two days', async ({
    deps,
    org,
    skipTime,
  }) => {
    await org.agent.importTasks({ tasks: [pnpmTask({ id: 'erased' })] });
    for (const name of ['erased', 'gone'])
      await (await guardOf(deps, org)).one(
        name,
        failing(new SyntaxError(`Unexpected token 'a private word'`)),
      );
    await (await org.as('admin')).eraseTask({ id: 'erased' });
    await dropLapsedItems(deps);
    expect(await setAsideIn(org)).toMatchObject([{ name: 'gone', cause: 'SyntaxError: Unexpected token.' }]);
    skipTime(2 * DAY + HOUR);
    await dropLapsedItems(deps);
    expect(await setAsideIn(org)).toEqual([]);
  });
});
