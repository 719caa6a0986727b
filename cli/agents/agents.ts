import type { Agent } from './agent.js';
import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import { cursor } from './cursor.js';
import { geminiCli } from './gemini-cli.js';
import { opencode } from './opencode.js';

export const AGENTS: Agent[] = [claudeCode, codex, cursor, geminiCli, opencode];

export const AGENT_IDS: string[] = AGENTS.map(({ id }) => id);

export function agentWithId(id: string | undefined): Agent {
  const agent = AGENTS.find((known) => known.id === id);
  if (!agent) throw new Error(`The agent must be one of ${AGENT_IDS.join(', ')}.`);
  return agent;
}
