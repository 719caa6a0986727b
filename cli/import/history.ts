import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Fields, fieldsOf, parsed, stringOf } from '../agents/json.js';
import { type Checkout, checkoutAt } from '../checkout/identity.js';
import { projectOfRollout } from './codex-rollout.js';
import { filesUnder } from './files.js';
import { readLines } from './lines.js';

export const claudeFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
export const codexFolder = (): string => process.env.CODEX_HOME || join(homedir(), '.codex');

/** The transcripts and rollouts on this machine that belong to a checkout's project. */
export async function historyOf({ root, project }: Checkout): Promise<string[]> {
  const projects = join(claudeFolder(), 'projects');
  const folders = (existsSync(projects) ? readdirSync(projects) : [])
    .filter((name) => name.startsWith(root.replace(/[^a-z\d]/gi, '-')))
    .map((name) => join(projects, name));
  const files: string[] = [];
  for (const folder of [...folders, join(codexFolder(), 'sessions')].filter(existsSync)) {
    for (const { path } of await filesUnder(folder)) {
      if (path.endsWith('.jsonl') && (await projectOfFile(path)) === project) files.push(path);
    }
  }
  return files;
}

async function projectOfFile(path: string): Promise<string | undefined> {
  for await (const { text } of readLines(path)) {
    const line: Fields = fieldsOf(parsed(text));
    if (line.type === 'session_meta') return projectOfRollout(fieldsOf(line.payload));
    const cwd = stringOf(line.cwd);
    if (cwd) return checkoutAt(cwd).project;
  }
  return undefined;
}
