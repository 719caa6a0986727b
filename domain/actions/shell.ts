import { forEachChild, parse, type Command as SimpleCommand, type SyntaxNode } from 'unbash';
import { storable } from '../text/clip.js';

/** One simple command of a command line. */
export interface Command {
  /** `NAME=value` words before the program, as typed. */
  env: string[];
  /** The program and its arguments, unquoted. */
  words: string[];
  /** Files that its output is sent to. */
  writes: { path: string; appends: boolean }[];
  /** What a here-document gives it. */
  stdin?: string;
  /** Where earlier `cd`s on the same line took it. */
  directory?: string;
  /** It reads the output of the command before it. */
  piped: boolean;
  /** The line exits with 0 even if this fails: it stands before a pipe, `;`, `||` or `&`. */
  hidden: boolean;
}

/** Words that run the rest of the command unchanged. */
const WRAPPER = /^(?:time|env|nohup|exec|command|nice|timeout|\d+[sm]?)$/;
const SHELL = /(?:^|\/)(?:ba|z|da)?sh$/;

/** Reads a command line, to compare it with others. It is never run. */
export function parseShell(line: string): Command[] {
  const commands: Command[] = [];
  const stopsAtError = /\bset -\w*e/.test(line);
  const pipesFail = line.includes('pipefail');
  let directory: string | undefined;

  function visit(node: SyntaxNode, hidden: boolean, piped = false): void {
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
        for (const [i, statement] of node.commands.entries()) {
          const followed = i < node.commands.length - 1 && !stopsAtError;
          visit(statement.command, hidden || followed || statement.background === true);
        }
        return;
      case 'AndOr':
        for (const [i, part] of node.commands.entries())
          visit(part, hidden || node.operators.includes('||', i));
        return;
      case 'Pipeline':
        for (const [i, part] of node.commands.entries())
          visit(part, hidden || (i < node.commands.length - 1 && !pipesFail), i > 0);
        return;
      case 'Command':
        take({ ...readCommand(node), directory, piped, hidden });
        return;
      case 'Subshell':
      case 'BraceGroup':
        visit(node.body, hidden);
        return;
      case 'Redirected':
        visit(node.command, hidden, piped);
        return;
      case 'If':
      case 'Elif':
      case 'For':
      case 'While':
        forEachChild(node, (child) => visit(child, true));
    }
  }

  function take(command: Command): void {
    const [program = '', first = '', second] = command.words;
    if (program === 'cd') directory = directory && !/^[/~$]/.test(first) ? `${directory}/${first}` : first;
    else if (SHELL.test(program) && /^-\w*c$/.test(first) && second) visit(parse(second), command.hidden);
    else if (program) commands.push(command);
  }

  visit(parse(line), false);
  return commands;
}

function readCommand({ name, prefix, args, redirects }: SimpleCommand): Omit<Command, 'piped' | 'hidden'> {
  const env = prefix.flatMap((part) => (part.type === 'Assignment' ? [part.text] : []));
  const words: string[] = [];
  for (const word of name ? [name, ...args] : []) {
    // An escape such as $'\ud83d' spells text that no database takes.
    const value = word.type === 'Word' ? storable(word.value) : word.text;
    if (words.length === 0 && /^\w+=/.test(value)) env.push(word.text);
    else if (words.length > 0 || !WRAPPER.test(value)) words.push(value);
  }
  const writes = redirects.flatMap((redirect) => {
    const path = redirect.type === 'Redirect' && /^&?>>?$/.test(redirect.operator) && redirect.target?.value;
    return path && !path.startsWith('/dev/')
      ? [{ path: storable(path), appends: redirect.operator.endsWith('>>') }]
      : [];
  });
  return { env, words, writes, stdin: redirects.find((redirect) => redirect.type === 'HereDoc')?.body.text };
}

/** A word as a person would type it. */
export function quoteWord(word: string): string {
  return /[\s|;&<>()]/.test(word) ? word.replace(/^([\w-]+=)?(.*)$/s, '$1"$2"') : word;
}
