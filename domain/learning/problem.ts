// The first sentence of a lesson: what fails, and how.
import { UNWRITTEN_MODULE } from '../actions/diagnostics.js';
import { COSMETIC_FLAG } from '../actions/formats.js';
import { isText, isValueOf } from '../actions/invocation.js';
import { invocationsIn } from '../actions/reading.js';
import { tally, unique } from '../tally.js';
import { clip } from '../text/clip.js';
import { commonForm, typicalOf } from './common-form.js';
import type { TaskEpisode } from './episode.js';
import { code, listed } from './wording.js';

export const LONGEST_QUOTE = 120;
const SPEAKER = /^(?:.*\bline …|\w*sh|\(eval\)(?::cd)?:…): |^\W+ /;
const RULE_AT_END = / [([][\w/@-]+[)\]]$/;

/** `fixKey` tells whether what was missing is missing for good, or was only asked for in the wrong way. */
export function problemOf(episodes: TaskEpisode[], fixKey = ''): string {
  const [first] = episodes;
  if (!first) return '';
  const { cause, subject, signature } = first.diagnostic;
  const name = code(subject ?? '');
  const quote = `“${quoteOf(episodes)}”`;
  if (signature === UNWRITTEN_MODULE) return `Code that names a module before it exists fails with ${quote}.`;
  if (cause === 'missing-path' && subject && /^$|^path /.test(fixKey))
    return `${name} does not exist in this project.`;

  const isProgram = cause === 'missing-command' || (cause === 'missing-module' && !subject?.includes('.'));
  const replaced =
    /^$|^command |^first .*\b(?:install|add|ci|sync)\b/.test(fixKey) &&
    !fixKey.includes(`command ${subject}`);
  if (isProgram && replaced) return `${name} is not available in this project (${quote}).`;
  if (cause !== 'work') return `${situationOf(episodes)} fails with ${quote}.`;
  const oneTest = episodes.every(({ diagnostic }) => diagnostic.signature === signature);
  return `${situationOf(episodes)} fails ${oneTest ? `at ${name}` : 'tests whose code is sound'}.`;
}

/** What the messages have in common. A long one keeps the rule's name at its end. */
function quoteOf(episodes: TaskEpisode[]): string {
  const messages = typicalOf(episodes.map(({ diagnostic }) => diagnostic.message));
  const message = commonForm(messages).replace(SPEAKER, '').replace(/[.:]$/, '');
  const [rule = ''] = RULE_AT_END.exec(message) ?? [];
  const said = clip(message.slice(0, message.length - rule.length), LONGEST_QUOTE - rule.length);
  return said.replace(/……$/, '…') + rule;
}

/** What failed: the tools, or the command with the arguments that nearly all the tasks gave it. */
function situationOf(episodes: TaskEpisode[]): string {
  const [usual, other] = tally(episodes, ({ during }) => during);
  if (!usual) return '';
  const [{ during, through }] = usual;
  if (through === 'script')
    return during.includes('/') ? 'A new script' : `A script run with ${code(during)}`;
  if (other && other.length * 4 >= episodes.length)
    return listed([code(during), code(other[0].during)], 'disjunction');
  return code(through.endsWith('tool') ? during : [during, ...sharedArguments(usual)].join(' '), 100);
}

function sharedArguments(episodes: TaskEpisode[]): string[] {
  const lists = episodes.map(({ call }) => invocationsIn(call)[0]?.args ?? []);
  const [first = []] = lists;
  const isShared = (word = ''): boolean =>
    lists.filter((args) => args.includes(word)).length * 4 >= lists.length * 3;
  const telling = first.filter((word, i) => {
    const lostValue =
      first[i + 1] !== undefined &&
      isValueOf(word, first[i + 1] ?? '') &&
      (!isShared(first[i + 1]) || isText(first[i + 1] ?? ''));
    return isShared(word) && !isText(word) && !COSMETIC_FLAG.test(word) && !lostValue;
  });
  return lists.length > 1 ? unique(telling) : [];
}
