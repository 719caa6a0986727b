// Sets agents up for a repository or for their user, and undoes it. All files are read before any is written.
import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readHomeFile, type UserInstall, writeHomeFile } from '../../adapters/home.js';
import { messageOf } from '../../domain/errors.js';
import { unique } from '../../domain/tally.js';
import type { Agent, Reach } from '../agents/agent.js';
import type { SettingsFile } from '../agents/settings-files.js';
import { mainCheckoutOf } from '../checkout/identity.js';
import { currentLauncher, writeStartScript } from '../launcher.js';
import { fileKindsFor, repositoryFiles } from './file-kinds.js';
import { apply, type Change, type Drafts, plan } from './plan.js';
import { addPlugin, pluginFolder, programOf, removePlugin } from './plugins.js';

export interface Target {
  home: string;
  /** The checkout that the command was given in. */
  root: string;
  reach: Reach;
}

/** All that happens to one file. */
export interface Edit {
  /** From the top of the checkout, or else absolute. */
  path: string;
  /** Such as "hooks, permission". */
  holds: string;
  change: Change['change'];
}

export interface Work {
  edits: Edit[];
  /** Gives what went wrong with an agent's program, which holds up no other agent. */
  carryOut(): string[];
}

/** An agent's files under one folder. */
interface Part {
  folder: string;
  files: SettingsFile[];
  reach: Reach;
}

export function installing(target: Target, agents: Agent[], allowsTools: boolean): Work {
  const { home, reach } = target;
  const launcher = currentLauncher();
  const forUser = agents.filter(({ install }) => reach === 'user' || install.worktreesNeedUser);
  const parts = [
    ...(reach === 'repository' ? agents.flatMap((agent) => repositoryParts(target, agent)) : []),
    ...forUser.flatMap((agent) => userParts(home, agent, [usesPlugin(home, agent) ? 'plugin' : 'files'])),
  ];
  const steps = planParts(parts, (file, text, part) =>
    file.holds === 'permission' && !allowsTools
      ? text
      : file.install(text, { ...launcher, user: part.reach === 'user' }),
  );
  return {
    edits: editsIn(steps, target),
    carryOut() {
      writeStartScript(home);
      for (const { folder, changes } of steps) {
        noteBlankFiles(home, folder, changes);
        apply(folder, changes);
      }
      return forUser.flatMap((agent) => {
        const failure = usesPlugin(home, agent) ? addPlugin(home, agent) : undefined;
        if (!failure) noteInstall(home, agent, serving(target, agent, true));
        return failure ?? [];
      });
    },
  };
}

export function uninstalling(target: Target, agents: Agent[]): Work {
  const { home, reach } = target;
  // What was installed for the user goes when it serves nothing more.
  const unneeded = agents.filter(
    (agent) => (reach === 'user' || userInstallOf(home, agent)) && !serving(target, agent, false),
  );
  const parts = [
    ...(reach === 'repository' ? agents.flatMap((agent) => repositoryParts(target, agent)) : []),
    ...unneeded.flatMap((agent) => userParts(home, agent, ['plugin', 'files'])),
  ];
  const planned = (): Step[] =>
    planParts(parts, (file, text) => file.uninstall(text)).map(({ folder, changes }) => ({
      folder,
      changes: sparingBlankFiles(home, folder, changes),
    }));
  return {
    edits: editsIn(planned(), target),
    carryOut() {
      // An agent's program edits its settings too, so they are read again afterwards.
      for (const agent of unneeded) if (existsSync(pluginFolder(home, agent))) removePlugin(home, agent);
      for (const { folder, changes } of planned()) {
        apply(folder, changes);
        forgetBlankFiles(home, folder, changes);
      }
      for (const agent of unneeded) {
        const left = (agent.install.leftFolders ?? []).map((path) => join(agent.folder(), path));
        for (const folder of [pluginFolder(home, agent), ...left])
          rmSync(folder, { recursive: true, force: true });
      }
      for (const agent of agents) noteInstall(home, agent, serving(target, agent, false));
      return [];
    },
  };
}

export const userInstallOf = (home: string, { id }: Agent): UserInstall | undefined =>
  readHomeFile(home, 'installs.json')[id];

/** Whom the agent's installation for the user serves once the target is added or taken away, if anyone. */
function serving({ home, root, reach }: Target, agent: Agent, added: boolean): UserInstall | undefined {
  const before = userInstallOf(home, agent) ?? { everywhere: false, repositories: [] };
  const main = reach === 'repository' ? [mainCheckoutOf(root)] : [];
  const others = before.repositories.filter((other) => !main.includes(other) && existsSync(other));
  const repositories = added ? unique([...others, ...main]) : others;
  const everywhere = reach === 'user' ? added : before.everywhere;
  return everywhere || repositories.length > 0 ? { everywhere, repositories } : undefined;
}

function noteInstall(home: string, agent: Agent, install: UserInstall | undefined): void {
  if (!install && !userInstallOf(home, agent)) return;
  writeHomeFile(home, 'installs.json', { ...readHomeFile(home, 'installs.json'), [agent.id]: install });
}

/** The way that was taken first is kept, so that the agent never has both. */
function usesPlugin(home: string, agent: Agent): boolean {
  const { plugin } = agent.install;
  if (!plugin?.withoutProgram) return plugin !== undefined;
  return userInstallOf(home, agent) ? existsSync(pluginFolder(home, agent)) : programOf(agent) !== undefined;
}

function repositoryParts({ root }: Target, agent: Agent): Part[] {
  const beside = agent.install.beside?.(fileKindsFor(agent), mainCheckoutOf(root)) ?? [];
  return [
    { folder: root, files: repositoryFiles(agent), reach: 'repository' },
    { folder: agent.folder(), files: beside, reach: 'repository' },
  ];
}

function userParts(home: string, agent: Agent, ways: ('plugin' | 'files')[]): Part[] {
  const { user, plugin } = agent.install;
  const kinds = fileKindsFor(agent);
  const instead = ways.includes('files') ? plugin?.withoutProgram?.(kinds) : undefined;
  const packed = ways.includes('plugin') ? plugin?.files(kinds) : undefined;
  return [
    { folder: agent.folder(), files: [...(user?.(kinds) ?? []), ...(instead ?? [])], reach: 'user' },
    { folder: pluginFolder(home, agent), files: packed ?? [], reach: 'user' },
  ];
}

interface Step {
  folder: string;
  changes: Change[];
}

function planParts(parts: Part[], edit: (file: SettingsFile, text: string, part: Part) => string): Step[] {
  const drafts: Drafts = new Map();
  try {
    return parts.map((part) => ({
      folder: part.folder,
      changes: plan(part.folder, part.files, (file, text) => edit(file, text, part), drafts),
    }));
  } catch (error) {
    throw new Error(`${messageOf(error)} Nothing was changed.`);
  }
}

function editsIn(steps: Step[], { root, reach }: Target): Edit[] {
  const edits = new Map<string, Edit>();
  for (const { folder, changes } of steps) {
    for (const { path: given, holds, change } of changes) {
      const path = reach === 'repository' && folder === root ? given : resolve(folder, given);
      const earlier = edits.get(path);
      if (change === 'none') {
        if (!earlier && holds !== 'approval' && holds !== 'permission')
          edits.set(path, { path, holds, change });
      } else if (!earlier || earlier.change === 'none') {
        edits.set(path, { path, holds, change });
      } else {
        edits.set(path, {
          path,
          holds: `${earlier.holds}, ${holds}`,
          change: change === 'delete' ? change : earlier.change,
        });
      }
    }
  }
  return [...edits.values()];
}

// With our entries out, a file that was blank before `init` looks like one that `init` made. So it is noted.

/** Empty, or nothing but names, brackets and Cursor's `"version": 1`. So a note never holds a setting. */
const isBlank = (text: string): boolean => /^[\s{}[\],1]*$/.test(text.replace(/"[^"]*"\s*:/g, ''));

export function noteBlankFiles(home: string, root: string, installed: Change[]): void {
  const noted = readHomeFile(home, 'blank-files.json');
  const news = installed
    .filter(({ change, before }) => change !== 'none' && isBlank(before ?? ''))
    .map(({ path, before }) => [resolve(root, path), before] as const)
    .filter(([file, before]) => noted[file] !== before);
  if (news.length > 0) writeHomeFile(home, 'blank-files.json', { ...noted, ...Object.fromEntries(news) });
}

/** Puts such a file back as it was, where uninstalling would delete it. */
export function sparingBlankFiles(home: string, root: string, uninstalled: Change[]): Change[] {
  const noted = readHomeFile(home, 'blank-files.json');
  return uninstalled.map((edit) => {
    const text = noted[resolve(root, edit.path)];
    return edit.change === 'delete' && text !== undefined ? { ...edit, change: 'update', text } : edit;
  });
}

function forgetBlankFiles(home: string, root: string, uninstalled: Change[]): void {
  const noted = Object.entries(readHomeFile(home, 'blank-files.json'));
  const done = uninstalled.filter(({ change }) => change !== 'none').map(({ path }) => resolve(root, path));
  const left = noted.filter(([file]) => !done.includes(file));
  if (left.length < noted.length) writeHomeFile(home, 'blank-files.json', Object.fromEntries(left));
}
