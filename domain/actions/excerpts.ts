// Little is kept: an action's output, edits and words are stored only while a failure is open, and only in part.
import { z } from 'zod';
import { CLIPS } from '../limits.js';
import { clipMiddle } from '../text/clip.js';
import { type Edit, Hunk, hunksBetween, linesOf } from './edits.js';
import { withinProject } from './paths.js';
import { fingerprint, type ReadAction } from './reading.js';

export const Excerpts = z.object({
  /** The lines of each diagnostic, by its signature. */
  complaints: z.record(z.string(), z.string()).optional(),
  /** The ends of a command's output. */
  output: z.string().optional(),
  hunks: z.array(Hunk).optional(),
  said: z.string().optional(),
  /** For each file that it wrote whole, a fingerprint of each line: enough to see what a later version adds. */
  versions: z.record(z.string(), z.array(z.string())).optional(),
});
export type Excerpts = z.infer<typeof Excerpts>;

/** For each check or tool whose failure is open, how many more bytes may be kept. */
export const OpenFailures = z.record(z.string(), z.number());
export type OpenFailures = z.infer<typeof OpenFailures>;

/** The lines of a task's files as it last wrote them, by path. */
export type Versions = Map<string, string[]>;

/** What each action costs at least, so that a failure which is never cured closes some fifty actions later. */
const LEAST_BYTES = 150;
/** One run of a linter opens many episodes. Room for a few is enough to see how they end. */
const MOST_EPISODES = 3;
const MOST_HUNKS = 8;
const MOST_VERSION_LINES = 400;

export const bytesOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;

/** The excerpts to keep of each of a task's next actions, and the failures that are open after them. */
export function excerptsOf(
  actions: ReadAction[],
  openBefore: OpenFailures,
  earlier: Versions,
): { excerpts: (Excerpts | undefined)[]; open: OpenFailures } {
  const open = new Map(Object.entries(openBefore));
  const versions = new Map(earlier);
  const excerpts = actions.map((action) => {
    const episodes = Math.min(action.diagnostics.length, MOST_EPISODES);
    if (episodes > 0) open.set(goalsOf(action).at(-1) ?? action.tool, episodes * CLIPS.episodeBytes);

    const around = open.size > 0 ? aroundFailure(action, versions) : {};
    const bytes = Math.max(LEAST_BYTES, bytesOf(around));
    const fits = [...open.values()].some((room) => room >= bytes);
    for (const [goal, room] of open) {
      const left = room - (fits ? bytes : LEAST_BYTES);
      if (left <= 0 || (action.verdict === 'passed' && goalsOf(action).includes(goal))) open.delete(goal);
      else open.set(goal, left);
    }

    const written = versionsIn(action);
    for (const [path, lines] of written) versions.set(path, lines);
    const kept = {
      ...(fits && around),
      ...(written.length > 0 && { versions: Object.fromEntries(written) }),
    };
    return Object.values(kept).some((value) => value !== undefined) ? kept : undefined;
  });
  return { excerpts, open: Object.fromEntries(open) };
}

function goalsOf({ tool, invocations }: ReadAction): string[] {
  const runs = invocations.filter(({ role }) => role === 'run');
  return runs.length > 0 ? runs.map((run) => run.purpose ?? run.tool) : [tool];
}

function aroundFailure({ cwd, evidence }: ReadAction, versions: Versions): Excerpts {
  const { complaints, edits, output, said } = evidence;
  const hunks = edits.slice(0, MOST_HUNKS).flatMap((edit) => hunksOf(edit, versions));
  return {
    complaints:
      complaints.length > 0
        ? Object.fromEntries(complaints.map(({ signature, excerpt }) => [signature, excerpt]))
        : undefined,
    output: output?.trim() ? clipMiddle(withinProject(output.trim(), cwd), CLIPS.excerpt * 2) : undefined,
    hunks: hunks.length > 0 ? hunks.slice(0, MOST_HUNKS) : undefined,
    said,
  };
}

function hunksOf({ path, before, after }: Edit, versions: Versions): Hunk[] {
  if (before !== undefined) return hunksBetween(path, linesOf(before), linesOf(after));
  return hunksBetween(
    path,
    versions.get(path) ?? [],
    linesOf(after).slice(0, MOST_VERSION_LINES),
    fingerprint,
  );
}

function versionsIn({ evidence }: ReadAction): [string, string[]][] {
  return evidence.edits
    .filter(({ before }) => before === undefined)
    .slice(0, MOST_HUNKS)
    .map(({ path, after }) => [path, linesOf(after).slice(0, MOST_VERSION_LINES).map(fingerprint)]);
}
