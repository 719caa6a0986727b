// Fixes that change a file or a query: the names that recovering tasks add, ranked by agreement and by rarity elsewhere.

import { SUPPRESSION } from '../actions/formats.js';
import { baseName } from '../actions/invocation.js';
import { byFrequency, sum, tally, unique } from '../tally.js';
import { type Background, isPlainWord, logOddsAgainstChance, namesAdded, namesIn } from './background.js';
import type { Candidate } from './candidate.js';
import { commonForm, likeness, wordsIn } from './common-form.js';
import type { TaskEpisode } from './episode.js';
import { code, listed } from './wording.js';

type Hunk = TaskEpisode['hunks'][number];

/** Every added name is a candidate, so a coincidence must be very unlikely. Less so at the line that was quoted. */
const LEAST_SURPRISE = { located: 3.5, anywhere: 6 };
/** Most errors of a compiler are the work. One that this many tasks mend with the same name is a pitfall. */
const LEAST_FOR_CODE = 3;
const COMPANION_SHARE = 0.7;
const MOST_LINES = 3;
/** Only the best few names are worth wording. */
const MOST_NAMES = 5;

interface Vote {
  name: string;
  hunk: Hunk;
  episode: TaskEpisode;
}
type Votes = [Vote, ...Vote[]];

/** A comment in sentences tells of the fix, and is none. */
const isRemark = (line: string): boolean =>
  /^(?:#|\/\/|--|\*) +[A-Za-z][a-z]* +[a-z]+\b(?![=:])/.test(line) && !/copyright|licen[cs]e/i.test(line);
const codeOf = (lines: string[]): string[] => lines.filter((line) => !isRemark(line));

export function agreedEdits(cured: TaskEpisode[], background: Background): Candidate[] {
  const [first] = cured;
  if (!first || first.diagnostic.cause === 'work') return [];
  return [true, false].flatMap((located) => {
    const hunksOf = (episode: TaskEpisode): Hunk[] => (located ? nearest(episode) : episode.hunks);
    const ranked = votesIn(cured, hunksOf)
      .filter(
        (votes) =>
          votes.length >= leastVotes(votes[0].name, cured) &&
          isAboutProject(votes) &&
          !isAskedFor(votes, cured),
      )
      .map((votes) => {
        const chance = background.ofEdit(votes[0].name.replace(/^-/, ''), votes.length);
        const expected = sum(cured.map((episode) => 1 - (1 - chance) ** hunksOf(episode).length));
        return { votes, strength: logOddsAgainstChance(votes.length, expected) };
      })
      .filter(({ strength }) => strength >= LEAST_SURPRISE[located ? 'located' : 'anywhere'])
      .sort((a, b) => b.strength - a.strength);
    return ranked.slice(0, MOST_NAMES).flatMap(({ votes, strength }) => {
      const episodes = votes.map(({ episode }) => episode);
      const along = ({ votes: others }: { votes: Votes }): boolean =>
        others.filter(({ episode }) => episodes.includes(episode)).length >= votes.length * COMPANION_SHARE;
      const names = ranked.filter(along).map(({ votes: [{ name }] }) => name);
      const described = describe(votes, names);
      if (!described) return [];
      return [{ key: `edit ${described.advice}`, ...described, byEdit: true, cured: episodes, strength }];
    });
  });
}

/** Any two edits may share a keyword. */
const leastVotes = (name: string, cured: TaskEpisode[]): number =>
  isPlainWord(name) ? Math.max(3, cured.length / 3) : 2;

/** The edits to the quoted line. Where a linter quotes none, those to the file that it names. */
function nearest({ hunks, diagnostic: { cause, files } }: TaskEpisode): Hunk[] {
  const located = hunks.filter((hunk) => hunk.located);
  const inFile = ({ path }: Hunk): boolean => files.some((file) => baseName(file) === baseName(path));
  return located.length > 0 || cause !== 'rule' ? located : hunks.filter(inFile);
}

/** Each episode votes once for each name that it added. One that only deleted the quoted line votes for `-name`. */
function votesIn(episodes: TaskEpisode[], hunksOf: (episode: TaskEpisode) => Hunk[]): Votes[] {
  const votes = episodes.flatMap((episode) => {
    const all = hunksOf(episode).flatMap((hunk) => {
      const [removed, added] = [hunk.removed.join('\n'), codeOf(hunk.added).join('\n')];
      const deleted =
        hunk.located && hunk.added.length === 0
          ? namesIn(codeOf(hunk.removed.slice(0, 1)).join()).filter((name) => !isPlainWord(name))
          : [];
      return [...namesAdded(removed, added), ...deleted.map((name) => `-${name}`)].map((name) => ({
        name,
        hunk,
        episode,
      }));
    });
    return tally(all, ({ name }) => name).map(([first]) => first);
  });
  return tally(votes, ({ name }) => name);
}

/** Declaring or importing the very name that a compiler missed is the work too. */
function isAboutProject(votes: Votes): boolean {
  const [{ name, episode }] = votes;
  if (episode.diagnostic.cause !== 'code') return true;
  const subjects = unique(votes.map((vote) => vote.episode.diagnostic.subject));
  const [subject] = subjects;
  const declares = votes.some(({ hunk, episode }) =>
    namesAdded(hunk.removed.join('\n'), hunk.added.join('\n')).some((added) =>
      wordsIn(episode.diagnostic.subject ?? '').includes(added),
    ),
  );
  if (declares || name.startsWith('-')) return false;
  const replaces = votes.every(({ hunk }) => hunk.located && hunk.removed.length > 0) && !isPlainWord(name);
  return votes.length >= LEAST_FOR_CODE && (replaces || (subjects.length === 1 && subject !== null));
}

/** A name that a few of the complaints ask for, and the rest do not, belongs to those tasks. */
function isAskedFor(votes: Votes, cured: TaskEpisode[]): boolean {
  const asks = ({ diagnostic }: TaskEpisode): boolean => diagnostic.message.includes(votes[0].name);
  return votes.every(({ episode }) => asks(episode)) && !cured.every(asks);
}

function describe(votes: Votes, names: string[]): Pick<Candidate, 'advice' | 'marks'> | undefined {
  const [{ name }] = votes;
  if (name.startsWith('-'))
    return {
      advice: `remove ${code(commonForm(votes.map(({ hunk }) => hunk.removed[0] ?? '')))}`,
      marks: [],
    };

  const examples = votes.map(({ hunk }) => exampleIn(hunk, name, names));
  const replacing = examples.filter((example) => example.includes(BECOMES));
  const alike = replacing.length * 2 > examples.length ? replacing : examples.map(addedIn);
  const form = commonForm(alike);
  // What is more gaps than words is no line of code, so one task's stands in for the others'.
  const gapped = !isPlainWord(name) && addedIn(form).split('…').length - 1 > wordsIn(addedIn(form)).length;
  const agreed = gapped ? (alike.toSorted((a, b) => a.length - b.length)[0] ?? form) : form;
  const added = addedIn(agreed).replace(TRAILING_REMARK, ' $1 …');
  const from = agreed.includes(BECOMES) ? (agreed.split(BECOMES)[0] ?? '') : '';
  const lines = listed(
    added
      .split(NEXT_LINE)
      .filter((line) => wordsIn(line).length > 0)
      .map((line) => code(line)),
  );

  const paths = votes.map(({ hunk, episode }) => (episode.through === 'script' ? '' : hunk.path));
  const [path = ''] = byFrequency(paths);
  const always =
    path !== '' &&
    paths.filter((other) => other === path).length > Math.max(2, votes.length * COMPANION_SHARE);
  const worded = (deed: string): Pick<Candidate, 'advice' | 'marks'> => ({
    advice: always ? `${deed} in ${code(path)}` : deed,
    marks: isPlainWord(name) && !SUPPRESSION.test(added) ? [] : [wordsIn(name).join('…')],
  });
  if (SUPPRESSION.test(added)) return worded(`where that is intended, add ${lines}`);
  // That each task added a `case` or a `const` says no more than the complaint does.
  if (wordsIn(added).length < 2 && isPlainWord(name)) return undefined;
  return worded(
    wordsIn(from).length > 0 ? `change ${code(from)} to ${lines}` : `${from ? 'use' : 'add'} ${lines}`,
  );
}

const BECOMES = ' ⇒ ';
const NEXT_LINE = ' ⏎ ';
const addedIn = (example: string): string => example.split(BECOMES).at(-1) ?? '';
const TRAILING_REMARK = /(?<=\S) +(\/\/|#|--) .*….*$/;

/** The lines of a hunk that hold the fix, after the line that they replaced if there is one. */
function exampleIn({ added, removed }: Hunk, leader: string, names: string[]): string {
  const holds = (line: string, wanted: string[]): boolean =>
    namesIn(line).some((name) => wanted.includes(name));
  const main = codeOf(added).find((line) => holds(line, [leader])) ?? '';
  const [from] = removed
    .filter((line) => likeness(line, main) > 1 / 5)
    .sort((a, b) => likeness(b, main) - likeness(a, main));
  if (from === undefined && removed.length === 1 && added.length === 1)
    return `${removed[0]}${BECOMES}${main}`;
  if (from !== undefined)
    return main.startsWith(from) ? main.slice(from.length).trim() : `${from}${BECOMES}${main}`;
  const lines = codeOf(added).filter((line) => holds(line, [leader, ...names]));
  return lines.slice(0, MOST_LINES).join(NEXT_LINE);
}
