/** Turns a statement into what a tombstone keeps of it. Every word goes through `hash`. */
export interface Reader {
  trace(text: string, hash: (word: string) => string): Trace;
}

export interface Trace {
  /** Statements that say the same share one of these. */
  lookup: string[];
  /** JSON that only the reader which made it understands. */
  reading: object;
  /** Whether one of a tombstone's readings, made by the same reader and hash, says the same. */
  isAmong(readings: unknown): boolean;
}

/** A line of WordNet 3.1's index of senses. */
export interface Sense {
  id: string;
  rank: number;
  uses: number;
}
