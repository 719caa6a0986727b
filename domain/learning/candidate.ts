import { z } from 'zod';
import type { Background } from './background.js';
import type { TaskEpisode } from './episode.js';

/** What a lesson tells a task to do, as far as later tasks can be held against it. */
export const Fix = z.object({
  /** Equal for the same fix, whichever complaint it was learned from. */
  key: z.string(),
  /** An action that holds one of these forms applied it. */
  marks: z.array(z.string()),
});
export type Fix = z.infer<typeof Fix>;

/** Something that recovering tasks agree on. */
export interface Candidate extends Fix {
  /** In the imperative, with no full stop. */
  advice: string;
  byEdit: boolean;
  /** It only shows an example or a place, so any exact fix comes before it. */
  byExample?: boolean;
  /** The error alone leads to it. */
  obvious?: boolean;
  /** The episodes that it cured. */
  cured: TaskEpisode[];
  /** How unlikely their agreement is to be chance. */
  strength: number;
}

/** Each gives the fixes of one sort that some of a cluster's cured episodes agree on. */
export type FixSource = (cured: TaskEpisode[], background: Background) => Candidate[];
