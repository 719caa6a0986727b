import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import type { Agent } from '../agents/agent.js';
import { AGENTS } from '../agents/agents.js';
import { repositoryFiles } from './file-kinds.js';

/** The agents that this machine, or the checkout at `root`, shows signs of. */
export function detectAgents(root?: string): Agent[] {
  return AGENTS.filter(
    ({ folder, signs, programs }) =>
      [folder(), ...(root ? signs.map((sign) => join(root, sign)) : [])].some(existsSync) ||
      programs.some((program) => which.sync(program, { nothrow: true })),
  );
}

/** Whether the agent's hooks in this checkout call us. */
export function isHooked(agent: Agent, root: string): boolean {
  return repositoryFiles(agent).some(({ path, holds }) => {
    const file = join(root, path);
    const callsUs = new RegExp(`\\bhook\\W+${agent.id}\\b`);
    return holds === 'hooks' && existsSync(file) && callsUs.test(readFileSync(file, 'utf8'));
  });
}
