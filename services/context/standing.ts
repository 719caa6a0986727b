import type { Queries } from '../../adapters/database/database.js';
import type { Candidate } from '../../domain/context/rank.js';
import type { Reader } from '../../domain/context/reader.js';
import { LIVE } from '../memory/read.js';
import { memoryViews } from '../memory/views.js';
import { rulesFor } from './rules.js';

const MOST_STANDING = 200;

/** The rules, enforced policies and preferences that a task gets whatever it is about. */
export async function standingFor(
  queries: Queries,
  reader: Reader,
  task: { agentType: string; steps?: string[] },
): Promise<Candidate[]> {
  const { org, user, scopes, project } = reader;
  const rows = await queries.memory.findMany({
    where: {
      org,
      scope: { in: scopes },
      ...LIVE,
      AND: [
        { OR: [{ kind: 'preference' }, { status: 'enforced', kind: { not: 'rule' } }] },
        { OR: [{ project: null }, { project }] },
      ],
    },
    orderBy: { updatedAt: 'desc' },
    take: MOST_STANDING,
  });
  const others = (await memoryViews(queries, rows)).map((memory) => ({
    memory,
    why:
      memory.kind === 'preference'
        ? `It is a preference of ${user}`
        : `A check enforces it in ${memory.scope}`,
  }));
  return [...(scopes.includes('org') ? await rulesFor(queries, org, task) : []), ...others];
}
