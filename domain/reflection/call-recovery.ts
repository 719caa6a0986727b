import { tally, unique } from '../tally.js';
import { isThinkingTool, leaves, parseJson } from '../tasks/tools.js';
import { type Recovery, remedy } from './observation.js';
import type { Move } from './trace.js';

/** Past this many changed arguments the later call is another request, and explains nothing. */
const MOST_CHANGES = 4;

/** What changed between a tool call that failed and the next call of that tool that worked. */
export function callRecovery(failed: Move, later: Move[]): Recovery | undefined {
  const index = later.findIndex((move) => move.tool === failed.tool && move.ok === true);
  const worked = later[index];
  if (!worked) return undefined;
  const between = later.slice(0, index);
  // The last call to fail this way is the closest, so it shows best what mattered.
  if (between.some((move) => move.failure?.signature === failed.failure?.signature)) return undefined;

  const changed = changedArguments(failed.input, worked.input);
  if (changed.length > MOST_CHANGES) return undefined;
  const others = between.filter((move) => move.ok === true && !isThinkingTool(move.tool));
  const tools = unique(others.map((move) => move.tool));
  const remedies = [
    ...tools.map((tool) => remedy('lookup', tool, tools.length === 1 && changed.length === 0)),
    ...changed.map((name) => remedy('argument', name, changed.length === 1)),
  ];
  return {
    remedies: remedies.length > 0 ? remedies : [remedy('retry', '', false)],
    position: worked.position,
  };
}

function changedArguments(before: string, after: string): string[] {
  const [was, is] = [argumentsOf(before), argumentsOf(after)];
  return unique([...was.keys(), ...is.keys()]).filter((name) => was.get(name) !== is.get(name));
}

function argumentsOf(input: string): Map<string, string> {
  const groups = tally(leaves(parseJson(input) ?? { input }), ([name]) => name);
  return new Map(groups.map((group) => [group[0][0], group.map(([, value]) => value).join('\n')]));
}
