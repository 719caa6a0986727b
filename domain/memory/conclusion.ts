import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { clip, oneLine } from '../text/clip.js';
import type { NewExperience } from './experience.js';

/** What an experience's evidence must show before it is a lesson. Other kinds teach by other ways. */
const NEEDED: Partial<Record<NewExperience['kind'], string[]>> = {
  'resolved-review': ['accepted', 'applied', 'verified'],
  'resolved-failure': ['cause', 'fix', 'recheck'],
  'archived-decision': [],
};

const NOT_YET =
  /^(?:no|not|false|none|unknown|pending|todo|tbd|n\/a|failed|failing|rejected|skipped)\b\W*(?:yet|run|done|\w+ed)?\W*$|\bstill fail/i;

export interface Conclusion {
  /** Absent until nothing is missing. */
  lesson?: { text: string; tags: string[] };
  missing: string[];
}

export function conclusionOf({ kind, summary, evidence }: NewExperience): Conclusion {
  const needed = NEEDED[kind];
  if (!needed) return { missing: [] };
  const fields = z.record(z.string(), z.unknown()).catch({}).parse(evidence);
  const missing = needed.filter((name) => !isShown(fields[name]));
  if (missing.length > 0) return { missing };

  const told = (label: string, value: unknown): string[] =>
    typeof value === 'string' && value.trim() !== '' ? [`${label}: ${sentence(value)}`] : [];
  const details = [...told('Cause', fields.cause), ...told('Fix', fields.fix), ...told('Why', fields.reason)];
  const text = details.length > 0 ? [sentence(summary), ...details].join(' ') : summary;
  const tag = kind === 'resolved-review' ? 'strategy' : kind === 'resolved-failure' ? 'pitfall' : 'decision';
  return { lesson: { text: clip(text, LIMITS.memoryCharacters), tags: [tag] }, missing };
}

/** `true`, or words or details that do not deny it. */
function isShown(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() !== '' && !NOT_YET.test(value.trim());
  if (typeof value !== 'object' || value === null) return value === true;
  return Object.keys(value).length > 0 && !Object.values(value).includes(false);
}

const sentence = (text: string): string => oneLine(text).replace(/(?<![.!?])$/, '.');
