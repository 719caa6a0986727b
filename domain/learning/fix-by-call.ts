// Fixes that change what is run or called, or what is run before it.
import type { Cause } from '../actions/formats.js';
import { byFrequency, sum, tally } from '../tally.js';
import { type Background, logOddsAgainstChance } from './background.js';
import type { Candidate } from './candidate.js';
import { commandForm, commonForm, withoutTail, wordsIn } from './common-form.js';
import type { Change, TaskEpisode } from './episode.js';
import { code, listed } from './wording.js';

/** A change that nearly always came with the leading one is part of the same fix. */
const COMPANION_SHARE = 2 / 3;
/** Agents add flags out of habit, so more of them must agree on one. */
const FLAG_SHARE = 3 / 4;
/** Where something else could explain each cure, this many tasks must agree, and this far beyond chance. */
const LEAST_UNCLEAR = 3;
const LEAST_SURPRISE = 3;

/** A wrong path or flag is as likely a slip. */
const OF_ENVIRONMENT: Cause[] = [
  'missing-command',
  'missing-module',
  'missing-script',
  'missing-variable',
  'setup',
];

const FOLDERS = new Map([
  ['..', 'run it from the project root'],
  ['.', 'run it without the `cd`, since the shell stays in the folder of an earlier one'],
]);

const identity = ({ kind, key }: Change): string => `${kind} ${key}`;
const isBefore = ({ kind }: Change): boolean => kind === 'first' || kind === 'lookup';

interface Vote {
  change: Change;
  episode: TaskEpisode;
}
type Votes = [Vote, ...Vote[]];

function votesIn(episodes: TaskEpisode[]): Votes[] {
  const votes = episodes.flatMap((episode) =>
    tally(episode.changes, identity).map(([change]) => ({ change, episode })),
  );
  return tally(votes, ({ change }) => identity(change));
}

export function agreedChanges(cured: TaskEpisode[], background: Background): Candidate[] {
  return votesIn(cured).flatMap((votes) => {
    const episodes = votes.map(({ episode }) => episode);
    const leader = votes[0].change;
    const together = votesIn(episodes).filter(
      (others) =>
        others.length >= episodes.length * (others[0].change.kind === 'flag' ? FLAG_SHARE : COMPANION_SHARE),
    );
    const parts =
      episodes.length > 1
        ? together.filter((part) => isUnusual(part, episodes, background) || part[0].change === leader)
        : together;
    const keys = new Set(parts.map(([{ change }]) => identity(change)));
    const clear = episodes.filter((episode) => explains(keys, episode)).length;
    const strength = clear + (isUnusual(votes, cured, background) ? 1 : 0);
    const changes = inOrder(parts).map(agreedValue);
    const credible =
      isCredible(votes, clear, cured, background) &&
      changes.every(isConcrete) &&
      (changes.length === 1 || episodes.length >= LEAST_UNCLEAR || episodes[0]?.through !== 'tool');
    return credible
      ? [
          {
            key: keyOf(changes, votes[0].episode),
            ...describe(changes, episodes),
            byEdit: false,
            obvious: changes.every((change) => isObvious(change, episodes)),
            cured: episodes,
            strength,
          },
        ]
      : [];
  });
}

/** Lessons whose fixes have one key are merged. A service's refusals each state a policy, so theirs never are. */
function keyOf(changes: Change[], { through, diagnostic }: TaskEpisode): string {
  const parts = changes
    .map(({ kind, key, value }) => `${kind} ${kind === 'first' ? value.replace(/ -\w\b/g, '') : key}`)
    .sort();
  const own = through === 'tool' || changes.every(({ kind }) => /folder|without|path/.test(kind));
  return [...parts, ...(own ? [diagnostic.family] : [])].join('; ');
}

/** Nothing else that the task did can have cured it. Steps are rivals of a changed call, and edits of both. */
function explains(keys: Set<string>, { changes, hunks }: TaskEpisode): boolean {
  const changesCall = changes.some((change) => keys.has(identity(change)) && !isBefore(change));
  const rivals = changes.filter((change) => !keys.has(identity(change)));
  return (
    hunks.length === 0 &&
    (changesCall ? !rivals.some(isBefore) : !rivals.some(({ kind }) => kind !== 'operand'))
  );
}

function isCredible(votes: Votes, clear: number, cured: TaskEpisode[], background: Background): boolean {
  const [{ change, episode }] = votes;
  const { cause } = episode.diagnostic;
  // People judge us by their second conversation, so one clear recovery from a fault of the environment is enough.
  if (votes.length === 1) return clear === 1 && OF_ENVIRONMENT.includes(cause) && isPlain(episode);
  if (change.kind === 'path') return votes.length >= (episode.through === 'check' ? 2 : LEAST_UNCLEAR);
  // A service refuses for many reasons, and an agent looks things up all the time.
  const varies = change.kind === 'argument' || change.kind === 'lookup';
  if (varies && votes.length < cured.length * (votes.length > 2 ? 1 / 2 : 2 / 3)) return false;
  if (clear >= 2) return true;
  const editsExplain =
    votes.filter(({ episode }) => episode.hunks.some(({ located }) => located)).length * 2 > votes.length;
  if (editsExplain || cause === 'work' || (cause === 'code' && clear === 0)) return false;
  return (
    votes.length >= LEAST_UNCLEAR - clear &&
    (isBefore(change) || change.kind === 'variable' || clear > 0) &&
    isUnusual(votes, cured, background)
  );
}

/** One step, or a change to the call, or steps that all name what was missing. */
function isPlain({ changes, through, during, diagnostic: { cause, subject } }: TaskEpisode): boolean {
  const steps = changes.filter(isBefore);
  if (through.endsWith('tool') || steps.some(({ key }) => key === 'rm' || key.includes('kill'))) return false;
  // Another command helps only if it is the one that was typed that is missing.
  const typed = cause === 'setup' || during.split(' ').some((word) => subject?.startsWith(word));
  const helps = ({ kind }: Change): boolean =>
    kind === 'variable' ||
    kind === 'folder' ||
    (kind === 'command' && typed) ||
    (kind === 'flag' && through === 'check');
  if (steps.length === 0)
    return changes.some(helps) && (typed || changes.every(({ kind }) => kind !== 'command'));
  return (
    changes.length === 1 ||
    (steps.length === changes.length && steps.every(({ value }) => value.includes(subject ?? '\0')))
  );
}

/** Whether more of `among` did this than would by chance. A change to the call itself is never chance. */
function isUnusual(votes: Votes, among: TaskEpisode[], background: Background): boolean {
  const [{ change }] = votes;
  if (!isBefore(change)) return true;
  const chance = background.ofAction(change.key, votes.length);
  const expected = sum(among.map(({ cost }) => 1 - (1 - chance) ** Math.max(1, cost.actions - 1)));
  return logOddsAgainstChance(votes.length, expected) >= LEAST_SURPRISE;
}

function inOrder(parts: Votes[]): Votes[] {
  const place = (votes: Votes): number =>
    sum(votes.map(({ change, episode }) => episode.changes.indexOf(change))) / votes.length;
  return parts.toSorted((a, b) => place(a) - place(b));
}

function agreedValue(votes: Votes): Change {
  const [{ change }] = votes;
  const values = votes.map((vote) => vote.change.value);
  if (change.kind === 'first') return { ...change, value: commandForm(values) };
  const [usual = [''], ...others] = tally(values, String);
  const eachItsOwn = change.kind === 'variable' && usual.length === 1 && others.length > 1;
  return { ...change, value: change.kind === 'operand' || eachItsOwn ? commonForm(values) : usual[0] };
}

/** Going back to the right folder, or a step that the error names. Whatever the environment lacks is worth knowing. */
function isObvious({ kind, key, value }: Change, episodes: TaskEpisode[]): boolean {
  if (kind === 'folder') return FOLDERS.has(value);
  const isNamed = ({ excerpt, diagnostic }: TaskEpisode): boolean =>
    excerpt.includes(key) && !OF_ENVIRONMENT.includes(diagnostic.cause);
  return kind === 'first' && episodes.every(isNamed);
}

/** `mkdir …` or `pip install …` says what sort of thing to do, and not what. */
function isConcrete({ kind, key, value }: Change): boolean {
  const needsObject = /\b(?:install|add|mkdir|touch|cp|mv|ln|rm|rmdir|chmod|kill|source)$/.test(key);
  return (
    kind !== 'first' ||
    !needsObject ||
    !value.includes('…') ||
    wordsIn(value.replace(/ -\w+/g, '')).length > wordsIn(key).length
  );
}

function describe(changes: Change[], episodes: TaskEpisode[]): Pick<Candidate, 'advice' | 'marks'> {
  const of = (kind: Change['kind']): string[] => valuesOf(changes, kind);
  const say = (kind: Change['kind'], sentence: (values: string) => string): string[] =>
    of(kind).length > 0 ? [sentence(listed(of(kind).map((value) => code(value))))] : [];
  const command = commandIn(changes, episodes);
  const [tool = ''] = say('tool', (name) => ` in ${name}`);
  const sentences = [
    ...say('first', (commands) => `run ${commands} first`),
    ...say('lookup', (tools) => `call ${tools} first`),
    ...say('folder', (folder) => FOLDERS.get(of('folder')[0] ?? '') ?? `run it in ${folder}`),
    ...(command
      ? [`use ${code(command)}${tool} instead`]
      : [
          ...say('tool', (name) => `use the ${name} tool instead`),
          ...say('variable', (settings) => `set ${settings}`),
          ...say('without', (flags) => `drop ${flags}${replacementIn(episodes)}`),
          ...say('flag', (flags) => `run it with ${flags}`),
        ]),
    ...say('path', (path) => `use ${path} instead`),
    ...say('argument', (values) => `pass ${values}`),
    ...of('indentation').map((sort) => `copy the old text's indentation exactly, which is with ${sort}`),
  ];
  const names = of('variable').map((setting) => setting.replace(/=.*/s, '='));
  const marks = [
    ...of('first'),
    ...of('lookup'),
    ...of('path'),
    ...(command ? [command] : [...names, ...of('flag')]),
  ];
  // Every task uses its own file tools, so that shows nothing.
  return {
    advice: sentences.join(', '),
    marks: episodes[0]?.through === 'file-tool' && of('path').length === 0 ? [] : marks,
  };
}

/** The command to run in place of the one that failed, if it is another. Its arguments matter unless it was missing. */
function commandIn(changes: Change[], episodes: TaskEpisode[]): string | undefined {
  const of = (kind: Change['kind']): string[] => valuesOf(changes, kind);
  const { diagnostic: { cause } = { cause: 'code' }, during = '' } = episodes[0] ?? {};
  const [head] = of('command');
  if (cause === 'missing-option')
    return head || of('flag').length > 0 ? [head ?? during, ...of('flag')].join(' ') : undefined;
  if (!head && of('operand').length === 0) return undefined;
  const enough = episodes.length === 1 || OF_ENVIRONMENT.includes(cause);
  return head && enough
    ? [...of('variable'), head].join(' ')
    : withoutTail(
        commandForm(episodes.flatMap(({ cure }) => cure ?? [])).replace(/"[^"]* [^"]*…[^"]*"/g, '…'),
      );
}

/** A flag that was not just dropped, but replaced in several ways, is shown with the most usual of them. */
function replacementIn(episodes: TaskEpisode[]): string {
  const replaced = episodes.flatMap(({ during, changes, diagnostic }) => {
    const flags = valuesOf(changes, 'flag');
    return diagnostic.cause === 'missing-option' && flags.length > 0 ? [[during, ...flags].join(' ')] : [];
  });
  return replaced.length * 2 >= episodes.length ? `, as in ${code(byFrequency(replaced)[0] ?? '')}` : '';
}

const valuesOf = (changes: Change[], wanted: Change['kind']): string[] =>
  changes.filter(({ kind }) => kind === wanted).map(({ value }) => value);
