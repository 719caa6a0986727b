import type { Agent } from '../agents/agent.js';
import { type Events, type HooksForm, hooksFile } from './hooks-file.js';
import { hookCommand, hookWords, type McpServer, mcpServer } from './launcher.js';
import { type LearnLoopForm, learnLoopFile } from './learn-loop.js';
import { mcpJsonFile, mcpTomlFile } from './mcp-file.js';
import type { SettingsFile } from './plan.js';

/** The kinds of file that an agent's module can ask for. All but `whole` leave the rest of the file as it is. */
export interface FileKinds {
  hooks(path: string, events: Events, form?: HooksForm): SettingsFile;
  mcpJson(path: string): SettingsFile;
  mcpToml(path: string): SettingsFile;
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

export function fileKindsFor({ id }: Agent): FileKinds {
  return {
    hooks: (path, events, form = {}) => hooksFile(path, id, events, form),
    mcpJson: mcpJsonFile,
    mcpToml: mcpTomlFile,
    learnLoop: learnLoopFile,
    whole: (path, holds, content) => ({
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
    }),
  };
}

export const repositoryFiles = (agent: Agent): SettingsFile[] =>
  agent.install.repository(fileKindsFor(agent));
