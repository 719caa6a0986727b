// How each agent is run without a terminal, and how its model calls its tools.
import type { ToolCall } from './apis.js';
import type { ModelRequest } from './model.js';

/** What a model can do in any agent. `save` calls Lessonloop's `memory_save`. */
export type Act = { run: string } | { write: string; content: string } | { save: object } | ToolCall;

export interface Program {
  command: string;
  args(prompt: string, modelUrl: string): string[];
  env(modelUrl: string): Record<string, string>;
  /** What its first run asks a person for, by path in their home folder. */
  files?: Record<string, string>;
  call(act: Exclude<Act, ToolCall>, request: ModelRequest): ToolCall;
}

const DUMMY_KEY = 'dummy';

/** An MCP tool's name depends on the agent, and on whether a plugin brought it. */
const saveTool = ({ tools, text }: ModelRequest): string =>
  /\w*lessonloop_+memory_save/.exec(`${tools} ${text}`)?.[0] ?? 'memory_save';

const claudeCode: Program = {
  command: 'claude',
  args: (prompt) => ['--print', prompt, '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
  env: (modelUrl) => ({
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }),
  call(act, request) {
    if ('run' in act) return { tool: 'Bash', input: { command: act.run } };
    if ('write' in act) return { tool: 'Write', input: { file_path: act.write, content: act.content } };
    return { tool: saveTool(request), input: act.save };
  },
};

/** Codex's flags for talking to the model at this address. */
export const codexProvider = (modelUrl: string): string[] =>
  Object.entries({
    model_provider: 'scripted',
    'model_providers.scripted.name': 'Scripted',
    'model_providers.scripted.base_url': `${modelUrl}/v1`,
    'model_providers.scripted.env_key': 'SCRIPTED_API_KEY',
  }).flatMap(([key, value]) => ['--config', `${key}="${value}"`]);

const codex: Program = {
  command: 'codex',
  args: (prompt, modelUrl) => [
    'exec',
    ...codexProvider(modelUrl),
    ...['--sandbox', 'danger-full-access', '--trust', '--dangerously-bypass-hook-trust'],
    prompt,
  ],
  env: () => ({ SCRIPTED_API_KEY: DUMMY_KEY }),
  call(act, { tools }) {
    const { tool, input } = codexCall(act);
    // The default model has one tool, `exec`, and calls the others from JavaScript.
    return tools.includes('exec')
      ? { tool: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}));` }
      : { tool, input };
  },
};

function codexCall(act: Exclude<Act, ToolCall>): ToolCall {
  if ('run' in act) return { tool: 'exec_command', input: { cmd: act.run } };
  if ('save' in act) return { tool: 'mcp__lessonloop__memory_save', input: act.save };
  const added = act.content.trimEnd().replace(/^/gm, '+');
  return {
    tool: 'apply_patch',
    input: `*** Begin Patch\n*** Add File: ${act.write}\n${added}\n*** End Patch`,
  };
}

const geminiCli: Program = {
  command: 'gemini',
  // Without a named model it first asks another which one to use.
  args: (prompt) => [
    ...['--prompt', prompt, '--model', 'gemini-2.5-pro'],
    ...['--approval-mode', 'auto_edit', '--allowed-tools', 'run_shell_command'],
  ],
  env: (modelUrl) => ({
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    GEMINI_API_KEY: DUMMY_KEY,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
  }),
  files: {
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
    }),
  },
  call(act, request) {
    if ('run' in act) return { tool: 'run_shell_command', input: { command: act.run } };
    if ('write' in act) return { tool: 'write_file', input: { file_path: act.write, content: act.content } };
    return { tool: saveTool(request), input: act.save };
  },
};

const opencode: Program = {
  command: 'opencode',
  args: (prompt) => ['run', '--model', 'scripted/model', prompt],
  env: (modelUrl) => ({
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      provider: {
        scripted: {
          npm: '@ai-sdk/anthropic',
          options: { baseURL: `${modelUrl}/v1`, apiKey: DUMMY_KEY },
          models: { model: { limit: { context: 200_000, output: 8_000 } } },
        },
      },
    }),
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    // It asks npm for a package at each start until it has it, and nothing can be reached from here.
    npm_config_offline: 'true',
  }),
  call(act, request) {
    if ('run' in act) return { tool: 'bash', input: { command: act.run, description: 'Runs a command' } };
    if ('write' in act) return { tool: 'write', input: { filePath: act.write, content: act.content } };
    return { tool: saveTool(request), input: act.save };
  },
};

export const PROGRAMS = { 'claude-code': claudeCode, codex, 'gemini-cli': geminiCli, opencode };
export type ProgramName = keyof typeof PROGRAMS;
