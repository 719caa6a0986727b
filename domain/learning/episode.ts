import { z } from 'zod';
import { Diagnostic } from '../actions/diagnostics.js';
import { Hunk } from '../actions/edits.js';
import { Verdict } from '../actions/verdict.js';
import { sum } from '../tally.js';

/** One thing, other than an edit, that differed between a call that failed and the one that worked. */
export const Change = z.object({
  kind: z.enum([
    /** Another tool. */
    'tool',
    /** Another command. */
    'command',
    'folder',
    'variable',
    /** A flag that was added, with its value. */
    'flag',
    /** A flag that was dropped. */
    'without',
    /** Something else to run on. */
    'operand',
    /** A path in place of the one that is missing. */
    'path',
    /** A command run before trying again. */
    'first',
    /** A tool called before trying again. */
    'lookup',
    /** Another value for a tool's argument. */
    'argument',
    /** The text that an edit was to replace was indented otherwise. */
    'indentation',
  ]),
  /** Equal for changes that differ only in spelling. */
  key: z.string(),
  value: z.string(),
});
export type Change = z.infer<typeof Change>;

const CHANGES: Record<Change['kind'], string> = {
  tool: 'Used the tool',
  command: 'Ran',
  folder: 'Ran it in',
  variable: 'Set',
  flag: 'Added',
  without: 'Dropped',
  operand: 'Ran it on',
  path: 'Used the path',
  first: 'First ran',
  lookup: 'First called',
  argument: 'Passed',
  indentation: 'Indented with',
};

export const changeInWords = ({ kind, value }: Change): string => `${CHANGES[kind]} \`${value}\``;

export const Cost = z.object({ actions: z.int(), tokens: z.number(), seconds: z.number() });
export type Cost = z.infer<typeof Cost>;

export const totalCost = (costs: Cost[]): Cost => ({
  actions: sum(costs.map(({ actions }) => actions)),
  tokens: sum(costs.map(({ tokens }) => tokens)),
  seconds: sum(costs.map(({ seconds }) => seconds)),
});

/** From a diagnostic's first sight in a task to the run of the same check that has lost it, if one came. */
export const Episode = z.object({
  kind: z.literal('failure'),
  diagnostic: Diagnostic,
  /** The diagnostic's own lines. */
  excerpt: z.string(),
  /** The tool that failed, or the head of the command. */
  during: z.string(),
  /** The command with what it was run on, or the tool's input. */
  call: z.string(),
  /** Commands are run, an agent's own file tools are used, and any other tool is called. */
  through: z.enum(['check', 'command', 'script', 'file-tool', 'tool']),
  /** The call that worked. Absent where the task never got past it, or went round it. */
  cure: z.string().optional(),
  changes: z.array(Change),
  /** `located` is a change to the very line that the diagnostic quotes. */
  hunks: z.array(Hunk.extend({ located: z.boolean() })),
  /** Commands that were run to no effect. */
  tried: z.array(z.string()),
  /** What happened, for a model or a person to read. */
  story: z.array(
    z.object({
      said: z.string().optional(),
      did: z.string(),
      verdict: Verdict,
      output: z.string().optional(),
    }),
  ),
  cost: Cost,
  /** Of the action that failed, and of the one that worked. */
  positions: z.array(z.int()),
});
export type Episode = z.infer<typeof Episode>;

/** An episode, and the task that it is part of. */
export const TaskEpisode = Episode.extend({ taskId: z.string() });
export type TaskEpisode = z.infer<typeof TaskEpisode>;
