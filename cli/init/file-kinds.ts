import { createRequire } from 'node:module';
import type { Agent } from '../agents/agent.js';
import { jsonTraces, permissionFile, tomlTraces } from './approvals.js';
import { type Events, type HooksForm, hooksFile } from './hooks-file.js';
import { hookCommand, hookWords, type McpServer, mcpServer } from './launcher.js';
import { type LearnLoopForm, learnLoopFile } from './learn-loop.js';
import { mcpJsonFile, mcpTomlFile } from './mcp-file.js';
import type { SettingsFile } from './plan.js';

/** The kinds of file that an agent's module can ask for. Unless a file is ours alone, the rest of it stays as it is. */
export interface FileKinds {
  hooks(path: string, events: Events, form?: HooksForm): SettingsFile;
  /** `within` leads to the object that has `mcpServers`. `options` are for `lessonloop mcp`. */
  mcpJson(path: string, within?: string[]): SettingsFile;
  mcpToml(path: string, options?: string[]): SettingsFile;
  /** Rules that allow our MCP tools, for the list at `at`. They are written only if the person agrees. */
  permission(path: string, at: string[], rules: string[]): SettingsFile;
  /** What the agent itself notes of us, for `uninstall` to remove. */
  jsonTraces(path: string, traces: string[][]): SettingsFile;
  tomlTraces(path: string, isOurs: (heading: string) => boolean): SettingsFile;
  /** A plugin's name, version and description, with any more fields. */
  manifest(path: string, more?: object): SettingsFile;
  /** An `mcpServers` file that is ours alone. */
  pluginMcp(path: string, options?: string[]): SettingsFile;
  learnLoop(path: string, form: LearnLoopForm): SettingsFile;
  /** A file that is ours alone, such as a plugin's manifest or script. An object is written as JSON. */
  whole(path: string, holds: SettingsFile['holds'], content: (start: Start) => string | object): SettingsFile;
}

/** How the agent is to start us. */
export interface Start {
  /** The hook's program and arguments, and the same as a line for a shell. */
  hook: string[];
  hookCommand: string;
  mcp: McpServer;
}

const { version } = createRequire(import.meta.url)('lessonloop/package.json');
const MANIFEST = {
  name: 'lessonloop',
  version,
  description: 'Records what your agents try, and gives the lessons to the next task',
};

export function fileKindsFor({ id }: Agent): FileKinds {
  const whole: FileKinds['whole'] = (path, holds, content) => ({
    path,
    holds,
    install(_text, launcher) {
      const made = content({
        hook: hookWords(launcher, id),
        hookCommand: hookCommand(launcher, id),
        mcp: mcpServer(launcher),
      });
      return typeof made === 'string' ? made : `${JSON.stringify(made, null, 2)}\n`;
    },
    uninstall: () => '',
  });
  return {
    hooks: (path, events, form = {}) => hooksFile(path, id, events, form),
    mcpJson: mcpJsonFile,
    mcpToml: mcpTomlFile,
    permission: permissionFile,
    jsonTraces,
    tomlTraces,
    manifest: (path, more) => whole(path, 'plugin', () => ({ ...MANIFEST, ...more })),
    pluginMcp: (path, options = []) =>
      whole(path, 'MCP server', ({ mcp }) => ({
        mcpServers: { lessonloop: { ...mcp, args: [...mcp.args, ...options] } },
      })),
    learnLoop: learnLoopFile,
    whole,
  };
}

export const repositoryFiles = (agent: Agent): SettingsFile[] =>
  agent.install.repository(fileKindsFor(agent));
