import { clip } from '../text/clip.js';
import { type Command, quoteWord } from './shell.js';

/** What a command is for, as far as its words tell. */
export interface Invocation extends Command {
  /** To look at things, to change files' text, to make, move or delete files, or anything else. */
  role: 'browse' | 'edit' | 'files' | 'run';
  /** The words that choose what runs, as typed: `python3 -m pytest`, `npm run build`, `bin/test`. */
  head: string;
  /** Equal however the same thing is launched: `pytest`, `npm build`, `bin/test`. */
  tool: string;
  /** The words after the head. */
  args: string[];
  /** Those of them that are no flag, nor likely a flag's value. */
  operands: string[];
  purpose?: Purpose;
  /** It runs code that the task itself wrote, inline or in a file. */
  scratch: boolean;
}

const oneOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);

const BROWSE =
  oneOf(`ls ll cat head tail less more nl grep egrep fgrep rg ag find fd tree wc sort uniq cut awk sed tr
  diff cmp file stat du df pwd which whereis type echo printf true false test \\[ jq xargs ps printenv date
  whoami uname lsof set od xxd hexdump basename dirname readlink realpath column read exit`);
const BROWSING_SUBCOMMAND = oneOf(
  'status diff log logs show view blame grep ls-files list freeze ps help --help --version version checks',
);
const GIT_EDITS = oneOf('checkout restore apply stash reset revert');
const FILES = oneOf('mkdir touch cp mv ln chmod chown rm rmdir');
const INTERPRETER = oneOf('python[\\d.]* py node ruby perl php bash sh zsh tsx ts-node Rscript lua');
/** Words after which the real subcommand is still to come. */
const LAUNCHING = oneOf('run exec compose mod tool dlx x pr issue npx bunx uvx');
/** Observations are filed under it, and an index refuses a long key. */
const LONGEST_TOOL = 120;
const SUBCOMMAND = /^:?[a-z][a-zA-Z\d:-]*$/;
/** A subcommand that says what a command is for stands within this many words. */
const HEAD_WORDS = 5;

const PURPOSES = {
  test: /(?<!la)tests?(?![a-z])|Test|\b(?:jest|mocha|r?spec|phpunit|tox|nox|ava|karma|cypress|playwright|verify|bats)\b/,
  install: /\b(?:install|ci|sync)\b/,
  format: /\b(?:\w*fmt|format|black|prettier|spotless\w*)\b/,
  lint: /lint|check|\b(?:ruff|flake8|clippy|vet|rubocop|biome|mypy|pyright)\b/,
  generate: /\b(?:generate|codegen|gen|migrate|seed)\b/,
  build: /\b(?:build|compile|package|assemble|tsc|javac|rustc|gcc)\b/,
};
export type Purpose = keyof typeof PURPOSES;
const isPurpose = (name: string): name is Purpose => name in PURPOSES;

const purposeOf = (text: string): Purpose | undefined =>
  Object.keys(PURPOSES)
    .filter(isPurpose)
    .find((purpose) => PURPOSES[purpose].test(text));

export const isCheck = ({ purpose }: Invocation): boolean =>
  purpose === 'test' || purpose === 'lint' || purpose === 'build' || purpose === 'format';

/** A linter or formatter that rewrites the code, where a check would complain of it. */
export function isFixer({ purpose, head, args }: Invocation): boolean {
  if (purpose !== 'lint' && purpose !== 'format') return false;
  const asked = [head, ...args].join(' ');
  return (
    /fix|apply|write| -[wi]\b/i.test(asked) || (purpose === 'format' && !/check|diff| -[ld]\b/i.test(asked))
  );
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const plainPath = (path: string): string => path.replace(/^\.\//, '').replace(/\/$/, '');

/** The command as a person would type it, without its redirections. */
export const spell = ({ env, words }: Command): string => [...env, ...words.map(quoteWord)].join(' ');

export const isText = (word: string): boolean => /\s/.test(word.trim());

/** The script, query or message that a command carries. */
export const textsOf = ({ args, stdin }: Invocation): string =>
  [...args.filter(isText), stdin ?? ''].join('\n').trim();

/** `created` holds the files that the task itself made. */
export function readInvocation(command: Command, created: ReadonlySet<string> = new Set()): Invocation {
  const { words } = command;
  const { launcher, scratch } = readLauncher(words, created);
  const named = scratch ? [launcher] : nameIn(words, launcher);
  const inHead = (i: number): boolean => i < launcher || named.includes(i);
  const name = named.map((i) => plainPath(words[i] ?? '')).filter((word) => word !== 'run');
  const args = words.filter((_, i) => !inHead(i));
  const role = roleOf(command, name);
  const judged = role === 'run' && !scratch && name[0] !== 'git';
  return {
    ...command,
    role,
    head: words.filter((_, i) => inHead(i)).join(' '),
    tool: clip(name.join(' '), LONGEST_TOOL).replace(/^python[\d.]*$/, 'python'),
    args,
    operands: args.filter((word, i) => !/^[-+]/.test(word) && !isValueOf(args[i - 1], word)),
    purpose: judged ? purposeOf(name.map(baseName).join(' ')) : undefined,
    scratch,
  };
}

/** No one can tell a flag that takes a value from one that does not. A path after a flag is more often an operand. */
export const isValueOf = (previous: string | undefined, word: string): boolean =>
  /^--?\w[\w-]*$/.test(previous ?? '') && !/^-|^\S*[./]\S*$/.test(word);

/** How many words only start the real program, such as `sudo` or `python -m`. */
function readLauncher(words: string[], created: ReadonlySet<string>): { launcher: number; scratch: boolean } {
  const at = words[0] === 'sudo' && words.length > 1 ? 1 : 0;
  const [program = '', second = '', third] = words.slice(at);
  if (!INTERPRETER.test(baseName(program))) return { launcher: at, scratch: created.has(plainPath(program)) };
  if (second === '-m' && third) return { launcher: at + 2, scratch: false };
  if (second === '--test') return { launcher: at, scratch: false };
  const own = second === '' || second.startsWith('-') || created.has(plainPath(second));
  return { launcher: own ? at : at + 1, scratch: own };
}

/** The places of the program at `start` and of its subcommands. */
function nameIn(words: string[], start: number): number[] {
  const program = baseName(words[start] ?? '');
  const named = [start];
  if (BROWSE.test(words[start] ?? '') || FILES.test(program)) return named;
  if (words[start + 1] === '--test') return [start, start + 1];
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const candidates = words
    .slice(start + 1, Math.min(end, start + 1 + HEAD_WORDS))
    .flatMap((word, i) => (SUBCOMMAND.test(word) ? [{ word, at: start + 1 + i }] : []));
  const isFree = ({ word, at }: { word: string; at: number }): boolean => !isValueOf(words[at - 1], word);
  const free = candidates.filter(isFree);
  if (purposeOf(program))
    return free[0] && /^(?:run|check|format)$/.test(free[0].word) ? [start, free[0].at] : named;

  const telling = program === 'git' ? undefined : candidates.find(({ word }) => purposeOf(word));
  const before = free.filter(({ at }) => at < (telling?.at ?? 0));
  if (telling && (isFree(telling) || before.length === 0))
    return [start, ...before.map(({ at }) => at), telling.at];
  for (const { word, at } of free) {
    named.push(at);
    if (!LAUNCHING.test(word) && !(LAUNCHING.test(program) && named.length === 2)) break;
  }
  return named;
}

function roleOf({ words, writes }: Command, [path = '', ...subcommands]: string[]): Invocation['role'] {
  const program = path.startsWith('/') ? baseName(path) : path;
  const inPlace = /^(?:sed|perl)$/.test(program) && words.some((word) => /^-\w*i/.test(word));
  const reverts = program === 'git' && GIT_EDITS.test(subcommands[0] ?? '');
  if (inPlace || reverts || /^(?:patch|apply_patch)$/.test(program)) return 'edit';
  if (program === 'tee') return 'browse';
  if (BROWSE.test(program))
    return writes.length > 0 && /^(?:cat|echo|printf)$/.test(program) ? 'edit' : 'browse';
  if (words.includes('--help') && !words.includes('--')) return 'browse';
  if ([...subcommands, words[1] ?? ''].some((word) => BROWSING_SUBCOMMAND.test(word))) return 'browse';
  return FILES.test(program) ? 'files' : 'run';
}
