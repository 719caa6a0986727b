import { leaves, parseJson } from '../text/json.js';
import { redact } from '../text/redact.js';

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
