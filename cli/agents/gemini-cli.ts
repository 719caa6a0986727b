import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Agent, AgentEvent, Installed, Obstacle } from './agent.js';
import { commonAnswer } from './common-hooks.js';
import { folderOfCall, projectOfChat, resultOf, saidBefore, wasJustCompacted } from './gemini-chat.js';
import { type Fields, fieldsOf, stringOf, textOf } from './json.js';

/** There is no `BeforeTool` here, since its answer cannot reach the model. `SessionStart` only wakes the server. */
const EVENTS = {
  SessionStart: null,
  BeforeAgent: null,
  AfterTool: null,
  PreCompress: null,
  AfterAgent: null,
  SessionEnd: null,
};
const FORM = { timeoutUnit: 'milliseconds' } as const;
const SETTINGS = '.gemini/settings.json';
const EXTENSION = 'extensions/lessonloop';

const POLICY = `# Written by \`lessonloop init\`
[[rule]]
mcpName = "lessonloop"
toolName = "*"
decision = "allow"
priority = 100
`;

const folder = (): string => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini');

export const geminiCli: Agent = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  programs: ['gemini'],
  folder,
  signs: ['.gemini', 'GEMINI.md'],

  install: {
    repository: (files) => [
      files.hooks(SETTINGS, EVENTS, FORM),
      files.mcpJson(SETTINGS),
      files.learnLoop('.gemini/commands/learn-loop.toml', 'toml'),
    ],
    worktreesNeedUser: true,
    // It loads each extension that it finds in its folder.
    user: (files) => [
      files.whole(`${EXTENSION}/gemini-extension.json`, 'MCP server', ({ mcp }) => ({
        name: 'lessonloop',
        version: '1.0.0',
        mcpServers: { lessonloop: { ...mcp, args: [...mcp.args, '--user', 'gemini-cli'] } },
      })),
      files.hooks(`${EXTENSION}/hooks/hooks.json`, EVENTS, FORM),
      files.learnLoop(`${EXTENSION}/commands/learn-loop.toml`, 'toml'),
      // Neither an extension's policies nor a repository's may allow a tool.
      files.whole('policies/lessonloop.toml', 'permission', () => POLICY),
    ],
    approval: {
      repository: 'start a new conversation, and trust this folder',
      user: 'start a new conversation',
    },
  },

  hooks: {
    origin: (payload) => ({ conversation: stringOf(payload.session_id), folder: stringOf(payload.cwd) }),
    read,
    answer: commonAnswer,
  },

  transcripts: {
    folders() {
      const projects = join(folder(), 'tmp');
      return (existsSync(projects) ? readdirSync(projects) : []).map((name) => join(projects, name, 'chats'));
    },
    projectOf: (_line, path) => projectOfChat(path),
    format: async () => (await import('./transcripts/gemini-transcript.js')).geminiTranscript,
  },

  obstacles,
};

function read(payload: Fields): AgentEvent | undefined {
  const chat = textOf(payload.transcript_path);
  switch (payload.hook_event_name) {
    case 'BeforeAgent':
      return { type: 'prompt', hears: true, text: textOf(payload.prompt) };
    case 'AfterTool':
      return actionOf(payload, chat);
    // This comes before every request, whether or not a compaction follows, and no event comes after one.
    case 'PreCompress':
      return payload.trigger === 'manual' || wasJustCompacted(chat)
        ? { type: 'blank', hears: false }
        : undefined;
    case 'AfterAgent':
      return { type: 'turn-end' };
    case 'SessionEnd':
      return { type: 'end' };
    default:
      return undefined;
  }
}

function actionOf(payload: Fields, chat: string): AgentEvent {
  const [tool, input] = [textOf(payload.tool_name), payload.tool_input];
  const { llmContent, error } = fieldsOf(payload.tool_response);
  // Hooks are given no id. With this one, an event that is sent twice is still stored once.
  const id = `${textOf(payload.timestamp)} ${digestOf(JSON.stringify([tool, input]))}`;
  return {
    type: 'action',
    hears: true,
    call: { id, tool, input, cwd: folderOfCall(stringOf(payload.cwd), input) },
    result: resultOf(tool, textOf(llmContent), stringOf(fieldsOf(error).message)),
    said: () => saidBefore(chat, input),
  };
}

const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

async function obstacles({ root }: Installed): Promise<Obstacle[]> {
  const { parse } = await import('jsonc-parser');
  return [join(folder(), 'settings.json'), join(root, SETTINGS)].filter(existsSync).flatMap((file) => {
    const { enabled, disabled } = fieldsOf(fieldsOf(parse(readFileSync(file, 'utf8'))).hooksConfig);
    if (enabled === false)
      return { message: `${file} turns all hooks off`, mend: 'Remove its hooksConfig.enabled.' };
    return String(disabled).includes(' hook gemini-cli')
      ? { message: `${file} turns our hooks off`, mend: 'Remove them from its hooksConfig.disabled.' }
      : [];
  });
}
