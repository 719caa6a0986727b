import { realpathSync } from 'node:fs';
import which from 'which';
import { packagePath } from '../../adapters/package-path.js';
import { homeFolder } from '../home.js';

export const MAIN = packagePath('dist/cli/bin.cjs');

/** How an agent starts us. It holds no token: hooks and MCP read theirs from the home folder. */
export interface Launcher {
  command: string;
  args: string[];
  /** Where it is not the usual one, since an editor does not have the shell's variables. */
  home?: string;
}

/** By name where this very installation is on the PATH for good, so that the files also work for teammates. */
export function currentLauncher(): Launcher {
  const found = which.sync('lessonloop', { nothrow: true });
  const installed = found && !found.includes('node_modules') && realpathSync(found) === realpathSync(MAIN);
  const home = homeFolder() === homeFolder({}) ? undefined : homeFolder();
  return installed
    ? { command: 'lessonloop', args: [], home }
    : { command: process.execPath, args: [MAIN], home };
}

function shellWord(word: string): string {
  if (/^[\w./:@+-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

export function hookWords({ command, args, home }: Launcher, agentId: string): string[] {
  return [command, ...args, 'hook', agentId, ...(home ? ['--home', home] : [])];
}

export const hookCommand = (launcher: Launcher, agentId: string): string =>
  hookWords(launcher, agentId).map(shellWord).join(' ');

export const isOurHook = (command: unknown): boolean =>
  /(?:lessonloop|dist[\\/]cli[\\/]bin\.cjs)['"]? hook [\w-]+/.test(String(command));

export type McpServer = { command: string; args: string[]; env?: Record<string, string> };

export function mcpServer({ command, args, home }: Launcher): McpServer {
  return { command, args: [...args, 'mcp'], ...(home && { env: { LESSONLOOP_HOME: home } }) };
}
