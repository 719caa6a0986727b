// Hooks load this on every tool call, so it uses no library.

import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Health } from '../domain/operations/health.js';
import { jsonAt, replaceFile } from './files.js';
import { isRunning } from './is-running.js';

export interface ServerFile {
  url: string;
  temporalAddress: string;
  temporalUiUrl: string | null;
  agentToken: string;
  /** Of the server that this folder started. 0.1.0 gave none. */
  version?: string;
  /** Present after `login`: the server is a team's, and not this folder's own. */
  joined?: { madeTokenId?: string };
  /** Present from when the server falls asleep until it can answer a hook in time. */
  asleep?: Sleep;
}

export interface Sleep {
  /** The process that keeps watch. */
  supervisor: number;
  since: string;
  /** When its next work falls due. */
  until: string | null;
  /** As the agent token sees it, so that `status` need not wake the server. */
  health?: Health;
}

export interface Pauses {
  everywhere: boolean;
  projects: string[];
}

/** Whom an agent's installation for the user serves: every folder, or these main checkouts and their worktrees. */
export interface UserInstall {
  everywhere: boolean;
  repositories: string[];
}

export interface Heard {
  at: string;
  project: string;
  /** How many commands in a row have come with no result that could be read. */
  unread: number;
}

export interface KnownCheckout {
  project: string;
  /** By which it is known again after a move. */
  folderMark: string;
  historyMark?: string;
  /** The ids that it had before, each with the time at which the change was seen. */
  former: Record<string, string>;
  /** The last conversation that was told of them. */
  toldIn?: string;
}

interface HomeFiles {
  'server.json': ServerFile;
  'admin.json': { token: string };
  'checkouts.json': Record<string, KnownCheckout | undefined>;
  'model.json': { model: string };
  'paused.json': Pauses;
  'conversations.json': Record<string, { id: string; at: string; ended: boolean } | undefined>;
  'blank-files.json': Record<string, string | undefined>;
  'installs.json': Record<string, UserInstall | undefined>;
  'heard.json': Record<string, Heard | undefined>;
  'hook-error.json': { at: string; message: string };
}

export function homeFolder(env: NodeJS.ProcessEnv = process.env): string {
  // A service file or a JSON config has no shell to expand the tilde.
  return resolve((env.LESSONLOOP_HOME || '~/.lessonloop').replace(/^~(?=$|[\\/])/, homedir()));
}

/** Empty where the file is missing or broken: the next start writes it again. */
export function readHomeFile<Name extends keyof HomeFiles>(
  home: string,
  name: Name,
): Partial<HomeFiles[Name]> {
  return { ...(jsonAt(join(home, name)) as Partial<HomeFiles[Name]>) };
}

/** For its owner's eyes only, and never seen half-written. */
export function writeHomeFile<Name extends keyof HomeFiles>(
  home: string,
  name: Name,
  content: HomeFiles[Name],
): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  replaceFile(join(home, name), `${JSON.stringify(content, null, 2)}\n`, 0o600);
}

/** The file still says that it sleeps once it has been stopped or killed, when another server may have its address. */
export const sleepOf = ({ asleep }: Partial<ServerFile>): Sleep | undefined =>
  asleep && isRunning(asleep.supervisor) ? asleep : undefined;

/** The home folder's tokens go to its own server and no other. */
export function sameServer(a: string, b: string): boolean {
  const origin = (url: string): string => new URL(url).origin.replace('//localhost', '//127.0.0.1');
  return origin(a) === origin(b);
}
