// Fixes for which the tasks' edits share no name, but a place: the quoted line, or one other file.
import { SUPPRESSION } from '../actions/formats.js';
import { sum, tally, unique } from '../tally.js';
import { type Background, logOddsAgainstChance, namesAdded } from './background.js';
import type { Candidate } from './candidate.js';
import { likeness } from './common-form.js';
import type { TaskEpisode } from './episode.js';
import { code, listed } from './wording.js';

type Hunk = TaskEpisode['hunks'][number];

const LEAST_TASKS = 3;
const LEAST_SURPRISE = 4;
/** A longer rewrite is no example that anyone could follow. */
const EXAMPLE = { lines: 2, characters: 70 };

/** Tasks satisfy a rule in words of their own. The rewrite that is most like the others' shows how. */
export function typicalRewrite(cured: TaskEpisode[]): Candidate[] {
  const isExample = ({ located, removed, added }: Hunk): boolean =>
    located &&
    removed.length === 1 &&
    added.length > 0 &&
    added.length <= EXAMPLE.lines &&
    likeness(removed.join(), added.join()) >= 1 / 3 &&
    [...removed, ...added].every((line) => line.length <= EXAMPLE.characters && !SUPPRESSION.test(line));
  const examples = cured.flatMap((episode) => {
    const hunk = episode.diagnostic.cause === 'rule' ? episode.hunks.find(isExample) : undefined;
    return hunk ? [{ episode, hunk, shape: shapeOf(hunk) }] : [];
  });
  // A linter of linters has rules with nothing in common.
  const [alike = []] = tally(examples, ({ episode }) => episode.diagnostic.signature);
  const typicality = ({ shape }: { shape: string }): number =>
    alike.filter((other) => other.shape === shape).length;
  const [best] = alike.toSorted(
    (a, b) => typicality(b) - typicality(a) || a.hunk.added.join().length - b.hunk.added.join().length,
  );
  if (!best || alike.length < LEAST_TASKS) return [];
  const { removed, added } = best.hunk;
  const advice = `rewrite it, as ${code(removed[0] ?? '')} became ${listed(added.map((line) => code(line)))}`;
  const episodes = alike.map(({ episode }) => episode);
  return [
    {
      key: `rewrite ${best.episode.diagnostic.signature}`,
      advice,
      marks: [],
      byEdit: true,
      byExample: true,
      obvious: true,
      cured: episodes,
      strength: 1, // A rewrite of the quoted line says more than the name of another file.
    },
  ];
}

const shapeOf = ({ removed, added }: Hunk): string =>
  `${added.length} ${namesAdded(removed.join('\n'), added.join('\n'))}`;

/** A check that wants a change in some other file than the task's own: a changelog, a list of modules, a schema. */
export function agreedFile(cured: TaskEpisode[], background: Background): Candidate[] {
  const votes = cured
    .filter(
      ({ through, diagnostic: { cause } }) => through !== 'script' && cause !== 'work' && cause !== 'code',
    )
    .flatMap((episode) => {
      const elsewhere = episode.hunks.filter(
        ({ path }) => path !== '' && !episode.diagnostic.files.includes(path),
      );
      return unique(elsewhere.map(({ path }) => path)).map((path) => ({ path, episode }));
    });
  return tally(votes, ({ path }) => path).flatMap((same) => {
    const [{ path }] = same;
    const chance = background.ofEdit(path, same.length);
    const strength = logOddsAgainstChance(
      same.length,
      sum(cured.map(({ hunks }) => 1 - (1 - chance) ** hunks.length)),
    );
    if (same.length < Math.max(LEAST_TASKS, (cured.length * 2) / 3) || strength < LEAST_SURPRISE) return [];
    const episodes = same.map(({ episode }) => episode);
    const line = episodes.at(-1)?.hunks.find((hunk) => hunk.path === path)?.added[0];
    const advice = line ? `add a line such as ${code(line)} to ${code(path)}` : `edit ${code(path)}`;
    return [
      {
        key: `file ${path}`,
        advice,
        marks: [path],
        byEdit: true,
        byExample: true,
        cured: episodes,
        strength: 0,
      },
    ];
  });
}
