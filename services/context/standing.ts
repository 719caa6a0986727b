import { Prisma, type Queries } from '../../adapters/database/database.js';
import type { Candidate } from '../../domain/context/rank.js';
import type { Reader } from '../../domain/context/reader.js';
import { IS_LIVE } from '../memory/read.js';
import { viewsWhere } from '../memory/views.js';
import { rulesFor } from './rules.js';

const MOST_STANDING = 200;

/** The rules, enforced policies and preferences that a task gets whatever it is about. */
export async function standingFor(
  queries: Queries,
  reader: Reader,
  task: { agentType: string; steps?: string[] },
): Promise<Candidate[]> {
  const { org, user, scopes, project } = reader;
  const [rules, standing] = await Promise.all([
    scopes.includes('org') ? rulesFor(queries, org, task) : [],
    viewsWhere(
      queries,
      Prisma.sql`org = ${org} AND scope = ANY(${scopes}::text[]) AND ${IS_LIVE}
        AND (kind = 'preference' OR status = 'enforced' AND kind <> 'rule')
        ${project ? Prisma.sql`AND (project IS NULL OR project = ${project})` : Prisma.empty}
        ORDER BY "updatedAt" DESC LIMIT ${MOST_STANDING}`,
    ),
  ]);
  const others = standing.map((memory) => ({
    memory,
    why:
      memory.kind === 'preference'
        ? `It is a preference of ${user}`
        : `A check enforces it in ${memory.scope}`,
  }));
  return [...rules, ...others];
}
