// Words a rule from what was said about a task, with no model. It reads English.

import { terms } from '../language/terms.js';
import { LIMITS } from '../limits.js';
import { clip, oneLine } from '../text/clip.js';
import { withoutInjected } from '../text/injected.js';
import type { RemarkType } from './proposal.js';

export interface Remark {
  type: RemarkType;
  /** Only feedback has one. */
  verdict?: string;
  text: string;
}

const DISAPPROVAL =
  /reject|declin|den(?:y|ied)|bad|poor|wrong|incorrect|fail|negative|down|dislike|unhelpful|change|revis|rework|correct(?:ed|ion)|\bno(?:t|\b)|-1|👎/i;
const APPROVAL = /^(?:approv|accept|good|great|lgtm|no (?:change|issue|problem|comment))/i;
const LABEL = /^(?:rejected|declined|wrong|bad|no)\s*(?:[:,.–—-]+|because)\s*/i;
const LEAD_IN = /^(?:(?:please|and|but|so|also|just)\b,?\s*)+/i;
const FROM_NOW_ON = /^(?:next time|from now on|in (?:the )?future|going forward)\b[,:]?\s*(?:please\s+)?/i;
/** Meant for every task, whoever says it. */
const STANDING = /^(?:always|never)\b/i;
/** An instruction, which in a complaint is meant for the next task. */
const INSTRUCTION =
  /^(?:do not|don['’]?t|avoid|stop|make sure|ensure|remember to|only|prefer|use|ask|check|keep|run|include|escalate|confirm|verify)\b/i;
/** Says nothing without the sentence before it. */
const POINTS_BACK = /\bdo(?:ing)? (?:that|this|it|so)(?: again)?$/i;
const AGENT =
  /^(?:it|you|they|(?:the|this|your) (?:agent|assistant|bot|model|reply|answer|response|draft|patch|change|pr))\s+(?:also |just |still |again )?/i;

const VAGUE = new Set(
  terms(`not no never always avoid good bad wrong right great nice ok okay thanks awful terrible poor useless work
  works broken fail failed incorrect answer reply result job task try again redo fix like want really quite all
  make sure rejected nope better totally completely being`),
);

/** The verbs whose -ing form does not follow from their past. */
const IRREGULAR = new Map(
  `was:being were:being been:being ran:running run:running sent:sending gave:giving given:giving made:making
  wrote:writing written:writing rewrote:rewriting overwrote:overwriting took:taking taken:taking told:telling
  said:saying left:leaving broke:breaking broken:breaking put:putting set:setting kept:keeping went:going
  hid:hiding threw:throwing built:building chose:choosing spent:spending paid:paying sold:selling lost:losing
  cut:cutting got:getting forgot:forgetting misread:misreading spoke:speaking began:beginning`
    .split(/\s+/)
    .map((pair) => [pair.slice(0, pair.indexOf(':')), pair.slice(pair.indexOf(':') + 1)]),
);

function gerundOf(past: string): string | undefined {
  const verb = past.toLowerCase();
  if (IRREGULAR.has(verb) || !/^[a-z-]{2,}ed$/.test(verb) || /(?<!r|t)eed$/.test(verb))
    return IRREGULAR.get(verb);
  return verb.replace(/ied$/, 'yed').replace(/eed$/, 'eeed').replace(/ed$/, 'ing');
}

/** `offered a refund and closed the ticket` becomes `Avoid offering a refund and closing the ticket`. */
function avoiding(deed: string): string | undefined {
  if (!gerundOf(deed.split(' ')[0] ?? '')) return undefined;
  return `Avoid ${deed.replace(/(?<=^|\b(?:and|then) )[\w-]+/g, (word) => gerundOf(word) ?? word)}`;
}

/** What a complaint says of the agent, and the instruction that follows from it. The first that fits is taken. */
const COMPLAINTS: [RegExp, (rest: string) => string | undefined][] = [
  [/^(?:should not|shouldn['’]?t|should never) have /i, avoiding],
  [/^(?:(?:should|must)(?: not|n['’]?t| never)|(?:may|can) ?not|can['’]t) /i, (rest) => `Never ${rest}`],
  [/^should have /i, (rest) => `Make sure that you have ${rest}`],
  [/^(?:should|must|needs? to|ha(?:s|ve) to) (?:always )?/i, (rest) => `Always ${rest}`],
  [/^(?:forgot to|failed to|(?:did|does)(?: not|n['’]?t)) (?:even )?/i, (rest) => `Always ${rest}`],
  [/^never /i, (rest) => `Make sure that you have ${rest}`],
  [/^(?:keeps|kept) (?=\w+ing\b)/i, (rest) => `Avoid ${rest}`],
  [/^/, avoiding],
];

function fromComplaint(sentence: string): string | undefined {
  const said = sentence.replace(AGENT, '').replace(/\bits\b/g, 'your');
  const [pattern, instruct] = COMPLAINTS.find(([opening]) => opening.test(said)) ?? [];
  // With no subject, "outdated docs" would pass for a deed. "Offered a refund" shows itself by its object.
  const deed = AGENT.test(sentence) || /^\S+ (?:an?|the|to|not|have|my|our)\b/i.test(said);
  return deed && pattern ? instruct?.(said.replace(pattern, '')) : undefined;
}

function sentencesOf(text: string): string[] {
  return withoutInjected(text)
    .split(/(?<!\b(?:e\.g|i\.e|etc|vs))[.!;]+(?:\s+|$)|\n+|(?<=\?)\s+/)
    .map((sentence) => oneLine(sentence).replace(LABEL, '').replace(LEAD_IN, ''))
    .filter((sentence) => !POINTS_BACK.test(sentence) && saysSomething(sentence));
}

function saysSomething(sentence: string): boolean {
  return terms(sentence).filter((term) => !VAGUE.has(term)).length >= 2;
}

export function disapproves(verdict: string, text: string): boolean {
  return !APPROVAL.test(verdict) && (DISAPPROVAL.test(verdict) || LABEL.test(text));
}

/** The rule that a remark asks for, if any. Praise, questions and one-off advice ask for none. */
export function ruleFromRemark({ type, verdict = '', text }: Remark): string | undefined {
  const sentences = sentencesOf(text).filter((sentence) => !sentence.endsWith('?'));
  const complains = type === 'feedback' && disapproves(verdict, text);
  const instructions = sentences
    .filter(
      (sentence) =>
        STANDING.test(sentence) ||
        (type !== 'journal' && FROM_NOW_ON.test(sentence)) ||
        (complains && INSTRUCTION.test(sentence)),
    )
    .map((sentence) => sentence.replace(FROM_NOW_ON, ''));
  if (instructions.length > 0) return paragraphOf(instructions);
  if (!complains || sentences.length === 0) return undefined;
  const inferred = sentences.flatMap((sentence) => fromComplaint(sentence) ?? []);
  return paragraphOf(inferred.length > 0 ? inferred : [`Avoid this fault: “${sentences.join('. ')}”`]);
}

function paragraphOf(sentences: string[]): string {
  const text = sentences.map((sentence) => `${sentence.replace(/^[a-z]/, (first) => first.toUpperCase())}.`);
  return clip(text.join(' '), LIMITS.ruleCharacters);
}
