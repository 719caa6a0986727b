// What is kept with no one's judgement. All else that may be an instruction is put to the agent, so in doubt nothing
// is kept here. Hooks load this, so it imports no library.

import { isAboutPerson, isDictated, lastingByWords } from './classifier.js';
import { after, has, without } from './cues.js';
import { hasRelativeDate, namesWeekday } from './dates.js';
import type { Statement } from './said.js';

const LONGEST_STATEMENT = 300;
/** The log-odds that the classifier must give a sentence whose form is plainly that of an instruction, or only may be. */
const NEEDED = { plain: 0, loose: 2 };

const OBJECTION =
  /^(?:(?:no+|nope|wrong|actually|again|stop|that's wrong|nein|non|não|nee|нет)\s*[,.!:;—–-]+\s*|no (?=we )|i (?:already |just )?told you(?: to| that)?[,:]? |you keep [^,.!;]+[,.!;]\s*|不对?[，,]\s*)+/i;
const FILLER = /^(?:(?:ok(?:ay)?|oh|and|also|but|please|btw|by the way|thanks|wait|actually)\b[,:]?\s+)+/i;

/** An English order that says it lasts. */
const ORDER =
  /^(?:(?:you (?:should|must)|(?:make|be) sure (?:to|you)|remember to) )?(?:always|never|do(?:n't| not) ever) /i;
/** An order goes on with a bare verb: "always fails" and "never had this" are complaints. */
const NO_BARE_VERB =
  /^(?:\w+(?:[^se]s|[^e]ed|[^r]ing|ught|ppy)|\d+|mind|the|an?|on|in|get|got|s(?:ee|een|aw|aid)|had|heard|knew|been|was|did|forget)\b/i;
const HABIT =
  /^we (?:always|never) |^(?:i|we) prefer \S+ \D|^stop \w+ing\b|, ever\W*$|\b(?:from now on|going forward)\W*$/i;
const OURS = /^(?:we|our|this|in (?:this|our)|here,? we)\b/i;
/** "…, it is generated": a reason's pronoun stands for what its own sentence has named. */
const REASON = /(?:[,;:]| because| since) (?:it|they|that)(?:'s|'re)? .*/i;
/** "Remember: you still need to…" reminds the agent of the work in hand. */
const OF_THIS_TASK =
  /\b(?:(?:you|we|i) (?:still|just|already|forgot|haven't|have not|didn't|did not)|i (?:asked|wanted)|(?:not|n't) \w+ yet)\b/i;
/** "We use docker here and the build fails" names a tool on the way to a report or a request. */
const GOES_ON =
  /\b(?:and|but|so) (?:the|my|our|now|i)\b|\bto \w+ (?:the|my) (?:bug|error|issue|problem|crash|failure)\b/i;
/** "In future versions we will…" is a plan. */
const PLAN = /\b(?:we|i)(?:'ll| will| plan to| are going to| am going to)\b/i;

const UNDO =
  /^(?:forget (?:that|what i (?:just )?said)|don't remember that|忘[了掉记]\S{0,4})\s*(?:[,，.!。！]|please|$)/i;
const FORGET = /^forget (?:that|what i said about|my preference (?:for|about)) (.{3,}?)[.!]*$/i;
const SHARE = /^(?:share|offer|propose) (?:that|this|it) (?:with|to) (?:the|my|our) team\W*$/i;

/** What a typed sentence says beyond doubt about its author's memory, read between its neighbours. */
export function statementIn(sentence: string, before = '', next = ''): Statement | undefined {
  const text = sentence.replace(OBJECTION, '').replace(FILLER, '');
  if (text.length > LONGEST_STATEMENT || /[?？:：吗呢]$/.test(text)) return undefined;
  if (UNDO.test(text)) return { type: 'forget' };
  if (SHARE.test(text)) return { type: 'share' };
  const about = FORGET.exec(text)?.[1];
  if (about) return { type: 'forget', about };

  const objects = OBJECTION.test(sentence) || (before !== '' && before.replace(OBJECTION, '') === '');
  const form = formOf(text, objects);
  const lasts = isDictated(text) || (form && lastingByWords(objects ? `no, ${text}` : text) >= NEEDED[form]);
  if (!lasts || has('perhaps', text) || !standsAlone(text) || after('exception', next) !== undefined)
    return undefined;
  if (OF_THIS_TASK.test(text) || [before, text, next].some(mayExpire)) return undefined;
  return { type: 'remember', text, everywhere: isAboutPerson(text) };
}

const mayExpire = (text: string): boolean =>
  has('temporary', text) || hasRelativeDate(text) || namesWeekday(text);

function formOf(text: string, objects: boolean): keyof typeof NEEDED | undefined {
  if (ORDER.test(text)) return NO_BARE_VERB.test(text.replace(ORDER, '')) ? undefined : 'plain';
  if (GOES_ON.test(text) || PLAN.test(text)) return undefined;
  // A convention is said of this project, or corrects the agent's choice of a tool.
  const [ours, here, tool] = [OURS.test(text), has('here', text), has('tool', text)];
  if (has('use', text) && (ours || tool) && (objects || here))
    return tool || (objects && here) ? 'plain' : 'loose';
  const recalls = /^(?:[^ ]| that | we )/.test(after('remember', text) ?? '');
  return recalls || HABIT.test(text) || after('fromNowOn', text) ? 'loose' : undefined;
}

/** "Never edit it by hand" would mean nothing in the next conversation. */
function standsAlone(text: string): boolean {
  const said = (after('remember', text) ?? text).replace(/^ that\b/, '').replace(REASON, '');
  return !has('pronoun', without(['here', 'fromNowOn'], said.replace(/`[^`]*`/g, '')));
}
