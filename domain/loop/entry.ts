import { unique } from '../tally.js';
import type { NewAttempt } from '../tasks/journal.js';
import { clip, oneLine } from '../text/clip.js';
import { leaves, parseJson } from '../text/json.js';
import { redact } from '../text/redact.js';

export interface CheckRun {
  /** Null where it ran out of time. */
  exitCode: number | null;
  output: string;
}

const TELLING =
  /\b(?:not ok|fail(?:ed|ure|s)?|\w*error|\w*exception|assert|expected|actual|received|panic\w*)\b|!==|[✖✗×]/i;
/** Stack frames, commands that a runner echoes, and fields with nothing to say. */
const UNTELLING = /^(?:at |[>$] |(?:code|name): '|\w+: [|>]-?$)/;
const DURATION = /\s*(?:\(|\bin )?\b\d+(?:\.\d+)? ?m?s\b\)?/g;
const TELLING_LINES = 5;
const LINE_CHARACTERS = 160;
const NAMED_FILES = 5;

/** A run of the check in one line, which is the same for the same failure. */
export function resultOf({ exitCode, output }: CheckRun): string {
  if (exitCode === 0) return 'the check passed';
  if (exitCode === null) return 'the check ran out of time';
  const lines = output.split('\n').map(oneLine);
  const candidates = lines.filter((line) => line && !UNTELLING.test(line));
  const telling = unique(candidates.filter((line) => TELLING.test(line)));
  const shown = (telling.length > 0 ? telling.slice(0, TELLING_LINES) : candidates.slice(-2)).map((line) =>
    clip(redact(line), LINE_CHARACTERS).replace(DURATION, ''),
  );
  return `the check exited ${exitCode}${shown.length > 0 ? `: ${shown.join(' · ')}` : ''}`;
}

/** What the agent says that it tried, else what can be seen of it. */
export function triedIn({ tried, lastLine }: Reply, files: string[]): string {
  if (tried) return tried;
  const more = files.length > NAMED_FILES ? ` and ${files.length - NAMED_FILES} more` : '';
  const said = lastLine ? ` (“${clip(redact(lastLine), LINE_CHARACTERS)}”)` : '';
  return `changed ${files.slice(0, NAMED_FILES).join(', ') || 'no file'}${more}${said}`;
}

/** A change that has been made, and whose check is still to be journalled. */
export interface Change extends Pick<Reply, 'ifPasses' | 'ifFails'> {
  tried: string;
  resultBefore: string;
}

/** The agent speaks before the check runs, so the check decides which of its two lessons holds. */
export function entryFor({ tried, ifPasses, ifFails, resultBefore }: Change, check: CheckRun): NewAttempt {
  const result = resultOf(check);
  if (check.exitCode === 0) return { tried, result, lesson: ifPasses ?? 'This worked.', passed: true };
  const evidence = result === resultBefore ? 'The same error: try something else.' : 'A different error now.';
  return { tried, result, lesson: ifFails ?? evidence, passed: false };
}

/** What an agent said of its change. It may have said none of it. */
export interface Reply {
  tried?: string;
  ifPasses?: string;
  ifFails?: string;
  /** Present if it has no new idea. */
  stuck?: string;
  lastLine?: string;
}

const LABELLED =
  /^[\s>*_#-]*(tried|if it passes|if it fails|lesson|no new ideas?)[*_]*\s*(?:[:：][*_]*\s*(.*)|\.?[*_]*)$/i;

/** Reads the closing lines from plain text, Markdown or JSON events. The last of each counts. */
export function readReply(output: string, prompt: string): Reply {
  // Some agents echo their prompt, whose journal has such lines too.
  const lines = textOf(output).replaceAll('\r\n', '\n').replaceAll(prompt.trim(), '').split('\n');
  const reply: Reply = { lastLine: lines.findLast((line) => line.trim())?.trim() };
  for (const line of lines) {
    const [, label = '', rest = ''] = LABELLED.exec(line.trim()) ?? [];
    const [name, text] = [label.toLowerCase(), redact(rest.trim())];
    if (name.startsWith('no new')) reply.stuck = text || 'it gave no reason';
    if (!text) continue;
    if (name === 'tried') Object.assign(reply, { tried: text, stuck: undefined });
    if (name === 'if it passes' || name === 'lesson') reply.ifPasses = text;
    if (name === 'if it fails' || name === 'lesson') reply.ifFails = text;
  }
  return reply;
}

const SPOKEN_FIELD = /(?:^|\.)(?:result|response|text|message|content)$/;

function textOf(output: string): string {
  const spoken = (text: string): string | undefined => {
    const json = parseJson(text);
    const fields = json && leaves(json).filter(([path]) => SPOKEN_FIELD.test(path));
    return fields ? fields.map(([, value]) => value).join('\n') : undefined;
  };
  const lines = (): string[] => output.split('\n').map((line) => spoken(line) ?? line);
  return spoken(output) ?? lines().join('\n');
}
