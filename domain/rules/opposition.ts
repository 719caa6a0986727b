// Whether two directives seem to pull against each other. A person decides, so this is readier to say so than the
// write gate is. It reads English.
import { isStrong } from '../language/compare.js';
import { type Concept, readStatement } from '../language/reading.js';
import { areChoices, areOpposites } from '../language/vocabulary.js';

/** What a directive asks for and what it forbids, each as the words of one sentence. */
export interface Stance {
  asks: Concept[][];
  bans: Concept[][];
}

/** From this likeness of meaning on, two directives are about one thing, whatever their words. */
const SAME_SUBJECT = 0.8;
/** Otherwise, the share of a prohibition's words that the other must ask for.  */
const MOST_WORDS = 3 / 4;

/** Prohibitions with no "not" in them. */
const FORBIDS =
  /^(?:omit|leave out|stay away from|refrain from) |\b(?:is|are) (?:forbidden|banned|prohibited)\b/i;

export function stanceOf(text: string): Stance {
  const stance: Stance = { asks: [], bans: [] };
  for (const sentence of text.split(/[.;:!?]\s+|\n/)) {
    const words = readStatement(sentence.replace(FORBIDS, '')).filter(isStrong);
    // "Never commit without tests" sets a condition, and forbids nothing outright.
    if (words.some(({ denied, excluded }) => denied && excluded)) continue;
    // A prohibition runs on through its list: "Never log passwords, tokens and keys."
    const prohibits = FORBIDS.test(sentence) || words[0]?.denied;
    const isBanned = ({ denied, excluded }: Concept): boolean => prohibits || denied || excluded;
    stance.asks.push(words.filter((word) => !isBanned(word)));
    stance.bans.push(words.filter(isBanned));
  }
  return stance;
}

/** `likeness` is that of their meanings, from 0 to 1, where an embedder has given it. */
export function seemOpposed(a: Stance, b: Stance, likeness = 0): boolean {
  const [x, y] = [wordsOf(a), wordsOf(b)];
  // Two long rules about different things may share a word, such as "edit", that one of them forbids.
  const related = Math.max(shareOf(x, y), shareOf(y, x)) >= 1 / 3;
  const matches = (share: number): boolean => (likeness >= SAME_SUBJECT ? share > 0 : share >= MOST_WORDS);
  return (
    (related && (bansWhatIsAsked(a, b, matches) || bansWhatIsAsked(b, a, matches))) ||
    a.asks.some((own) => b.asks.some((other) => pickRivals(own, other)))
  );
}

const wordsOf = ({ asks, bans }: Stance): Concept[] => [...asks, ...bans].flat();

const isIn = (words: Concept[], { id }: Concept): boolean => words.some((word) => word.id === id);

/** The share of `words` that `others` have too. */
const shareOf = (words: Concept[], others: Concept[]): number =>
  words.filter((word) => isIn(others, word)).length / words.length;

function bansWhatIsAsked(own: Stance, other: Stance, matches: (share: number) => boolean): boolean {
  const unshared = own.bans.filter((ban) => !other.bans.some((theirs) => shareOf(ban, theirs) > 1 / 2));
  return unshared.some((ban) =>
    other.asks.some((ask) => matches(shareOf(ban, ask)) || (ask.length > 1 && matches(shareOf(ask, ban)))),
  );
}

/** Whether each picks its own value for one purpose: "install with npm", "use pnpm to install packages". */
function pickRivals(a: Concept[], b: Concept[]): boolean {
  const [onlyA, onlyB] = [a.filter((x) => !isIn(b, x)), b.filter((y) => !isIn(a, y))];
  const shared = a.length - onlyA.length;
  const purpose = Math.min(a.length, b.length) - 1;
  const isAmount = ({ numeric, role }: Concept): boolean => numeric && role === 'claim';
  const compete = (x: Concept, y: Concept): boolean =>
    areChoices(x.id, y.id) || (shared > 0 && (areOpposites(x.id, y.id) || (isAmount(x) && isAmount(y))));
  return 2 * shared >= purpose && onlyA.some((x) => onlyB.some((y) => compete(x, y)));
}
