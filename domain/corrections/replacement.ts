// Whether a person has changed their mind. The write gate finds statements that cannot both be true. Two choices for
// one purpose can, and yet the later one is all that the person wants.

import { compareStatements } from '../language/compare.js';
import { containment, terms } from '../language/terms.js';
import { has, without } from './cues.js';

/** One pick among several, such as a library for dates. */
interface Choice {
  chosen?: string;
  rejected: string[];
  /** Equal for picks that compete: what they are for, and what sort of thing they are. Empty if it is not said. */
  purpose: string;
}

const NAME = /(`[^`]+`|[\w@./+#-]*[\w/+#](?: [A-Z\d][\w.]*)?)/.source;
const REJECTED = new RegExp(
  `,? ?\\b(?:instead of|rather than|over|(?:don'?t|do not|never|stop|no longer) us(?:e|ing)|(?:and )?not) ${NAME}`,
  'g',
);
const USED_FOR = new RegExp(`\\b(?:uses?|prefers?|switch(?:ed)? to) ${NAME}(?: (?:for|as|to) (.+))?$`, 'i');
const DONE_WITH = new RegExp(`^(.+) (with|using|in|under) ${NAME}$`);
/** They say nothing of what a pick is for. */
const VAGUE = new Set(terms('all any every handle handling library package tool work'));

const LANGUAGE =
  /\b(?:english|chinese|mandarin|japanese|korean|spanish|french|german|portuguese|italian|russian|ukrainian|polish|dutch|turkish|arabic|hindi|vietnamese)\b|[中英日韩法德俄][文语]/i;

/** An instruction without the words that only say that it lasts, and without its reason. */
function gistOf(instruction: string): string {
  return without(['remember', 'fromNowOn', 'always', 'here', 'allProjects'], instruction)
    .replace(/(?: because|[,;] (?:it|they)\b).*|\b(?:please|instead(?! of))\b/gi, '')
    .replace(/\s+/g, ' ')
    .replace(/^[\s,:：，]*(?:in )?[\s,]*(?:we |i )?|(?: in)?[\s,.!。]*$/gi, '')
    .replace(/^[A-Z](?=[a-z'])/, (first) => first.toLowerCase());
}

/** UTC, camelCase and Luxon can all be "for dates". Only names of one sort compete, and plain plurals are no names. */
function sortOf(name: string): string | undefined {
  if (LANGUAGE.test(name)) return 'language';
  if (/case`?$/i.test(name)) return 'spelling';
  if (/^[A-Z]{2,}\b/.test(name)) return 'standard';
  if (/^[^@]*[/_]/.test(name)) return 'place';
  return has('tool', name) || !/^`?-|^[a-z]+(?:[^js]s|ing)$/.test(name) ? 'tool' : undefined;
}

function pickIn(gist: string): { name: string; aim?: string } | undefined {
  const [, used, aim] = USED_FOR.exec(gist) ?? [];
  if (used) return { name: used, aim };
  const [, deed, link = '', name = ''] = DONE_WITH.exec(gist) ?? [];
  const fits = /with|using/.test(link)
    ? /^[A-Z`]/.test(name) || has('tool', name)
    : sortOf(name) === 'place' || sortOf(name) === 'language';
  return deed && fits ? { name, aim: deed } : undefined;
}

function choiceIn(gist: string): Choice {
  const plain = (name = ''): string => name.replaceAll('`', '').toLowerCase();
  const rest = gist.replace(REJECTED, '').replace(/^[,; ]+/, '');
  const pick = has('never', rest) || has('dont', rest) ? undefined : pickIn(rest);
  const aim = terms(pick ? (pick.aim ?? '') : rest).filter((term) => !VAGUE.has(term));
  const sort = pick ? sortOf(pick.name) : 'tool';
  return {
    chosen: pick && plain(pick.name),
    rejected: [...gist.matchAll(REJECTED)].map(([, name]) => plain(name)),
    purpose: aim.length > 0 ? [sort ?? pick?.name, ...aim.sort()].join(' ') : '',
  };
}

const areRivals = (a: Choice, b: Choice): boolean =>
  Boolean(a.chosen && b.chosen) && compareStatements(`use ${a.chosen}`, `use ${b.chosen}`) === 'contradicts';

/** Whether the later of a person's instructions takes the place of the earlier. In doubt both stay. */
export function replaces(later: string, earlier: string): boolean {
  const [now, then] = [gistOf(later), gistOf(earlier)];
  if (compareStatements(now, then) !== 'different') return true;
  if ([now, then].every((gist) => has('answer', gist) && LANGUAGE.test(gist))) return true;
  const [a, b] = [choiceIn(now), choiceIn(then)];
  // A pick for one purpose is an exception to a general one, and leaves it standing.
  if (a.purpose !== '' && a.purpose !== b.purpose) return false;
  if (a.rejected.includes(b.chosen ?? '') || (a.purpose === b.purpose && b.rejected.includes(a.chosen ?? '')))
    return true;
  if (!a.chosen || !b.chosen || a.purpose !== b.purpose) return false;
  return a.purpose !== '' || areRivals(a, b);
}

/** Whether two instructions pick rival tools or share many words, so that the agent should judge if one replaces the other. */
export function areRelated(a: string, b: string): boolean {
  const topicOf = (text: string): string => without(['use', 'never', 'dont', 'prefer'], gistOf(text));
  const [x, y] = [topicOf(a), topicOf(b)];
  return (
    Math.max(containment(x, y), containment(y, x)) >= 0.5 ||
    areRivals(choiceIn(gistOf(a)), choiceIn(gistOf(b)))
  );
}
