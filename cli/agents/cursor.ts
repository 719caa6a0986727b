// Written from Cursor's documentation. No test drives the real program.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Json } from '../../domain/text/redact.js';
import type { Agent, AgentEvent, Origin, Told } from './agent.js';
import { actionEvent } from './common-hooks.js';
import { type Fields, listOf, stringOf, textOf } from './json.js';
import { readResult } from './tool-result.js';

const EVENTS = {
  sessionStart: null,
  beforeSubmitPrompt: null,
  postToolUse: null,
  postToolUseFailure: null,
  subagentStart: null,
  preCompact: null,
  stop: null,
  sessionEnd: null,
};

const folder = (): string => join(homedir(), '.cursor');

const PLUGIN = 'plugins/local/lessonloop';

export const cursor: Agent = {
  id: 'cursor',
  name: 'Cursor',
  programs: ['cursor', 'cursor-agent'],
  folder,
  signs: ['.cursor', '.cursorrules'],

  install: {
    repository: (files) => [
      files.hooks('.cursor/hooks.json', EVENTS, { flat: true }),
      files.mcpJson('.cursor/mcp.json'),
      files.learnLoop('.cursor/commands/learn-loop.md', 'page'),
    ],
    user: (files) => [
      files.manifest(`${PLUGIN}/.cursor-plugin/plugin.json`),
      files.hooks(`${PLUGIN}/hooks/hooks.json`, EVENTS, { flat: true }),
      // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in, and starts the server elsewhere.
      files.pluginMcp(`${PLUGIN}/mcp.json`, ['--folder', '${workspaceFolder}']),
      files.learnLoop(`${PLUGIN}/commands/learn-loop.md`, 'page'),
    ],
    approval: {
      repository: 'start a new chat, and enable the MCP server in its settings',
      user: 'reload the window, and enable the MCP server in its settings',
    },
  },

  hooks: {
    origin,
    read,
    answer,
    // Cursor also runs the hooks that were set up for Claude Code, and speaks its own format to them.
    borrows: {
      sent: (payload) => payload.cursor_version !== undefined || payload.workspace_roots !== undefined,
      hasOwnHooks(root) {
        const file = join(root, '.cursor', 'hooks.json');
        return existsSync(file) && readFileSync(file, 'utf8').includes(' hook cursor');
      },
    },
  },
};

function origin(payload: Fields): Origin {
  const [workspace] = listOf(payload.workspace_roots);
  return {
    conversation: stringOf(payload.parent_conversation_id ?? payload.conversation_id ?? payload.session_id),
    // On Windows a root comes as `/c:/…`.
    folder: stringOf(workspace ?? payload.cwd)?.replace(/^\/(?=[a-z]:)/i, ''),
  };
}

/** Cursor takes context only at a conversation's start and after a call. */
function read(payload: Fields): AgentEvent | undefined {
  switch (String(payload.hook_event_name).toLowerCase()) {
    case 'sessionstart':
      return { type: 'blank', hears: true };
    case 'precompact':
      return { type: 'blank', hears: false };
    case 'beforesubmitprompt':
    case 'userpromptsubmit':
      return { type: 'prompt', hears: false, text: textOf(payload.prompt) };
    case 'subagentstart':
      return { type: 'subagent', hears: false, alias: stringOf(payload.subagent_id) };
    case 'posttooluse':
      return actionEvent(payload, readResult(payload.tool_output, true));
    case 'posttoolusefailure': {
      const stopped = payload.is_interrupt === true || payload.failure_type === 'permission_denied';
      return actionEvent(payload, stopped ? { ok: null } : readResult(payload.error_message, false));
    }
    case 'stop':
      return { type: 'turn-end' };
    case 'sessionend':
      return { type: 'end' };
    default:
      return undefined;
  }
}

/** Cursor shows a hook's message only when the hook blocks, so the model is asked to pass it on. */
function answer(payload: Fields, { context, notice }: Told): Json {
  const relayed = notice && `The user has not seen this notice, which is meant for them: ${notice}`;
  return {
    ...(payload.hook_event_name === 'beforeSubmitPrompt' && {
      continue: true,
      ...(notice && { user_message: notice }),
    }),
    additional_context: [context, relayed].filter(Boolean).join('\n\n'),
  };
}
