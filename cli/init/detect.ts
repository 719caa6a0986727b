import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { AGENTS, type Agent } from '../agents/agents.js';
import { claudeFolder, codexFolder } from '../import/history.js';
import { isOurHook } from './launcher.js';
import { SETTINGS_FILES } from './settings-files.js';

/** The agents that this checkout or this machine shows signs of. */
export function detectAgents(root: string): Agent[] {
  const inRoot = (...names: string[]): string[] => names.map((name) => join(root, name));
  const signs: Record<Agent, { paths: string[]; programs: string[] }> = {
    'claude-code': { paths: [claudeFolder(), ...inRoot('.claude', 'CLAUDE.md')], programs: ['claude'] },
    codex: { paths: [codexFolder(), ...inRoot('.codex')], programs: ['codex'] },
    cursor: {
      paths: [join(homedir(), '.cursor'), ...inRoot('.cursor', '.cursorrules')],
      programs: ['cursor', 'cursor-agent'],
    },
  };
  return AGENTS.filter((agent) => {
    const { paths, programs } = signs[agent];
    return paths.some(existsSync) || programs.some((program) => which.sync(program, { nothrow: true }));
  });
}

/** The agents whose hooks in this checkout call us. */
export function hookedAgents(root: string): Agent[] {
  return AGENTS.filter((agent) =>
    SETTINGS_FILES[agent].some(({ path, holds }) => {
      const file = join(root, path);
      return (
        holds === 'hooks' &&
        existsSync(file) &&
        isOurHook(readFileSync(file, 'utf8').replaceAll('\\"', '"').replaceAll('\\\\', '/'))
      );
    }),
  );
}
