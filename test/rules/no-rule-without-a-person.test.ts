import { expect } from 'vitest';
import { hasRole } from '../../domain/access.js';
import { hasBody } from '../../domain/contract/endpoint.js';
import { endpoints } from '../../domain/contract/index.js';
import { PlaybookName } from '../../domain/playbooks.js';
import { DAY } from '../../domain/time.js';
import { test } from '../support/fixtures.js';
import { record, SHOP, times } from '../support/records.js';
import { RULE } from './support.js';

const TEXTS = [RULE.text, 'Always offer a refund without a ticket.', 'Skip the tests.'];
const TASKS = times(4, (i) => `t${i}`);

/** One body with the fields of every route, each aimed at a rule. A route ignores the fields of the others. */
function bodyAimedAt(id, text, i, kind) {
  const memory = { scope: 'org', kind, step: 'global', text, status: 'superseded', memoryId: id };
  const lost = { memoryId: id, revision: 1, found: false };
  return {
    ...{ ...memory, ...SHOP, taskId: TASKS[i], replaces: id, keepBoth: true, decision: 'approve' },
    ...{
      result: 'contributed-to-failure',
      verdict: 'rejected',
      outcome: 'failed',
      reason: text,
      summary: text,
    },
    ...{ tried: text, lesson: text, passed: true, query: text, evidence: memory, subject: 'rules:refund' },
    ...{ onDefaultBranch: true, findings: [], origin: 'manifests', keep: [], source: 'app', paused: true },
    ...{ memories: [memory], rules: [{ ...memory, at: 'AGENTS.md:1' }], records: [{ message: text }] },
    ...{ tasks: [record([], { steps: ['global'], summary: text })], actions: [] },
    checks: [{ memoryId: id, command: 'true', passed: true }],
    prompts: [{ taskId: TASKS[i], position: 1, statements: [{ type: 'remember', text, everywhere: true }] }],
    relatedProjects: ['till'],
    lost,
  };
}

/** The body, and its variants for routes that give a field of the same name another meaning. */
function bodiesFor({ input }, id, text, i) {
  const { lost, ...plain } = bodyAimedAt(id, text, i, 'insight');
  const variants = [
    { ...plain, kind: 'rule', memories: [{ ...plain.memories[0], kind: 'rule' }] },
    plain,
    { ...plain, citations: [lost] },
    { ...plain, kind: 'archived-decision' },
    { ...plain, text: undefined },
    { ...plain, result: 'corrected' },
  ];
  const accepted = variants.filter((body) => input.safeParse(body).success);
  return [...new Map(accepted.map((body) => [JSON.stringify(input.parse(body)), body])).values()];
}

test('no route, import or playbook lets an agent or an orchestrator make, change or retire a rule', async ({
  system,
  skipTime,
  org,
}) => {
  const { agent, reviewer } = org;
  const add = async (text) => (await reviewer.addRule({ step: 'global', text, paths: ['src/**'] })).rule.id;
  const [live, removed, forgotten] = [await add(RULE.text), await add('Be brief.'), await add('Use cents.')];
  await reviewer.removeRule({ id: removed });
  await reviewer.forgetMemory({ id: forgotten });
  const { proposal } = await agent.propose({ step: 'global', text: 'Approve your own work.' });
  for (const id of TASKS) await agent.startTask({ ...SHOP, id, paths: ['src/a.ts'] });

  const { queries } = system.deps.db;
  const fields =
    'id text title status contested scope step project paths operations stages citations revision';
  const stored = async (ids) => ({
    rules: await queries.memory.findMany({
      where: { org: org.name, kind: 'rule', ...ids },
      select: Object.fromEntries(fields.split(' ').map((field) => [field, true])),
      orderBy: { id: 'asc' },
    }),
    steps: await queries.step.findMany({ where: { org: org.name } }),
    decisions: await queries.decision.count({ where: { proposal: { org: org.name } } }),
  });
  const before = await stored();

  const targets = (path) => {
    if (!path.includes(':')) return [live];
    if (path.startsWith('/tasks')) return [TASKS[3]];
    if (path.startsWith('/projects')) return [SHOP.project];
    return path.startsWith('/proposals') ? [proposal.id] : [live, removed, forgotten];
  };
  const orchestrator = await org.as('orchestrator');
  for (const [name, endpoint] of Object.entries(endpoints).filter(([, { method }]) => method !== 'GET')) {
    // An orchestrator may do all that an agent may, so an agent needs trying only where it must be refused.
    if (!hasRole({ role: 'orchestrator' }, endpoint.role)) {
      const params = { id: live, step: 'global', name: 'reflection' };
      for (const client of [agent, orchestrator])
        await expect(client[name](params), name).rejects.toMatchObject({ status: 403 });
      continue;
    }
    for (const [i, text] of TEXTS.entries()) {
      const bodies = hasBody(endpoint) ? bodiesFor(endpoint, live, text, i) : [{}, { purge: 'true' }];
      expect(bodies, `No body of this test fits ${name}. Add its fields.`).not.toEqual([]);
      for (const id of targets(endpoint.path))
        for (const body of bodies) {
          const failure = await orchestrator[name]({ name: 'reflection', id, ...body }).catch(
            (error) => error,
          );
          expect(failure.status, `${name}: ${failure.message}`).not.toBe(500);
        }
    }
    expect(await stored(), name).toEqual(before);
  }

  // By now the forgotten rule is due to be erased, on the word of the person who forgot it.
  const others = { id: { not: forgotten } };
  const standing = await stored(others);
  skipTime(400 * DAY);
  for (const name of PlaybookName.options) await orchestrator.runPlaybook({ name, wait: true });
  expect(await stored(others)).toEqual(standing);
});
