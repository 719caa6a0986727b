export const AGENTS = ['claude-code', 'codex', 'cursor'] as const;
export type Agent = (typeof AGENTS)[number];

export const AGENT_NAMES: Record<Agent, string> = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  cursor: 'Cursor',
};

export const isAgent = (name: unknown): name is Agent => AGENTS.some((agent) => agent === name);
