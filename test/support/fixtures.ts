import { asyncLocalStorage } from '@temporalio/activity';
import { test as base, expect } from 'vitest';
import { openChatModel } from '../../adapters/chat-model.js';
import { randomText } from '../../adapters/crypto.js';
import { createClient } from '../../clients/typescript/index.js';
import { PlaybookName } from '../../domain/playbooks.js';
import { createToken } from '../../services/access/tokens.js';
import { startScriptedModel } from './scripted-model.js';
import { startSystem } from './system.js';

const FIRST_ADMIN = { org: 'default', user: 'operator', role: 'admin', firstAdmin: true };

/** A new organisation. Its schedules are paused, so that no run starts by itself in the middle of a test. */
export async function newOrganisation({ deps, url }) {
  const name = `org-${randomText(8)}`;
  const data = PlaybookName.options.map((playbook) => ({ org: name, playbook, every: '1d', paused: true }));
  await deps.db.queries.scheduleChoice.createMany({ data });
  // Made here, it is not announced to the relay, so only the tests that look at its schedules pay for them.
  await deps.db.queries.organisation.create({ data: { id: name } });
  const as = async (role, user = 'ada') => {
    const { token } = await createToken(deps, FIRST_ADMIN, { role, user, org: name });
    return { ...createClient({ url, token, retries: 0 }), token };
  };
  const [agent, reviewer] = [await as('agent'), await as('reviewer')];

  /** A run succeeds even if an optional step fails, so a test that expects that gives a part of the `error`. */
  async function run(playbook, { error } = {}) {
    const { run } = await reviewer.runPlaybook({ name: playbook, wait: true });
    expect(run.status, run.error).toBe('succeeded');
    expect(run.error, `the error of ${playbook}`).toEqual(error ? expect.stringContaining(error) : null);
    return run;
  }
  return {
    name,
    as,
    agent,
    reviewer,
    run,
    /** Imports task records, reflects, and gives every memory. */
    async learnFrom(tasks, expected) {
      const { results } = await agent.importTasks({ tasks });
      expect(results.filter((result) => result.error)).toEqual([]);
      await run('reflection', expected);
      return (await reviewer.listMemories()).memories;
    },
  };
}

/** The organisations of tests that are over. Their workflows may still be at work. */
const ended = new Set();

/** What such a workflow asks would reach the next test's model, so it finds none. */
function hideModelFromEndedTests(system) {
  let { model } = system.deps;
  Object.defineProperty(system.deps, 'model', {
    enumerable: true,
    get() {
      const workflowId = asyncLocalStorage.getStore()?.info.workflowExecution.workflowId;
      return workflowId?.split(':').some((part) => ended.has(part)) ? undefined : model;
    },
    set(given) {
      model = given;
    },
  });
  return system;
}

/** Vitest sets a worker's fixture up anew for each `extend`, which would leave a dozen systems running. */
const shared = { system: undefined, users: 0 };

/** Tests share their worker's system and are kept apart by organisation. What a test changes in `deps` is put back. */
export const test = base.extend({
  system: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      shared.users += 1;
      shared.system ??= startSystem().then(hideModelFromEndedTests);
      const system = await shared.system;
      await use(system);
      if (--shared.users === 0) await system.stop();
    },
    { scope: 'worker' },
  ],

  async deps({ system: { deps } }, use) {
    const before = { ...deps, policy: structuredClone(deps.policy) };
    await use(deps);
    Object.assign(deps, before);
  },

  async org({ system }, use) {
    const org = await newOrganisation(system);
    await use(org);
    ended.add(org.name);
    // Otherwise each sweep would look after the schedules of every test so far.
    await system.deps.db.queries.organisation.deleteMany({ where: { id: org.name } });
    // And the next test's audit would take seconds to rewrite the database for what this one erased.
    await system.deps.db.queries.scrub.deleteMany();
  },

  /** Moves the services' clock on. Temporal's stays real. */
  async skipTime({ deps }, use) {
    let skipped = 0;
    deps.now = () => new Date(Date.now() + skipped);
    await use((ms) => {
      skipped += ms;
    });
  },

  async model({ deps }, use) {
    const model = await startScriptedModel();
    deps.model = openChatModel({ name: 'scripted', baseUrl: model.url });
    await deps.db.queries.modelSpend.deleteMany();
    await use(model);
    await model.stop();
  },
});

/** The error with which a call is refused. */
export const refusal = (call) =>
  call.then(
    (reply) => expect.fail(`It was not refused: ${JSON.stringify(reply)}`),
    ({ status, code, message, details }) => ({ status, code, message, details }),
  );
