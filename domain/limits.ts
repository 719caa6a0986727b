/** Sizes past which input is refused. */
export const LIMITS = {
  requestBytes: 10 * 1024 * 1024,
  jsonDepth: 64,
  memoryCharacters: 4_000,
  procedureCharacters: 100_000,
  ruleCharacters: 1_000,
  batchItems: 1_000,
  /** How many of a prompt's sentences are read for instructions. */
  promptSentences: 20,
} as const;

/** Lengths to which text is clipped instead of being refused. */
export const CLIPS = {
  title: 300,
  description: 2_000,
  /** Each sentence of a prompt that is read for instructions. */
  sentence: 400,
  journalLine: 2_000,
  actionInput: 1_000,
  /** Each string in a tool's JSON arguments, so that a written file or a diff is never kept whole. */
  actionArgument: 200,
  /** How much of an output is read for its cause, half from each end. */
  outputRead: 32_000,
  excerpt: 300,
  /** How much of a checkout's AGENTS.md and CLAUDE.md is read. */
  instructions: 100_000,
  /** All that is kept around one failure. */
  episodeBytes: 8_000,
} as const;

/** A checkout sends at most this many of its other ids. */
export const MOST_RELATED_PROJECTS = 10;

/** Decisions are sent this many at a time: they are applied in turn, and a request waits only so long for that. */
export const REVIEW_BATCH = 10;

export const DEFAULT_BUDGET = 6_000;
