import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { MINUTE } from '../../domain/time.js';
import type { Agent } from '../agents/agent.js';

/** An agent keeps the path of a plugin's source, so that lies in the home folder, which no upgrade moves. */
export const pluginFolder = (home: string, { id }: Agent): string => join(home, 'plugins', id);

export const programOf = ({ programs: [name = ''] }: Agent): string | undefined =>
  which.sync(name, { nothrow: true }) ?? undefined;

/** Has the agent take its copy of the plugin anew. Gives what went wrong, if anything. */
export function addPlugin(home: string, agent: Agent): string | undefined {
  const program = programOf(agent);
  if (!program)
    return `${agent.name}'s plugin was not installed: \`${agent.programs[0]}\` is not on the PATH.`;
  mkdirSync(agent.folder(), { recursive: true });
  removePlugin(home, agent);
  for (const args of agent.install.plugin?.add(pluginFolder(home, agent)) ?? []) {
    const failure = failureOf(home, program, args);
    if (failure) return `${agent.name}'s plugin was not installed. ${failure}`;
  }
  return undefined;
}

export function removePlugin(home: string, agent: Agent): void {
  const program = programOf(agent);
  if (!program) return;
  for (const args of agent.install.plugin?.remove(pluginFolder(home, agent)) ?? [])
    failureOf(home, program, args);
}

/** It runs outside any repository, whose settings are not its business. */
function failureOf(home: string, program: string, args: string[]): string | undefined {
  // On Windows the program is a script, which only a shell can start.
  const shell = process.platform === 'win32';
  const word = (text: string): string => (shell ? `"${text}"` : text);
  const { status, stdout, stderr, error } = spawnSync(word(program), args.map(word), {
    cwd: home,
    shell,
    encoding: 'utf8',
    timeout: 2 * MINUTE,
  });
  if (status === 0) return undefined;
  return `\`${[program, ...args].join(' ')}\` failed: ${error?.message ?? (stderr.trim() || stdout.trim())}`;
}
