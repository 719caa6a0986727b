// What ordinary work in a project holds. A fix is what recovering tasks agree on and other work rarely holds.
import { z } from 'zod';
import { type Edit, editsBy, editsIn } from '../actions/edits.js';
import { isEditTool } from '../actions/tools.js';
import type { TracedAction } from '../actions/trace.js';
import { sum, tally, unique } from '../tally.js';
import { parseJson } from '../text/json.js';

/** One task's ordinary work. */
export const Profile = z.object({
  kind: z.literal('profile'),
  edits: z.int(),
  actions: z.int(),
  /** How many of its edits added a name or changed a file, and how many of its actions used a tool or a flag. */
  counts: z.array(z.tuple([z.string(), z.int()])),
  /** Fingerprints of the complaints that its passing runs printed. */
  printed: z.array(z.string()),
});
export type Profile = z.infer<typeof Profile>;

const MOST_COUNTS = 600;

/** Names as code has them: `exec.CommandContext` gives itself, `exec` and `CommandContext`. */
export function namesIn(text: string): string[] {
  const chains = text.match(/[\p{L}\p{N}_]{1,60}(?:(?:\.|::?|->)[\p{L}_][\p{L}\p{N}_]{0,60}){0,8}/gu) ?? [];
  return unique(
    chains.flatMap((chain) => {
      const parts = chain.split(/\.|::?|->/);
      return [...parts, ...parts.slice(1).map((part, i) => `${parts[i]}.${part}`)];
    }),
  ).filter((name) => name.length > 1 && /\p{L}/u.test(name));
}

export const isPlainWord = (name: string): boolean => /^[A-Za-z][a-z]*$/.test(name);

export function namesAdded(before: string, after: string): string[] {
  const known = new Set(namesIn(before));
  return namesIn(after).filter((name) => !known.has(name));
}

function editsOf({ tool, input, invocations, paths }: TracedAction): Edit[] {
  return isEditTool(tool) ? editsIn(parseJson(input) ?? input, paths[0]) : editsBy(invocations);
}

export function profileOf(trace: TracedAction[]): Profile {
  const edits = trace.filter((action) => action.edits);
  const held = [
    ...edits.flatMap((action) => [
      ...unique(editsOf(action).flatMap(({ before = '', after }) => namesAdded(before, after))),
      ...action.edited,
    ]),
    ...trace.flatMap(({ tool, invocations }) =>
      unique([tool, ...invocations.map((one) => one.tool)]).map((used) => `$${used}`),
    ),
  ];
  return {
    kind: 'profile',
    edits: edits.length,
    actions: trace.length,
    counts: tally(held, String)
      .slice(0, MOST_COUNTS)
      .map((same) => [same[0], same.length]),
    printed: unique(
      trace.flatMap(({ verdict, printed = [] }) => (verdict === 'passed' ? printed : [])),
    ).slice(0, MOST_COUNTS),
  };
}

export interface Background {
  /** How many tasks it is drawn from. */
  tasks: number;
  /** The chance that any one edit adds this name, or changes this file, leaving out `own` edits that did. */
  ofEdit(name: string, own: number): number;
  /** The chance that any one action uses this tool. */
  ofAction(tool: string, own: number): number;
  /** How many tasks had a passing run that printed this complaint. */
  printedIn(fingerprint: string): number;
}

/** Until a project has shown this many edits or actions of its own, a guess counts for as much. */
const PRIOR_WEIGHT = 20;
/** The guess: a plain word is likely to be a keyword or English, and any other name is rare. */
const priorOf = (name: string): number => (isPlainWord(name) ? 0.08 : 0.01);

export function backgroundOf(profiles: Profile[]): Background {
  const counts = new Map<string, number>();
  for (const { counts: own, printed } of profiles)
    for (const [name, count] of [...own, ...printed.map((one): [string, number] => [`!${one}`, 1])])
      counts.set(name, (counts.get(name) ?? 0) + count);
  const chance = (name: string, own: number, total: number, prior: number): number =>
    (Math.max(0, (counts.get(name) ?? 0) - own) + prior * PRIOR_WEIGHT) /
    (Math.max(0, total - own) + PRIOR_WEIGHT);
  const [edits, actions] = [sum(profiles.map((one) => one.edits)), sum(profiles.map((one) => one.actions))];
  return {
    tasks: profiles.length,
    ofEdit: (name, own) => chance(name, own, edits, priorOf(name)),
    ofAction: (tool, own) => chance(`$${tool}`, own, actions, 0.02),
    printedIn: (fingerprint) => counts.get(`!${fingerprint}`) ?? 0,
  };
}

/** How much more often than chance `seen` tasks held something: the log of the odds against a coincidence, roughly. */
export const logOddsAgainstChance = (seen: number, expected: number): number =>
  seen <= expected ? 0 : seen * Math.log(seen / expected) - (seen - expected);
