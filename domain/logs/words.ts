// What the words of a template say about whether they are values.
import { isFailure } from './measures.js';
import { isOutcome } from './shape.js';

/** Templates, each with its number of lines. */
export type Counts = ReadonlyMap<string, number>;
/** Templates, each with the one that it joins. None of the latter joins another. */
export type Merges = Map<string, string>;

/** A template must keep this many words, or it would say nothing. */
export const LEAST_WORDS = 2;

/** Lines are odd ones beside a template that has this many times as many. */
const MANY_TIMES = 5;

export const areOutliers = (lines: number, beside: number): boolean => lines * MANY_TIMES <= beside;

export const WORD = /[\p{L}_](?:[\p{L}\d_./-]*[\p{L}\d_])?/gu;

export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/** `GET`, `RUNNING`, `ECONNRESET` and `TypeError` come from a closed list, and say what happened. */
export const isConstant = (filler: string): boolean =>
  /^[A-Z_]{2,}(?: |$)|\.[A-Z]+_[A-Z_]+$|(?:Error|Exception)$/.test(filler);

const INTRODUCED = /(?:\b(?:for|from|to|by|of|on|in|at|as|named?) |[=:] ?|["'([@])$/;

/** Whether grammar suggests that a name comes next. */
export const introducesName = (before: string): boolean => INTRODUCED.test(before.slice(-8));

/** Labels whose value is a name even where it reads like an outcome, as `staging` and `fred` do. */
const NAMING =
  /(?:\buser |(?<!stat(?:e|us)|result|outcome|action|event|phase|reason|op|type|msg|message)=)$/i;

/** Whether a word, after this text, says how something went. */
export const tellsOutcome = (word: string, before: string): boolean =>
  isOutcome(word) &&
  !(NAMING.test(before.slice(-12)) && (before.endsWith(' ') || /(?<!fail)(?:ed|ing)$/i.test(word)));

/** Part of a longer name, as in `libgpg-error-dev`, tells nothing. */
export const tellsFailure = (text: string): boolean =>
  isFailure(
    undefined,
    text.replace(WORD, (word) => (/[./-]/.test(word) ? '' : word)),
    {},
  );

export const isVerb = (word: string): boolean =>
  /^(?:is|are|was|were|has|went|start|stop|begin|end|open|close|\p{L}{2,}ed|\p{L}{3,}ing)$/iu.test(word);
