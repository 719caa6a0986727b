import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { checkoutAt } from '../checkout/identity.js';
import type { Agent, AgentEvent, Installed, Obstacle } from './agent.js';
import { actionEvent, COMMON_EVENTS, commonAnswer, commonEvent } from './common-hooks.js';
import { type Fields, fieldsOf, stringOf } from './json.js';
import { readResult, type ToolResult } from './tool-result.js';

const EVENTS = { ...COMMON_EVENTS, PostToolUseFailure: null };

const folder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');

export const claudeCode: Agent = {
  id: 'claude-code',
  name: 'Claude Code',
  programs: ['claude'],
  folder,
  signs: ['.claude', 'CLAUDE.md'],

  install: {
    repository: (files) => [
      files.hooks('.claude/settings.local.json', EVENTS),
      files.mcpJson('.mcp.json'),
      files.learnLoop('.claude/commands/learn-loop.md', 'command'),
    ],
    approval: {
      repository: 'start a new conversation, and approve the MCP server',
      user: 'start a new conversation',
    },
  },

  hooks: {
    origin: (payload, env) => ({
      conversation: stringOf(payload.session_id),
      folder: env.CLAUDE_PROJECT_DIR || stringOf(payload.cwd),
    }),
    read,
    answer: commonAnswer,
  },

  transcripts: {
    folders(root) {
      const projects = join(folder(), 'projects');
      return (existsSync(projects) ? readdirSync(projects) : [])
        .filter((name) => name.startsWith(root.replace(/[^a-z\d]/gi, '-')))
        .map((name) => join(projects, name));
    },
    projectOf: ({ cwd }) => (typeof cwd === 'string' && cwd ? checkoutAt(cwd).project : undefined),
    format: async () => (await import('../import/claude-transcript.js')).claudeTranscript,
  },

  obstacles,
};

function read(payload: Fields): AgentEvent | undefined {
  switch (payload.hook_event_name) {
    case 'PostToolUse':
      return actionEvent(payload, resultOf(payload));
    case 'PostToolUseFailure':
      return actionEvent(payload, payload.is_interrupt ? { ok: null } : readResult(payload.error, false));
    default:
      return commonEvent(payload);
  }
}

/** A failure has an event of its own. A command that was stopped, or goes on, has no result yet. */
function resultOf({ tool_response: reply }: Fields): ToolResult {
  const { interrupted, backgroundTaskId } = fieldsOf(reply);
  return interrupted || backgroundTaskId
    ? { ok: null }
    : { ...readResult(reply, true), ok: true, exitCode: undefined };
}

async function obstacles({ root }: Installed): Promise<Obstacle[]> {
  const settings = [
    join(folder(), 'settings.json'),
    join(root, '.claude', 'settings.json'),
    join(root, '.claude', 'settings.local.json'),
  ];
  return settings
    .filter((file) => existsSync(file) && /"disableAllHooks"\s*:\s*true/.test(readFileSync(file, 'utf8')))
    .map((file) => ({ message: `${file} turns all hooks off`, mend: 'Remove its disableAllHooks.' }));
}
