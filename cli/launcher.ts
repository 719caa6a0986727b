import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { replaceFile } from '../adapters/files.js';
import { homeFolder } from '../adapters/home.js';
import { packagePath } from '../adapters/package-path.js';

export const MAIN = packagePath('dist/cli/bin.cjs');

/** How an agent starts us. It holds no token: hooks and MCP read theirs from the home folder. */
export interface Launcher {
  command: string;
  args: string[];
  /** Where it is not the usual one, since an editor does not have the shell's variables. */
  home?: string;
  /** Whether it is for all of the user's repositories. */
  user?: boolean;
}

/** A way to start us that outlasts an upgrade of Node. By name if it can be, so that the files also work for teammates. */
export function currentLauncher(): Launcher {
  const home = homeFolder() === homeFolder({}) ? undefined : homeFolder();
  if (process.platform === 'win32') {
    const command = which.sync('node', { nothrow: true }) ? 'node' : process.execPath;
    return { command, args: [MAIN], home };
  }
  return { command: isOnPathForGood() ? 'lessonloop' : startScriptIn(homeFolder()), args: [], home };
}

/** What a version manager installs leaves the PATH with its version of Node. */
function isOnPathForGood(): boolean {
  const found = which.sync('lessonloop', { nothrow: true });
  if (!found || found.includes('node_modules') || MAIN.includes(process.versions.node)) return false;
  return realpathSync(found) === realpathSync(MAIN);
}

export const startScriptIn = (home: string): string => join(home, 'bin', 'lessonloop');

/** Hooks and the service name this script, which stays where it is when Node or the package moves. */
export function startScript(node = process.execPath, main = MAIN, version = process.versions.node): string {
  // Version managers and Homebrew keep each version in a folder of its own, side by side.
  const inAnyVersion = (path: string): string => path.split(version).map(posixWord).join('[2-9][0-9].*');
  const find = (name: string, path: string): string =>
    `${name}=${posixWord(path)}` +
    (path.includes(version) ? `\n[ -f "$${name}" ] || for ${name} in ${inAnyVersion(path)}; do :; done` : '');
  return `#!/bin/sh
# Starts Lessonloop for hooks and the service. "lessonloop init" and "lessonloop service install" write it anew.
${find('node', node)}
[ -f "$node" ] || node=node
${find('main', main)}
[ -f "$main" ] && exec "$node" "$main" "$@"
other=$(command -v lessonloop) && ! [ "$other" -ef "$0" ] && exec "$other" "$@"
echo "Lessonloop is no longer installed. Install it again, and run: lessonloop init" >&2
exit 1
`;
}

export function writeStartScript(home: string): void {
  if (process.platform === 'win32') return;
  const file = startScriptIn(home);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, startScript(), 0o700);
}

/** Whether the script starts this copy of Lessonloop. It finds a Node by itself. */
export function isStartScriptCurrent(home: string): boolean {
  const file = startScriptIn(home);
  return existsSync(file) && readFileSync(file, 'utf8').includes(`\nmain=${posixWord(MAIN)}\n`);
}

const isPlain = (word: string): boolean => /^[\w./:@+-]+$/.test(word);

const posixWord = (word: string): string => (isPlain(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Agents on Windows use PowerShell, Git Bash or cmd. All three read forward slashes and double quotes alike. */
function windowsWord(path: string): string {
  const word = path.replaceAll('\\', '/');
  if (isPlain(word)) return word;
  return /[$`]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
}

export function hookWords({ command, args, home, user }: Launcher, agentId: string): string[] {
  return [command, ...args, 'hook', agentId, ...(user ? ['--user'] : []), ...(home ? ['--home', home] : [])];
}

export function hookCommand(launcher: Launcher, agentId: string, platform = process.platform): string {
  const words = hookWords(launcher, agentId);
  if (platform !== 'win32') return words.map(posixWord).join(' ');
  // To PowerShell a line that starts with a quote is a string, unless `&` calls it.
  return words
    .map(windowsWord)
    .join(' ')
    .replace(/^(?=["'])/, '& ');
}

export const isOurHook = (command: unknown): boolean =>
  /(?:lessonloop|dist[\\/]cli[\\/]bin\.cjs)['"]? hook [\w-]+/.test(String(command));

export type McpServer = { command: string; args: string[]; env?: Record<string, string> };

export function mcpServer({ command, args, home }: Launcher, options: string[] = []): McpServer {
  return { command, args: [...args, 'mcp', ...options], ...(home && { env: { LESSONLOOP_HOME: home } }) };
}
