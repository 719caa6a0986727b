// When a lesson is worth saying, besides at its error and at a prompt that matches it.
import { baseName, plainPath } from '../actions/invocation.js';
import { pathsIn, withinProject } from '../actions/paths.js';
import { invocationsIn, type ReadAction } from '../actions/reading.js';
import { tally, unique } from '../tally.js';
import type { Candidate } from './candidate.js';
import type { TaskEpisode } from './episode.js';

/** A warning at the command itself is read only after it has run, so a wrong command must be told of at the start. */
export const AT_START = 'start';

const MOST_OF_A_KIND = 4;
/** Of a long batch, the earlier actions are past being warned of. */
const MOST_ACTIONS = 50;

export function triggersOf(episodes: TaskEpisode[], fixes: Candidate[]): string[] {
  const usual = (values: string[]): string[] =>
    tally(values, String)
      .filter((same) => same.length * 10 >= episodes.length)
      .slice(0, MOST_OF_A_KIND)
      .map(([value]) => value);
  const endings = usual(episodes.flatMap(({ diagnostic }) => unique(diagnostic.files.map(endingOf))));
  const inCode = episodes.every(({ diagnostic }) => diagnostic.cause === 'rule') || fixes[0]?.byEdit;
  const atEdit = inCode && endings.length > 0;
  const commands = episodes.filter(({ through }) => through === 'check' || through === 'command');
  const programs = usual(commands.flatMap(({ during }) => invocationsIn(during).map(({ tool }) => tool)));
  const tools = usual(episodes.flatMap(({ through, during }) => (through.endsWith('tool') ? [during] : [])));
  const folders = usual(
    commands.flatMap(({ call }) => invocationsIn(call).flatMap(({ operands }) => operands.flatMap(folderIn))),
  );
  if (atEdit) return endings.map((ending) => `edit:*${ending}`);
  return [
    AT_START,
    ...[...programs, ...tools].map((name) => `command:${name}`),
    ...folders.map((folder) => `path:${folder}`),
  ];
}

const endingOf = (path: string): string => /\.\w+$/.exec(path)?.[0] ?? baseName(path);

/** The folder that an operand names or lies in, without a runner's `./` and `/...`. */
function folderIn(operand: string): string[] {
  const folder = /^(?:\.\/)?((?:[\w-][\w.-]*\/)*[\w-]+)(?:\/(?:\.\.\.|[\w-]*\.\w+(?:::.*)?)?)?$/.exec(
    operand,
  )?.[1];
  return folder && operand.includes('/') ? [folder] : [];
}

/** What a task is doing. */
export interface Activity {
  /** The files that it has named. */
  paths: string[];
  edited: string[];
  /** The tools and programs that it has used. */
  commands: string[];
}

export function activityIn(
  actions: Pick<ReadAction, 'tool' | 'input' | 'cwd' | 'invocations' | 'edited'>[],
): Activity {
  const latest = actions.slice(-MOST_ACTIONS);
  return {
    paths: unique(
      latest.flatMap((action) => pathsIn(action).map((path) => plainPath(withinProject(path, action.cwd)))),
    ),
    edited: unique(latest.flatMap(({ edited }) => edited)),
    commands: unique(
      latest.flatMap(({ tool, invocations }) => [tool, ...invocations.map((one) => one.tool)]),
    ),
  };
}

/** Why one of `triggers` fires, if any does. */
export function whyTriggered(triggers: string[], { paths, edited, commands }: Activity): string | undefined {
  for (const trigger of triggers) {
    const [, kind, value = ''] = /^(\w+):(.*)/s.exec(trigger) ?? [];
    if (kind === 'edit' && edited.some((path) => path.endsWith(value.slice(1))))
      return `The task edits ${value}`;
    if (kind === 'path' && paths.some((path) => `${path}/`.startsWith(`${value}/`)))
      return `The task works in ${value}`;
    if (kind === 'command' && commands.includes(value)) return `The task uses ${value}`;
  }
  return undefined;
}
