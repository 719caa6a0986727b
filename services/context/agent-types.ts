import type { AgentType } from '../../domain/context/reader.js';
import type { Deps, Store } from '../store/deps.js';
import { type Caller, write } from '../store/write.js';

const SHOWN = { name: true, provenOnly: true, holdoutExempt: true } as const;

export function listAgentTypes({ db }: Pick<Deps, 'db'>, { org }: Caller): Promise<AgentType[]> {
  return db.queries.agentType.findMany({ where: { org }, select: SHOWN, orderBy: { name: 'asc' } });
}

export function setAgentType(
  deps: Store,
  caller: Caller,
  { name, ...change }: Partial<AgentType> & { name: string },
): Promise<AgentType> {
  const { org } = caller;
  return write(deps, caller, ({ tx }) =>
    tx.agentType.upsert({
      where: { org_name: { org, name } },
      create: { org, name, ...change },
      update: change,
      select: SHOWN,
    }),
  );
}
