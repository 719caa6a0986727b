import { packageVersion } from '../../adapters/package-path.js';
import type { Agent } from '../agents/agent.js';
import type { FileKinds, SettingsFile } from '../agents/settings-files.js';
import { hookCommand, hookWords, mcpServer } from '../launcher.js';
import { jsonTraces, permissionFile, tomlTraces } from './approvals.js';
import { hooksFile } from './hooks-file.js';
import { learnLoopFile } from './learn-loop.js';
import { mcpJsonFile, mcpTomlFile } from './mcp-file.js';

const MANIFEST = {
  name: 'lessonloop',
  version: packageVersion(),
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
