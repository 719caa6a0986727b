/** The agents whose own program, under its user's login, can serve as the model. */
export const MODEL_AGENTS = ['claude-code', 'codex'] as const;
export type ModelAgent = (typeof MODEL_AGENTS)[number];

/** In place of a model's name. */
export const NO_MODEL = 'off';

export interface AgentModelName {
  agent: ModelAgent;
  model?: string;
}

/** Reads `claude-code` or `codex`, with an optional `:model`. Any other name is that of a server's model. */
export function agentModelOf(name: string): AgentModelName | undefined {
  const [first = '', ...rest] = name.split(':');
  const agent = MODEL_AGENTS.find((known) => known === first.toLowerCase());
  return agent && { agent, model: rest.join(':').trim() || undefined };
}
