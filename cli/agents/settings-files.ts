import type { Launcher, McpServer } from '../launcher.js';

/** One of an agent's files. Each function takes its text, which is empty where there is no file, and gives the new. */
export interface SettingsFile {
  /** From the top of the checkout, or of the folder that it is installed in, unless it is absolute. */
  path: string;
  holds: 'hooks' | 'MCP server' | 'learn-loop command' | 'plugin' | 'permission' | 'approval';
  install(text: string, launcher: Launcher): string;
  uninstall(text: string): string;
}

/** Each event that we hear, with its matcher. */
export type Events = Record<string, string | null>;

export interface HooksForm {
  /** The file lists handlers, under `"version": 1`. Most agents list groups of them. */
  flat?: boolean;
  /** For an agent that does not count in seconds. */
  timeoutUnit?: 'milliseconds';
  /** A handler can name its shell, as it must where its command is for PowerShell only. */
  namesShell?: boolean;
}

export type LearnLoopForm = 'command' | 'skill' | 'toml' | 'page';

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
