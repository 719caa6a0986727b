// The agent that has just got past a failure knows its cause better than reflection can.
import { signaturesOf } from '../../domain/actions/diagnostics.js';
import { askToSaveFix } from '../../domain/conversations/wording.js';
import type { Episode } from '../../domain/learning/episode.js';
import { scopesFor } from '../../domain/scopes.js';
import { isForgotten } from '../memory/tombstones.js';
import { matchMemories } from '../search/match.js';
import { queryFor } from '../search/query.js';
import type { Store } from '../store/deps.js';
import type { Recorded } from './record.js';

/** Asks the agent to save what it has found out, at most once in a turn. */
export async function askAfterRecovery(deps: Store, { task, state, recovery }: Recorded): Promise<string> {
  const { asksAfterFailure, providers } = deps.policy;
  const wanted = asksAfterFailure && providers.includes('project-knowledge') && !state.asked;
  if (!recovery || !wanted || (await isCovered(deps, task, recovery))) return '';
  // Of the calls that run side by side, one is asked.
  const { count } = await deps.db.queries.conversation.updateMany({
    where: { org: task.org, taskId: task.id, asked: false },
    data: { asked: true },
  });
  return count > 0 ? askToSaveFix(recovery.diagnostic) : '';
}

/** A lesson that was retired or forgotten covers its failure too: no one wants it back. */
async function isCovered(
  deps: Store,
  task: Recorded['task'],
  { diagnostic, during }: Episode,
): Promise<boolean> {
  const { queries } = deps.db;
  const { org, user, project } = task;
  const [scopes, aliases] = [scopesFor(task), signaturesOf(diagnostic)];
  const where = { org, scope: { in: scopes }, signature: { in: aliases } };
  if (await queries.memory.findFirst({ where, select: { id: true } })) return true;
  const { signature } = diagnostic;
  const work = { tx: queries, tombstoneKey: deps.tombstoneKey };
  if (await isForgotten(work, { org, scopes, project, text: '', key: null, signature, aliases })) return true;
  // What an agent or a person saved has no signature.
  const reader = { org, user, project, scopes, learned: 'all' as const };
  const matches = await matchMemories(deps.db, reader, queryFor(deps, `${during} ${diagnostic.message}`), 1);
  return matches.some(({ strong }) => strong);
}
