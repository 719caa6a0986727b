// What Gemini CLI's hooks and its transcripts share. It keeps a transcript at PROJECT/chats/session-….jsonl,
// and a subagent's at PROJECT/chats/PARENT_ID/….jsonl. A message is written again, whole, whenever it changes.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { CLIPS } from '../../domain/limits.js';
import { clipMiddle } from '../../domain/text/clip.js';
import { parsed } from '../../domain/text/parsed.js';
import type { Json } from '../../domain/text/redact.js';
import { projectOfPast } from '../checkout/past.js';
import { type Fields, fieldsOf, listOf, stringOf, textOf } from './json.js';
import type { ToolResult } from './tool-result.js';
import { tailOf } from './transcript-tail.js';

/** Enough for one reply of the model, with the results of its calls. */
const LATEST_BYTES = 512 * 1024;

const WRAPPING =
  /^<untrusted_context>\n|(?:\n<\/untrusted_context>)?(?:\s*<hook_context>[^<]*<\/hook_context>)*$/g;
/** What follows a command's output. An exit code of 0 is left out. */
const ENDING =
  /(?:\nExit Code: (-?\d+))?(\nSignal: \w+)?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: \d+)?$/;

/** How a call went, from the text that the model got. */
export function resultOf(tool: string, reply: string, error: string | undefined): ToolResult {
  const clipped = (text: string): string => clipMiddle(text, CLIPS.outputRead);
  if (error !== undefined) return { ok: false, output: clipped(error) };
  if (tool !== 'run_shell_command') return { ok: true };
  const text = clipped(reply).replace(WRAPPING, '');
  // A command that was cancelled, or goes on in the background, has only a sentence that says so.
  if (!text.startsWith('Output: ')) return { ok: null, output: text };
  const [, code, signal] = ENDING.exec(text) ?? [];
  const output = text.replace(ENDING, '').replace(/^Output: (?:\(empty\)$)?/, '');
  return signal ? { ok: false, output } : { ok: !code, exitCode: Number(code ?? 0), output };
}

export const folderOfCall = (cwd: string | undefined, input: Json | undefined): string | undefined =>
  cwd && (fieldsOf(input).command ? resolve(cwd, textOf(fieldsOf(input).dir_path)) : cwd);

const repliesIn = (lines: string): Fields[] =>
  lines
    .split('\n')
    .filter((line) => line.includes('"type":"gemini"'))
    .map((line) => fieldsOf(parsed(line)));

/** The words of the model's latest reply, if its first call is this one. */
export function saidBefore(chat: string, input: Json | undefined): string | undefined {
  const { content, toolCalls } = repliesIn(tailOf(chat, LATEST_BYTES)).at(-1) ?? {};
  return isDeepStrictEqual(fieldsOf(listOf(toolCalls)[0]).args, input) ? textOf(content) : undefined;
}

/** Whether messages were taken out of the conversation just before the model's latest reply. */
export function wasJustCompacted(chat: string): boolean {
  const tail = tailOf(chat, LATEST_BYTES);
  const removal = tail.lastIndexOf('"removeIds":[');
  return removal >= 0 && new Set(repliesIn(tail.slice(removal)).map(({ id }) => id)).size === 1;
}

/** The id of the conversation that started this subagent, where the transcript still lies in its place. */
export const parentOfChat = (path: string): string | undefined =>
  basename(dirname(dirname(path))) === 'chats' ? basename(dirname(path)) : undefined;

/** The folder in which the conversation ran, where the transcript still lies in its place. */
export function folderOfChat(path: string): string | undefined {
  const note = join(dirname(path), parentOfChat(path) ? '../..' : '..', '.project_root');
  return existsSync(note) ? stringOf(readFileSync(note, 'utf8').trim()) : undefined;
}

export function projectOfChat(path: string): string | undefined {
  const folder = folderOfChat(path);
  return folder && projectOfPast({ cwd: folder });
}
