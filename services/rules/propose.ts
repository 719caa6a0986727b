import { isPerson } from '../../domain/access.js';
import { eachItem } from '../../domain/contract/batch.js';
import { ImportedRule, type ProposalResults } from '../../domain/contract/rules.js';
import { parseInput } from '../../domain/parse.js';
import type { NewProposal, Proposal } from '../../domain/rules/proposal.js';
import { redact } from '../../domain/text/redact.js';
import type { StoreWith } from '../store/deps.js';
import { findOwnTask } from '../store/task-rows.js';
import { type Caller, write } from '../store/write.js';
import { proposalView } from './proposal-views.js';
import { submit } from './submit.js';

export function propose(
  deps: StoreWith<'installation'>,
  caller: Caller,
  { taskId, ...rule }: NewProposal,
): Promise<Proposal> {
  const { org, user } = caller;
  const byPerson = isPerson(caller);
  return write(deps, caller, async (work) => {
    const task = taskId ? await findOwnTask(work.tx, caller, taskId) : undefined;
    const row = await submit(deps, work, {
      ...rule,
      org,
      agentType: task?.agentType,
      proposer: user,
      origin: byPerson ? 'person' : 'agent',
      // An agent that proposes is its own self-improver, and its run is the task.
      source: byPerson ? 'manual' : taskId && `self-improver:${taskId}`,
      evidence: [{ type: 'proposal', ref: user, taskId, author: user, byPerson }],
    });
    return proposalView(work.tx, deps.installation, row);
  });
}

/** No one can tell who wrote a file, so it never weighs as a person's word, and an agent's import is capped. */
export function importRules(
  deps: StoreWith<'installation'>,
  caller: Caller,
  rules: unknown[],
): Promise<ProposalResults> {
  const { org, user } = caller;
  return write(deps, caller, async (work) => ({
    results: await eachItem(rules, async (item) => {
      const { at, ...rule } = parseInput(ImportedRule, item);
      const row = await submit(deps, work, {
        ...rule,
        org,
        proposer: user,
        ...(isPerson(caller) ? { origin: 'import', source: 'manual' } : { origin: 'agent' }),
        // Without its line, so that a rule that moves in its file is no new evidence.
        evidence: [
          {
            type: 'file',
            ref: redact(at),
            identity: redact(at).replace(/:\d+$/, ''),
            author: user,
            byPerson: false,
          },
        ],
      });
      return { proposal: await proposalView(work.tx, deps.installation, row) };
    }),
  }));
}
