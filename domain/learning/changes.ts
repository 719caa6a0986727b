// What differs between a call that failed and the one that worked.
import type { Diagnostic } from '../actions/diagnostics.js';
import { editsIn, type Hunk, hunksBetween, linesOf } from '../actions/edits.js';
import { COSMETIC_FLAG, DISABLING_FLAG, SELECTING_FLAG } from '../actions/formats.js';
import { type Invocation, isCheck, isFixer, isText, spell, textsOf } from '../actions/invocation.js';
import { joined, withinProject } from '../actions/paths.js';
import { quoteWord } from '../actions/shell.js';
import { maskValues } from '../actions/signature.js';
import { isEditTool, isFileTool, isShellTool, isThinkingTool } from '../actions/tools.js';
import type { TracedAction } from '../actions/trace.js';
import { tally, unique } from '../tally.js';
import { leaves, parseJson } from '../text/json.js';
import type { Change } from './episode.js';
import { type Call, neverStarted } from './rerun.js';

/** A longer command or value belongs to its task. */
const LONGEST_VALUE = 140;

const change = (kind: Change['kind'], value: string, key = value): Change => ({ kind, key, value });

/** How the call itself was changed. A change to the code or query that it carries is an edit. */
export function changesToCall(
  failed: Call,
  cure: Call,
  diagnostic: Diagnostic,
): { changes: Change[]; hunks: Hunk[] } {
  if (cure.command && isFixer(cure.command) && failed.command && !isFixer(failed.command))
    return { changes: [stepOf(cure.command, cure.action)], hunks: [] };
  const [before, after] = [failed, cure].map(({ action, command }) =>
    command ? textsOf(command) : textArguments(action),
  );
  const sameProgram = failed.command?.tool === cure.command?.tool;
  const hunks =
    sameProgram && !isEditTool(cure.action.tool)
      ? hunksBetween('', linesOf(before ?? ''), linesOf(after ?? ''))
      : [];
  const changes = cure.command
    ? changesToCommand(failed, cure, cure.command, diagnostic)
    : changesToTool(failed.action, cure.action);
  const local = changes
    .filter((one) => isRelevantChange(one, diagnostic, failed))
    .map((one) => ({ ...one, value: withinProject(one.value, cure.action.cwd) }));
  return { changes: local.filter(({ value }) => value.length <= LONGEST_VALUE), hunks };
}

/** Where the command was never started, only the word that was not found and what took its place matter. */
function isRelevantChange({ kind, value }: Change, diagnostic: Diagnostic, failed: Call): boolean {
  if (isFileTool(failed.action.tool)) return kind === 'tool' || kind === 'command' || kind === 'indentation';
  // A linter that is asked for less has not been satisfied.
  const rule = diagnostic.family.replace(/^rule:/, '');
  if (diagnostic.cause === 'rule')
    return kind === 'flag' && !DISABLING_FLAG.test(value.split(' ')[0] ?? '') && !value.includes(rule);
  if (!neverStarted(diagnostic, failed.command)) return true;
  if (kind === 'without') return value.replace(/^-+/, '') === diagnostic.subject?.replace(/^-+/, '');
  return kind !== 'operand' && (kind !== 'flag' || diagnostic.cause === 'missing-option');
}

function stepOf(step: Invocation, { cwd }: TracedAction): Change {
  // The files that a formatter is given are the task's own.
  const words = isFixer(step)
    ? step.words.map((word) => (step.args.includes(word) && /\w\.\w+$/.test(word) ? '…' : word))
    : step.words;
  return change('first', withinProject(spell({ ...step, words }), cwd).replace(/…(?: …)+/g, '…'), step.tool);
}

const textArguments = ({ input }: TracedAction): string =>
  leaves(parseJson(input) ?? input)
    .flatMap(([, value]) => (isText(value) ? [value] : []))
    .join('\n');

function changesToCommand(from: Call, to: Call, next: Invocation, { cause, subject }: Diagnostic): Change[] {
  const failed = from.command;
  if (!failed) return [change('tool', to.action.tool), change('command', next.head, next.tool)];
  const sameTool = failed.tool === next.tool;
  // A shell keeps its folder between commands, so a `cd` that fails may lead to where the task is already.
  if (
    cause === 'missing-path' &&
    subject === failed.directory &&
    !next.directory &&
    spell(next) === spell(failed)
  )
    return [change('folder', '.')];
  const folder = folderChange(from, to);
  const known = new Set(failed.words);
  const [had = [], has = []] = [flagsOf(failed, known), flagsOf(next, known)].map((flags) =>
    flags.filter(
      ({ name }) => cause === 'missing-option' || !(COSMETIC_FLAG.test(name) || SELECTING_FLAG.test(name)),
    ),
  );
  const added = has.filter(
    (flag) => !had.some((other) => other.name === flag.name && (flag.value ?? other.value) === other.value),
  );
  const dropped = had.filter(({ name }) => sameTool && !has.some((flag) => flag.name === name));
  const isNew = (word: string): boolean =>
    !known.has(word) && !isText(word) && !added.some(({ value }) => value === word);
  const operands = sameTool && !next.scratch ? next.operands.filter(isNew) : [];
  return [
    ...(folder ? [change('folder', folder)] : []),
    ...next.env.filter((setting) => !failed.env.includes(setting)).map(variable),
    ...(failed.head !== next.head && !next.scratch
      ? [change('command', launcherOf(next, failed), next.tool)]
      : []),
    ...added.map(({ name, value, typed }) => change('flag', typed, [name, value].join(' ').trim())),
    ...dropped.map(({ name }) => change('without', name)),
    ...operands.map((word) => change('operand', quoteWord(word), maskValues(word, []).replace(/^\.\//, ''))),
  ];
}

/** The head of the command, or all its words up to the program that failed if it only launches that: `mise exec -- tsc`. */
function launcherOf(next: Invocation, { words: [program = ''] }: Invocation): string {
  return next.args.includes(program)
    ? next.words.slice(0, next.words.indexOf(program) + 1).join(' ')
    : next.head;
}

const variable = (setting: string): Change => change('variable', setting, setting.replace(/=.*/s, ''));

interface Flag {
  name: string;
  value?: string;
  typed: string;
}

/** A word after a flag is taken for its value, unless the call that failed was run on it. */
function flagsOf({ args }: Invocation, known: ReadonlySet<string>): Flag[] {
  return args.flatMap((word, i) => {
    if (!/^[-+]/.test(word)) return [];
    const [name = '', attached] = word.split(/=(.*)/s);
    const next = args[i + 1] ?? '-';
    const apart =
      attached === undefined && /^--?\w/.test(word) && !/^-/.test(next) && !isText(next) && !known.has(next);
    return [
      apart
        ? { name, value: next, typed: `${word} ${next}` }
        : { name, value: attached, typed: quoteWord(word) },
    ];
  });
}

/** Where the cure ran, if that differs: a folder below the failed call's, or `..` for one above it. */
function folderChange(failed: Call, cure: Call): string | undefined {
  const [from = '', to = ''] = [failed, cure].map(({ action, command }) =>
    joined(action.cwd ?? '/.', command?.directory ?? '.'),
  );
  if (to.startsWith(`${from}/`)) return to.slice(from.length + 1);
  if (from.startsWith(`${to}/`)) return '..';
  return from === to ? undefined : withinProject(to, cure.action.cwd);
}

function changesToTool(failed: TracedAction, cure: TracedAction): Change[] {
  if (cure.tool !== failed.tool) return [change('tool', cure.tool)];
  if (!isEditTool(cure.tool)) return changedArguments(failed, cure);
  const [was = [], is = []] = [failed, cure].map(({ input }) =>
    editsIn(parseJson(input) ?? input)[0]
      ?.before?.split('\n')
      .slice(1),
  );
  const moved = is.find(
    (line) => /\w/.test(line) && !was.includes(line) && was.some((other) => other.trim() === line.trim()),
  );
  return moved ? [change('indentation', moved.startsWith('\t') ? 'tabs' : 'spaces')] : [];
}

/** Only a value that another task could use again counts: an amount or an id says nothing, unless its form differs. */
function changedArguments(failed: TracedAction, cure: TracedAction): Change[] {
  const [was, is] = [argumentsOf(failed), argumentsOf(cure)];
  const dropped = [...was.keys()].filter((name) => !is.has(name)).map((name) => change('without', name));
  const set = [...is].filter(([name, value]) => was.get(name) !== value && !isText(value));
  const gainsSign = (name: string, value: string): boolean =>
    [...value.replace(/[…., ]/g, '')].some((sign) => !was.get(name)?.includes(sign));
  const telling = set.filter(
    ([name, value]) => !was.has(name) || !/^[\W\d]*$/.test(value) || gainsSign(name, value),
  );
  return [...dropped, ...telling.map(([name, value]) => change('argument', `${name}: ${value}`))];
}

function argumentsOf({ input }: TracedAction): Map<string, string> {
  const general = (value: string): string => value.replace(/\b[A-Z\d]*\d[A-Z\d]*\b|\d+/g, '…');
  const groups = tally(leaves(parseJson(input) ?? {}), ([name]) => name);
  return new Map(
    groups.map((group) => [group[0][0], unique(group.map(([, value]) => general(value))).join()]),
  );
}

/** What the task ran or called between the two that may have changed how things stand. */
export function changesBetween(failed: Call, between: TracedAction[], cure: Call): Change[] {
  const worked = between.filter(({ verdict }) => verdict === 'passed' || verdict === 'unknown');
  if (!failed.command) {
    const [path] = failed.action.paths;
    const bears = ({ tool, paths }: TracedAction): boolean =>
      tool !== failed.action.tool &&
      !isThinkingTool(tool) &&
      !isShellTool(tool) &&
      (!path || paths.includes(path));
    return unique(worked.filter(bears).map(({ tool }) => tool)).map((tool) => change('lookup', tool));
  }
  const { invocations } = cure.action;
  const sameLine = cure.command ? invocations.slice(0, invocations.indexOf(cure.command)) : [];
  const ranBefore = new Set(failed.action.invocations.map(spell));
  const prepares = (step: Invocation): boolean =>
    (step.role === 'run' || step.role === 'files') &&
    (!isCheck(step) || step.purpose === 'build' || isFixer(step)) &&
    !step.scratch &&
    !ranBefore.has(spell(step)) &&
    spell(step) !== (cure.command && spell(cure.command));
  const steps = [
    ...worked.flatMap((action) => action.invocations.map((step) => ({ step, action }))),
    ...sameLine.map((step) => ({ step, action: cure.action })),
  ];
  const changes = steps
    .filter(({ step }) => prepares(step))
    .flatMap(({ step, action }) =>
      step.words[0] === 'export' ? step.words.slice(1).map(variable) : [stepOf(step, action)],
    );
  return changes.filter(({ value }) => value.length <= LONGEST_VALUE);
}
