import type { Agent } from './agent.js';
import * as supported from './supported.js';

export const AGENTS: Agent[] = Object.values(supported);

export const AGENT_IDS: string[] = AGENTS.map(({ id }) => id);

export function agentWithId(id: string | undefined): Agent {
  const agent = AGENTS.find((known) => known.id === id);
  if (!agent) throw new Error(`The agent must be one of ${AGENT_IDS.join(', ')}.`);
  return agent;
}
