import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { jsonAt } from '../../adapters/files.js';
import { projectOfPast } from '../checkout/past.js';
import type { Agent, AgentEvent, Installed, Obstacle } from './agent.js';
import { actionEvent, COMMON_EVENTS, commonAnswer, commonEvent } from './common-hooks.js';
import { type Fields, fieldsOf, stringOf } from './json.js';
import { latestRefusals } from './refusals.js';
import { readResult, type ToolResult } from './tool-result.js';

const EVENTS = { ...COMMON_EVENTS, PostToolUseFailure: null };

const folder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
/** Its notes on each project. */
const stateFile = (): string => join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');

const LOCAL_SETTINGS = '.claude/settings.local.json';
/** A plugin in this folder is loaded with no marketplace, and with no need for the program to be on the PATH. */
const PLUGIN = { folder: 'skills/lessonloop', id: 'lessonloop@skills-dir' };
/** Where a repository has our server too, Claude Code starts that one, and the tools bear its name. */
const TOOLS = { repository: 'mcp__lessonloop', plugin: 'mcp__plugin_lessonloop_lessonloop' };
const ALLOWED = ['permissions', 'allow'];
/** Where it notes the person's answer to a server in `.mcp.json`. */
const ANSWERS = ['enabledMcpjsonServers', 'disabledMcpjsonServers'].map((list) => [list, 'lessonloop']);

export const claudeCode: Agent = {
  id: 'claude-code',
  name: 'Claude Code',
  programs: ['claude'],
  folder,
  signs: ['.claude', 'CLAUDE.md'],

  install: {
    repository: (files) => [
      files.hooks(LOCAL_SETTINGS, EVENTS, { namesShell: true }),
      files.permission(LOCAL_SETTINGS, ALLOWED, [TOOLS.repository]),
      files.jsonTraces(LOCAL_SETTINGS, ANSWERS),
      files.mcpJson('.mcp.json'),
      files.learnLoop('.claude/commands/learn-loop.md', 'command'),
    ],
    // A worktree shares the main checkout's local settings and its servers of local scope, but not its `.mcp.json`.
    beside(files, main) {
      const project = ['projects', process.platform === 'win32' ? main.replaceAll('\\', '/') : main];
      return [
        files.mcpJson(stateFile(), project),
        files.jsonTraces(
          stateFile(),
          ANSWERS.map((answer) => [...project, ...answer]),
        ),
      ];
    },
    user: (files) => [
      files.manifest(`${PLUGIN.folder}/.claude-plugin/plugin.json`),
      files.hooks(`${PLUGIN.folder}/hooks/hooks.json`, EVENTS, { namesShell: true }),
      files.pluginMcp(`${PLUGIN.folder}/.mcp.json`),
      files.learnLoop(`${PLUGIN.folder}/commands/learn-loop.md`, 'command'),
      files.permission('settings.json', ALLOWED, Object.values(TOOLS)),
      files.jsonTraces('settings.json', [['enabledPlugins', PLUGIN.id]]),
      files.jsonTraces(stateFile(), [['pluginUsage', PLUGIN.id]]),
    ],
    leftFolders: ['plugins/data/lessonloop-skills-dir'],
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
    refusals: ({ transcript_path: path }) => (typeof path === 'string' ? latestRefusals(path) : []),
    answer: commonAnswer,
  },

  transcripts: {
    folders: () => [join(folder(), 'projects')],
    projectOf: ({ cwd, gitBranch }) =>
      typeof cwd === 'string' && cwd ? projectOfPast({ cwd, branch: stringOf(gitBranch) }) : undefined,
    format: async () => (await import('./transcripts/claude-transcript.js')).claudeTranscript,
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

async function obstacles({ root, main, reaches }: Installed): Promise<Obstacle[]> {
  const files = [
    join(folder(), 'settings.json'),
    join(root, '.claude/settings.json'),
    join(main, LOCAL_SETTINGS),
  ];
  // The last file that has a setting decides it.
  const setting = (read: (settings: Fields) => unknown, value: boolean): string | undefined => {
    const given = files.filter(existsSync).map((file) => ({ file, is: read(fieldsOf(jsonAt(file))) }));
    const last = given.findLast(({ is }) => is !== undefined);
    return last?.is === value ? last.file : undefined;
  };
  const muting = setting(({ disableAllHooks }) => disableAllHooks, true);
  if (muting) return [{ message: `${muting} turns all hooks off`, mend: 'Remove its disableAllHooks.' }];
  const disabling = setting(({ enabledPlugins }) => fieldsOf(enabledPlugins)[PLUGIN.id], false);
  return disabling && !reaches.includes('repository')
    ? [{ message: `${disabling} turns the plugin off`, mend: `Run \`claude plugin enable ${PLUGIN.id}\`.` }]
    : [];
}
