import type { Agent } from '../agents/agents.js';
import { type Events, hooksFile } from './hooks-file.js';
import { commandFile, LEARN_LOOP } from './learn-loop.js';
import { mcpJsonFile, mcpTomlFile } from './mcp-file.js';
import type { SettingsFile } from './plan.js';

// Only a shell command is worth a process before it runs.
const SHARED_EVENTS: Events = {
  SessionStart: null,
  UserPromptSubmit: null,
  PreToolUse: 'Bash',
  PostToolUse: null,
  SubagentStart: null,
  Stop: null,
  SessionEnd: null,
};
const CURSOR_EVENTS: Events = {
  sessionStart: null,
  beforeSubmitPrompt: null,
  preToolUse: 'Shell',
  postToolUse: null,
  postToolUseFailure: null,
  subagentStart: null,
  preCompact: null,
  stop: null,
  sessionEnd: null,
};

/** The command is a skill in Codex, which has no commands for one repository. */
export const SETTINGS_FILES: Record<Agent, SettingsFile[]> = {
  'claude-code': [
    hooksFile('.claude/settings.local.json', 'claude-code', { ...SHARED_EVENTS, PostToolUseFailure: null }),
    mcpJsonFile('.mcp.json'),
    commandFile('.claude/commands/learn-loop.md', LEARN_LOOP.claude),
  ],
  codex: [
    hooksFile('.codex/hooks.json', 'codex', { ...SHARED_EVENTS, PostCompact: null }),
    mcpTomlFile('.codex/config.toml'),
    commandFile('.agents/skills/learn-loop/SKILL.md', LEARN_LOOP.codex),
  ],
  cursor: [
    hooksFile('.cursor/hooks.json', 'cursor', CURSOR_EVENTS),
    mcpJsonFile('.cursor/mcp.json'),
    commandFile('.cursor/commands/learn-loop.md', LEARN_LOOP.cursor),
  ],
};
