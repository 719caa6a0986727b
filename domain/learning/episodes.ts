import { type Diagnostic, UNWRITTEN_MODULE } from '../actions/diagnostics.js';
import type { Hunk } from '../actions/edits.js';
import { bytesOf } from '../actions/excerpts.js';
import { baseName, isCheck, spell } from '../actions/invocation.js';
import { withinProject } from '../actions/paths.js';
import { fingerprint } from '../actions/reading.js';
import { isEditTool, isFileTool, isThinkingTool } from '../actions/tools.js';
import type { TracedAction } from '../actions/trace.js';
import { CLIPS } from '../limits.js';
import { tally, unique } from '../tally.js';
import { clip, clipMiddle } from '../text/clip.js';
import { isBypass } from '../text/safety.js';
import { MINUTE, SECOND } from '../time.js';
import { changesBetween, changesToCall } from './changes.js';
import { wordsIn } from './common-form.js';
import { type Change, type Cost, type Episode, totalCost } from './episode.js';
import {
  type Call,
  failedCall,
  isComplaintGone,
  neverStarted,
  repeats,
  replacementPath,
  rerunIn,
} from './rerun.js';

/** A success this many actions after a failure was last seen is rarely its cure. */
const WINDOW = 50;
/** A missing file is found soon or not at all. */
const PATH_WINDOW = 12;
export const LONGEST_EPISODE = 150;
/** A task that meets one complaint again and again shows nothing new after the first few times. */
const MOST_OF_A_SIGNATURE = 3;
/** A task with more distinct failures than this was lost, and the rest of them teach nothing. */
const MOST_SIGNATURES = 100;
const MOST_HUNKS = 12;
const MOST_CHANGES = 12;
/** A longer gap between two actions was a person's break. */
const LONGEST_ACTION = 10 * MINUTE;

/** The most telling episode of each distinct diagnostic of a task. */
export function episodesIn(trace: TracedAction[]): Episode[] {
  const noise = new Set(trace.flatMap(({ verdict, printed = [] }) => (verdict === 'passed' ? printed : [])));
  const created = new Set(trace.flatMap(({ created }) => created.flatMap(namesOf)));
  const found = new Map<string, { episodes: Episode[]; until: number }>();
  const working = new Set<string | undefined>();
  for (const [i, action] of trace.entries()) {
    if (action.verdict === 'passed')
      for (const { words, hidden } of action.invocations) if (!hidden) working.add(words[0]);
    for (const diagnostic of action.diagnostics) {
      // The task itself has lost a program that it had, as by changing PATH.
      if (diagnostic.cause === 'missing-command' && working.has(diagnostic.subject ?? '')) continue;
      if (diagnostic.cause !== 'rule' && noise.has(fingerprint(diagnostic.family))) continue;
      const earlier = found.get(diagnostic.signature) ?? { episodes: [], until: -1 };
      const enough =
        earlier.until < 0 ? found.size >= MOST_SIGNATURES : earlier.episodes.length >= MOST_OF_A_SIGNATURE;
      if (i <= earlier.until || enough) continue;
      const span = follow(trace.slice(i, i + LONGEST_EPISODE), failedCall(action, diagnostic), diagnostic);
      found.set(diagnostic.signature, {
        episodes: [...earlier.episodes, ...episodeOf(span, created)],
        until: i + span.lastSeen,
      });
    }
  }
  const all = [...found.values()].flatMap(({ episodes }) => episodes);
  return tally(all, ({ diagnostic }) => diagnostic.signature).map((same) => ({
    ...same.reduce((best, other) => (clarity(other) > clarity(best) ? other : best)),
    cost: totalCost(same.map(({ cost }) => cost)),
  }));
}

const clarity = ({ cure, hunks }: Episode): number =>
  Number(cure !== undefined) + Number(hunks.some(({ located }) => located));

/** The names by which code may refer to a path: itself, its parts, and those without their ending. */
const namesOf = (path: string): string[] => [
  path,
  ...path.split('/').flatMap((part) => [part, part.replace(/\.\w+$/, '')]),
];

/** Where an episode lies among `actions`, which start with its first sight. */
interface Span {
  diagnostic: Diagnostic;
  actions: TracedAction[];
  /** The last call to make the complaint, and its place. It is the closest, so it shows best what mattered. */
  failed: Call;
  lastSeen: number;
  /** The first rerun without the complaint. */
  lost?: number;
  /** The rerun that proves it gone, or the call that found a path in place of the missing one. */
  cure?: Call & { path?: string };
}

function follow(actions: TracedAction[], first: Call, diagnostic: Diagnostic): Span {
  const span: Span = { diagnostic, actions, failed: first, lastSeen: 0 };
  for (const [i, action] of actions.entries()) {
    // Of a task whose actions have expired in part, no one knows what came between.
    if (i - span.lastSeen > WINDOW || action.position !== first.action.position + i) break;
    if (i === 0 || action.verdict === 'void') continue;
    if (repeats(action, diagnostic)) {
      Object.assign(span, { failed: failedCall(action, diagnostic), lastSeen: i, lost: undefined });
      continue;
    }
    const missing =
      diagnostic.cause === 'missing-path' &&
      i - span.lastSeen <= PATH_WINDOW &&
      span.failed.action.input.includes(baseName(diagnostic.subject ?? '')) &&
      diagnostic.subject;
    const path = missing ? replacementPath(missing, action) : undefined;
    if (path) return { ...span, lost: i, cure: { action, path } };

    const rerun = rerunIn(action, span.failed, diagnostic);
    if (!rerun || action.diagnostics.some((other) => neverStarted(other, rerun.command))) continue;
    if (action.verdict === 'unknown' && !action.complete) continue;
    span.lost ??= i;
    if (isComplaintGone(action, span.failed, diagnostic)) return { ...span, cure: rerun };
  }
  return span;
}

function episodeOf(span: Span, created: ReadonlySet<string>): Episode[] {
  const { actions, failed, lastSeen, cure, diagnostic } = span;
  const { cause, subject } = diagnostic;
  const [first = failed.action] = actions;
  const end = cure ? actions.indexOf(cure.action) : lastSeen;
  const own = subject !== null && created.has(cause === 'missing-path' ? subject : baseName(subject));
  const madeItself = cause === 'missing-path' && own && !cure;
  if (madeItself || isTypo(span) || actions.slice(0, end + 1).some(({ suspect }) => suspect)) return [];

  const { changes, hunks } = whatChanged(span);
  const cureText = cure && (cure.path ?? callText(cure));
  const done = [...changes.map(({ value }) => value), ...hunks.flatMap(({ added }) => added)];
  const bypassed =
    done.some(isBypass) || (cureText !== undefined && isBypass(cureText) && !isBypass(callText(failed)));
  const unwritten = cause === 'missing-module' && own;
  const episode: Episode = {
    kind: 'failure',
    diagnostic: unwritten
      ? { ...diagnostic, signature: UNWRITTEN_MODULE, family: UNWRITTEN_MODULE }
      : diagnostic,
    excerpt: first.excerpts.complaints?.[diagnostic.signature] ?? diagnostic.message,
    during: failed.command?.head ?? failed.action.tool,
    call: callText(failed),
    through: failedThrough(failed),
    ...(bypassed ? { changes: [], hunks: [] } : { cure: cureText, changes, hunks }),
    tried: unique(changesBetween(failed, actions.slice(1, lastSeen), failed).map(({ value }) => value)).slice(
      0,
      MOST_CHANGES,
    ),
    story: outlineOf(actions.slice(0, cure ? end + 1 : lastSeen + 6)),
    cost: costOf(actions, cure ? end : 0, diagnostic),
    positions: cure ? [first.position, cure.action.position] : [first.position],
  };
  return [withinLimit(episode)];
}

function callText({ action, command }: Call): string {
  const text = command
    ? spell(command)
    : `${action.tool} ${isEditTool(action.tool) ? action.paths.join(' ') : action.input}`;
  return clip(withinProject(text, action.cwd), CLIPS.excerpt);
}

function failedThrough({ action, command }: Call): Episode['through'] {
  if (command) return command.scratch ? 'script' : isCheck(command) ? 'check' : 'command';
  return isFileTool(action.tool) ? 'file-tool' : 'tool';
}

function whatChanged(span: Span): Pick<Episode, 'changes' | 'hunks'> {
  const { actions, failed, lastSeen, lost = 0, cure, diagnostic } = span;
  if (!cure) return { changes: [], hunks: [] };
  if (cure.path) return { changes: [{ kind: 'path', key: cure.path, value: cure.path }], hunks: [] };
  const between = actions.slice(lastSeen + 1, lost);
  const inCall = changesToCall(failed, cure, diagnostic);
  const changes = [
    ...stepsThatMatter(span, changesBetween(failed, between, cure), inCall),
    ...inCall.changes,
  ].slice(-MOST_CHANGES);
  // No edit makes a missing program appear, though one can add a missing script.
  const editable = !neverStarted(diagnostic, failed.command) || inCall.changes.length === 0;
  const hunks = failed.command && editable ? hunksOf(span) : [];
  const all = [...hunks, ...inCall.hunks.map((hunk) => ({ ...hunk, located: false }))];
  const [only, another] = all;
  const sole = only && !another && changes.every(({ key }) => key === failed.command?.tool);
  return { changes, hunks: sole ? [{ ...only, located: true }] : all.slice(0, MOST_HUNKS) };
}

/** Where the call itself was put right, much of what came before was only how the task found out. */
function stepsThatMatter(
  { failed, diagnostic }: Span,
  steps: Change[],
  { changes, hunks }: { changes: Change[]; hunks: Hunk[] },
): Change[] {
  const has = (...kinds: Change['kind'][]): boolean => changes.some(({ kind }) => kinds.includes(kind));
  if (has('indentation', 'tool') || (has('command') && neverStarted(diagnostic, failed.command))) return [];
  return changes.length + hunks.length > 0 ? steps.filter(({ key }) => key !== failed.command?.tool) : steps;
}

/** The edits that may have cured it, the likeliest first. One to a line that only another diagnostic quotes did not. */
function hunksOf({ actions, lastSeen, lost = 0, diagnostic }: Span): Episode['hunks'] {
  const quoted = actions
    .slice(0, lastSeen + 1)
    .flatMap(({ excerpts }) => Object.entries(excerpts.complaints ?? {}));
  const quotes = (hunk: Hunk, own: boolean): boolean => {
    const lines = hunk.removed.length > 0 ? hunk.removed : [hunk.next ?? ''];
    const telling = lines.filter((line) => /\w{2}.*\W.*\w/.test(line));
    return quoted.some(
      ([signature, text]) =>
        (signature === diagnostic.signature) === own && telling.some((line) => text.includes(line)),
    );
  };
  // A line that the next run complains of in turn was no cure.
  const rejected =
    diagnostic.cause === 'rule' ? Object.values(actions[lost]?.excerpts.complaints ?? {}).join('\n') : '';
  const named = diagnostic.cause === 'rule' ? undefined : wordsIn(diagnostic.subject ?? '').at(-1);
  const inFile = ({ path }: Hunk): boolean =>
    diagnostic.files.some((file) => baseName(file) === baseName(path));
  const hunks = actions.slice(1, lost + 1).flatMap(({ excerpts, edits, edited }, i) => {
    // An edit whose lines were not kept still stands in the way of any other explanation.
    const unseen = edits ? [{ path: edited[0] ?? '', removed: [], added: [] }] : [];
    return (excerpts.hunks ?? unseen).flatMap((hunk) => {
      const replacesSubject =
        i >= lastSeen && named !== undefined && hunk.removed.some((line) => wordsIn(line).includes(named));
      const located = replacesSubject || (diagnostic.files.length > 0 && quotes(hunk, true));
      if (hunk.added.some((line) => line.length > 8 && rejected.includes(line))) return [];
      return located || (i >= lastSeen && !quotes(hunk, false)) ? [{ ...hunk, located }] : [];
    });
  });
  const rank = (hunk: Episode['hunks'][number]): number => 2 * Number(hunk.located) + Number(inFile(hunk));
  return hunks.toSorted((a, b) => rank(b) - rank(a));
}

/** The missing name was the right one with two letters swapped, or one slip inside it. `npm` for `pnpm` is no typo. */
function isTypo({ diagnostic: { cause, subject }, actions }: Span): boolean {
  if (cause !== 'missing-command' && cause !== 'missing-script') return false;
  const typed = subject ?? '';
  return (actions[1]?.invocations ?? [])
    .flatMap(({ head }) => head.split(' '))
    .some((meant) => {
      if (typed === meant) return false;
      if ([...typed].sort().join() === [...meant].sort().join()) return true;
      const start = [...typed].findIndex((letter, i) => letter !== meant[i]);
      const rests = [
        [1, 0],
        [0, 1],
        [1, 1],
      ].map(([x = 0, y = 0]) => [typed.slice(start + x), meant.slice(start + y)]);
      return start > 0 && rests.some(([left, right]) => left === right && left !== '');
    });
}

function outlineOf(actions: TracedAction[]): Episode['story'] {
  return actions
    .filter(({ tool, verdict }) => !isThinkingTool(tool) && verdict !== 'void')
    .map(({ tool, input, cwd, verdict, excerpts, edited, invocations, diagnostics }) => {
      const did =
        edited.length > 0 && excerpts.hunks
          ? `edit ${edited.join(' ')}`
          : invocations.length > 0
            ? input
            : `${tool} ${input}`;
      const output = excerpts.output ?? diagnostics[0]?.message;
      return {
        said: excerpts.said,
        did: clipMiddle(withinProject(did, cwd), CLIPS.excerpt),
        verdict,
        output,
      };
    });
}

/** The failed actions, and those between the first of them and the cure. */
function costOf(actions: TracedAction[], end: number, diagnostic: Diagnostic): Cost {
  const cost = { actions: 0, tokens: 0, seconds: 0 };
  for (const [i, action] of actions.slice(0, end || undefined).entries()) {
    if (end === 0 && i > 0 && !repeats(action, diagnostic)) continue;
    const gap = Number(actions[i + 1]?.at ?? Number.NaN) - Number(action.at ?? Number.NaN);
    cost.actions += 1;
    cost.tokens += action.tokens;
    cost.seconds += gap > 0 && gap <= LONGEST_ACTION ? Math.round(gap / SECOND) : 0;
  }
  return cost;
}

/** Cuts the middle of the story, and then the least likely edits, until the episode is small enough to keep. */
function withinLimit(episode: Episode): Episode {
  const [story, hunks] = [[...episode.story], [...episode.hunks]];
  let excess = bytesOf(episode) - CLIPS.episodeBytes;
  while (excess > 0 && story.length + hunks.length > 0) {
    const cut =
      story.length > 4 || hunks.length === 0 ? story.splice(Math.floor(story.length / 2), 1)[0] : hunks.pop();
    excess -= bytesOf(cut);
  }
  return { ...episode, story, hunks };
}
