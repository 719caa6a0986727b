import type { Command } from './shell.js';

/** What a command is for, as far as its words tell. */
export interface Invocation extends Command {
  role: 'browse' | 'edit' | 'tidy' | 'run';
  /** The words that choose what runs, as typed: `python3 -m pytest`, `npm run build`, `bin/test`. */
  head: string;
  /** Equal however the same thing is launched: `pytest`, `npm build`, `bin/test`. */
  tool: string;
  /** Flags with their values. */
  flags: string[];
  /** What it runs on. */
  operands: string[];
  purpose?: Purpose;
  /** It runs code that the task itself wrote, inline or in a file. */
  scratch: boolean;
}

const oneOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);

const BROWSE =
  oneOf(`ls ll cat head tail less more nl grep egrep fgrep rg ag find fd tree wc sort uniq cut awk sed tr
  diff cmp file stat du df pwd which whereis type echo printf true false test \\[\\[? jq xargs ps printenv sleep date
  whoami uname lsof fi done for if while set`);
const BROWSING_ARGUMENTS =
  /^(?:status|diff|log|show|blame|grep|ls-files|list|freeze|ps|logs|help|--help|--version|version)$/;
const GIT_EDITS = oneOf('checkout restore apply stash reset add');
const TIDY = oneOf('rm rmdir kill pkill');
const INTERPRETER = oneOf('python[\\d.]* py node ruby perl php bash sh zsh tsx ts-node Rscript lua');
const HAS_SUBCOMMANDS =
  oneOf(`npm pnpm yarn bun deno npx bunx corepack cargo rustup go make just task mvnw? gradlew? sbt
  dotnet docker docker-compose podman git gh uv uvx poetry pipenv hatch pdm pip[\\d.]* conda bundle gem rake rails mix
  composer swift bazel kubectl helm terraform apt apt-get brew nvm systemctl service flutter dart stack cabal zig`);
/** Words after which the real subcommand is still to come. */
const LAUNCHING = oneOf('run exec compose mod tool dlx');

const PURPOSES = {
  install: /\b(?:install|ci|sync)\b/,
  test: /test|\b(?:jest|mocha|r?spec|phpunit|tox|nox|ava|karma|cypress|playwright|verify)\b/,
  lint: /lint|\b(?:ruff|flake8|clippy|vet|rubocop|biome|mypy|pyright|typecheck|check|fmt|format|black|prettier)\b/,
  generate: /\b(?:generate|codegen|gen|migrate|seed)\b/,
  build: /\b(?:build|compile|package|assemble|tsc)\b/,
};
export type Purpose = keyof typeof PURPOSES;
const isPurpose = (name: string): name is Purpose => name in PURPOSES;

function purposeOf(text: string): Purpose | undefined {
  return Object.keys(PURPOSES)
    .filter(isPurpose)
    .find((purpose) => PURPOSES[purpose].test(text));
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const plainPath = (path: string): string => path.replace(/^\.\//, '').replace(/\/$/, '');

/** `written` holds the files that the task itself wrote. */
export function readInvocation(command: Command, written: ReadonlySet<string>): Invocation {
  const { length, named, scratch } = readHead(command.words, written);
  const head = command.words.slice(0, length).join(' ');
  const tool = named
    .map(plainPath)
    .filter((word) => word !== 'run')
    .join(' ');
  const role = roleOf(command);
  const purpose = role === 'run' && !scratch ? purposeOf(named.map(baseName).join(' ')) : undefined;
  return { ...command, ...readArguments(command.words.slice(length)), role, head, tool, purpose, scratch };
}

interface Head {
  length: number;
  named: string[];
  scratch: boolean;
}

function readHead(words: string[], written: ReadonlySet<string>): Head {
  const [program = '', second = '', third = ''] = words;
  const name = baseName(program);
  const launching = (skipped: number): Head => {
    const inner = readHead(words.slice(skipped), written);
    return { ...inner, length: inner.length + skipped };
  };
  if (name === 'sudo' && second) return launching(1);
  if (INTERPRETER.test(name) && second === '-m' && third) return launching(2);
  if (INTERPRETER.test(name) && second === '--test')
    return { length: 2, named: [name, second], scratch: false };
  if (INTERPRETER.test(name)) {
    const own = second === '' || second.startsWith('-') || written.has(plainPath(second));
    return own ? { length: 1, named: [name], scratch: true } : launching(1);
  }

  let length = 1;
  const wantsMore = (): boolean =>
    length === 1 ? HAS_SUBCOMMANDS.test(name) : LAUNCHING.test(words[length - 1] ?? '');
  for (const word of words.slice(1)) {
    const verb = /^[a-z]+$/.test(word) && purposeOf(word) !== undefined && !/^tests$/.test(word);
    if (!/^[a-z][\w:-]*$/i.test(word) || !(wantsMore() || verb)) break;
    length += 1;
  }
  return { length, named: words.slice(0, length), scratch: written.has(plainPath(program)) };
}

function readArguments(words: string[]): Pick<Invocation, 'flags' | 'operands'> {
  const flags: string[] = [];
  const operands: string[] = [];
  for (const [i, word] of words.entries()) {
    const previous = words[i - 1] ?? '';
    const isValue = /^--?\w[\w-]*$/.test(previous) && /^[\w,:=-]+$/.test(word);
    if (/^[-+]/.test(word)) flags.push(word);
    else if (isValue) flags.push(`${flags.pop()} ${word}`);
    else operands.push(word);
  }
  return { flags, operands };
}

function roleOf({ words, writes }: Command): Invocation['role'] {
  const [program = '', second = ''] = words;
  const name = program.startsWith('/') ? baseName(program) : program;
  const inPlace = /^(?:sed|perl)$/.test(name) && words.some((word) => /^-\w*i/.test(word));
  if (inPlace || /^(?:tee|patch|apply_patch)$/.test(name) || (name === 'git' && GIT_EDITS.test(second)))
    return 'edit';
  if (BROWSE.test(name)) return writes.length > 0 ? 'edit' : 'browse';
  if (BROWSING_ARGUMENTS.test(second)) return 'browse';
  return TIDY.test(name) ? 'tidy' : 'run';
}
