// All that Lessonloop knows about one coding agent. To add one, write its module and export it from supported.ts.
//
// Hooks load every agent's module at each tool call. So a module imports only Node and its neighbours in this folder:
// the code that edits files is passed in, and a transcript reader is loaded when it is asked for.
import type { Json } from '../../domain/text/redact.js';
import type { Fields } from './json.js';
import type { Refusal } from './refusals.js';
import type { FileKinds, SettingsFile } from './settings-files.js';
import type { ToolResult } from './tool-result.js';
import type { Format } from './transcripts/format.js';

export interface Agent {
  /** As in `init --agent ID` and `hook ID`. */
  id: string;
  name: string;
  /** Its names on the PATH. The first is the one that installs plugins. */
  programs: string[];
  /** Where it keeps its user's settings. */
  folder(): string;
  /** Files and folders that show that a checkout is used with it. */
  signs: string[];
  install: Install;
  hooks: Hooks;
  transcripts?: Transcripts;
  /** What keeps its installed hooks from running, for `doctor`. */
  obstacles?(installed: Installed): Promise<Obstacle[]>;
}

export interface Install {
  /** What `init` writes, from the top of the checkout. */
  repository(files: FileKinds): SettingsFile[];
  /** What concerns that repository in the agent's own folder. `main` is the checkout that its worktrees were added to. */
  beside?(files: FileKinds, main: string): SettingsFile[];
  /** Whether only what `init --user` installs can reach a worktree. If so, `init` installs it for its repository alone. */
  worktreesNeedUser?: boolean;
  /** What `init --user` writes, from the agent's own folder. */
  user?(files: FileKinds): SettingsFile[];
  /** What `init --user` installs with the agent's own program. */
  plugin?: Plugin;
  /** Folders that the agent makes for our plugin and does not remove, from its own folder. */
  leftFolders?: string[];
  /** What the person has still to do, as the rest of "In NAME, …". */
  approval: Record<Reach, string>;
}

/** Whether an installation serves one repository or all of a person's. */
export type Reach = 'repository' | 'user';

export interface Plugin {
  /** From the top of a folder that is the plugin's alone. */
  files(files: FileKinds): SettingsFile[];
  /** The arguments of each run of the agent's program, in order. `remove` runs before `add` too, and may fail. */
  add(folder: string): string[][];
  remove(folder: string): string[][];
  /** What to write in the agent's own folder where its program is not on the PATH, as with an app or an extension. */
  withoutProgram?(files: FileKinds): SettingsFile[];
}

/** `lessonloop hook ID` reads one JSON payload, and prints one answer. */
export interface Hooks {
  origin(payload: Fields, env: NodeJS.ProcessEnv): Origin;
  /** Undefined for an event that says nothing to us. */
  read(payload: Fields): AgentEvent | undefined;
  /** The person's latest refusals of calls, for an agent that has no event for them. One may be given again. */
  refusals?(payload: Fields): Refusal[];
  /** What to print. It never allows, denies or prolongs anything: those are the person's to decide. */
  answer(payload: Fields, told: Told): Json;
  /** For an agent that also runs the hooks which were set up for another. */
  borrows?: {
    sent(payload: Fields): boolean;
    /** Whether its own hooks send us the event as well. */
    hasOwnHooks(root: string): boolean;
  };
}

export interface Origin {
  /** A subagent's events bear the id of its parent. */
  conversation: string | undefined;
  /** Where the conversation began. The agent's shell may since have wandered off to another repository. */
  folder: string | undefined;
}

/** `hears` says whether the answer to this event reaches the model. If not, what is due waits for one that does. */
export type AgentEvent =
  /** The model knows nothing yet, or was compacted. */
  | { type: 'blank'; hears: boolean }
  | { type: 'prompt'; hears: boolean; text: string }
  | { type: 'subagent'; hears: boolean; alias?: string }
  | { type: 'before-action'; hears: boolean; call: ToolCall }
  /** `said` gives what the agent wrote just before the call. It may read a file, so it is asked only when needed. */
  | { type: 'action'; hears: boolean; call: ToolCall; result: ToolResult; said?(): string | undefined }
  /** `results` are those that the calls' own events may have lacked, by call id. */
  | { type: 'turn-end' | 'end'; results?: Map<string, ToolResult> };

export interface ToolCall {
  id?: string;
  tool?: string;
  input?: Json;
  cwd?: string;
}

/** At least one of the two is not empty. */
export interface Told {
  /** For the model. */
  context: string;
  /** For the person. */
  notice: string;
}

export interface Transcripts {
  /** The folders that may hold those of the checkout at `root`. */
  folders(root: string): string[] | Promise<string[]>;
  /** The project of a transcript, if this line of it or its path tells. */
  projectOf(line: Fields, path: string): string | undefined;
  format(): Promise<Format>;
}

export interface Installed {
  /** The top of the checkout that `doctor` was run in. */
  root: string;
  /** The checkout that it was added to, if it is a worktree. Otherwise the same. */
  main: string;
  reaches: Reach[];
}

export interface Obstacle {
  message: string;
  mend: string;
}
