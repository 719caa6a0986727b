import { parse } from 'shell-quote';

/** One simple command of a command line. */
export interface Command {
  /** `NAME=value` words before the program. */
  env: string[];
  /** The program and its arguments. */
  words: string[];
  /** Files that its output is sent to. */
  writes: string[];
  /** Where an earlier `cd` on the same line took it. */
  directory?: string;
}

const HEREDOC = /<<-?\s*(['"]?)(\w+)\1([^\n]*)\n[\s\S]*?(?:\n\s*\2(?=\n|$)|$)/g;
/** Up to a line end outside quotes. A quote that a clip left open takes the rest. */
const LOGICAL_LINE = /(?:'[^']*(?:'|$)|"(?:[^"\\]|\\[\s\S])*(?:"|$)|\\[\s\S]|[^\n])+/g;
const WRAPPER = /^(?:time|env|nohup|exec|command|then|do|else|timeout|\d+[sm]?|[{}!])$/;

/** Reads a command line well enough to compare it with another. It is never run. */
export function parseShell(input: string): Command[] {
  const lines =
    input
      .replace(HEREDOC, '$3')
      .replace(/\\\r?\n/g, ' ')
      .match(LOGICAL_LINE) ?? [];
  const commands: Command[] = [];
  let directory: string | undefined;
  for (const command of lines.flatMap(parseLine)) {
    if (command.words[0] === 'cd') directory = command.words[1];
    else if (command.words.length > 0) commands.push({ ...command, directory });
  }
  return commands;
}

function parseLine(line: string): Command[] {
  let current: Command = { env: [], words: [], writes: [] };
  const commands = [current];
  let redirect: string | undefined;
  for (const token of tokenise(line.replace(/\d?>&\d|[\d&]?>\s*\/dev\/null/g, ''))) {
    const word = typeof token === 'string' ? token : 'pattern' in token ? token.pattern : undefined;
    if (word !== undefined) {
      if (redirect?.startsWith('>')) current.writes.push(word);
      else if (!redirect) addWord(current, word);
      redirect = undefined;
    } else if (typeof token === 'object' && 'op' in token && /^[<>]/.test(token.op)) {
      redirect = token.op;
    } else {
      current = { env: [], words: [], writes: [] };
      commands.push(current);
    }
  }
  return commands;
}

function addWord(command: Command, word: string): void {
  const leading = command.words.length === 0;
  if (leading && /^\w+=/.test(word)) command.env.push(word);
  else if (!leading || !WRAPPER.test(word)) command.words.push(word);
}

function tokenise(line: string): ReturnType<typeof parse> {
  try {
    return parse(line, (name) => `$${name}`);
  } catch {
    return line.split(/\s+/);
  }
}

/** A word as a person would type it. */
export function quoteWord(word: string): string {
  return /\s/.test(word) ? word.replace(/^(\w+=)?(.*)$/s, '$1"$2"') : word;
}
