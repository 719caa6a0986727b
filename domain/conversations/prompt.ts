// Hooks load this, so it imports no library.
import { CLIPS } from '../limits.js';
import { clipMiddle, oneLine } from '../text/clip.js';
import { redact, redactAndClip } from '../text/redact.js';
import type { Statement } from './event.js';
import { typedSentences, withoutMarkup } from './typed-text.js';

/** All that leaves the person's machine of a prompt. */
export interface ReadPrompt {
  title?: string;
  statements: Statement[];
}

const LONGEST_STATEMENT = 300;
const MOST_STATEMENTS = 3;

const anyOf = (...parts: RegExp[]): RegExp => new RegExp(parts.map(({ source }) => source).join('|'), 'i');

const OBJECTION =
  /^(?:(?:no+|nope|wrong|actually|again|stop|that's wrong)\s*[,.!:;—–-]+\s*|no (?=we )|i (?:already |just )?told you(?: to| that)?[,:]? |you keep [^,.!;]+[,.!;]\s*|不对?[，,]\s*)+/i;
const FILLER = /^(?:(?:ok(?:ay)?|oh|and|also|but|please|btw|by the way|thanks|wait|actually)\b[,:]?\s+)+/i;
const HERE = /\b(?:here|in (?:this|our) (?:repo(?:sitory)?|project|code ?base|team))\b|这个项目|这里/i;

/** Words that make any sentence a standing one. */
const STANDING = anyOf(
  /^(?:from now on|from here on|going forward|in (?:the )?future|henceforth)\b(?!,? (?:we|i|it|this) (?:might|may|could|will))/,
  /\b(?:from now on|going forward)\W*$/,
  /^(?:you (?:should|must) |(?:make|be) sure (?:to|you) )?(?:always|never|don't ever|do not ever) (?!mind\b|the\b|an?\b|(?:gets?|got|saw|seen|said|had|knew|thought|forget|see|been)\b|\w+(?:[^se]s|[^e]ed|[^r]ing)\b)\w/,
  // "We never reach this line" reports a fault.
  /^(?:we|i) (?:always|never) (?:use|want|commit|push|merge|rebase)\b/,
  /^(?:don't|do not) .+, ever\W*$/,
  /^remember(?: this)?(?: that\b|[:,]| to (?:always|never)\b| we\b)/,
  /^(?:i|we) prefer\b/,
  /^stop (?:using|adding|writing|putting|apologi[sz]ing)\b/,
  /^(?:以后|今后|从现在(?:开始|起)|请?记住[，,：:]|永远不要|始终)/,
);
/** A project picks one of several, so "No, use pnpm" holds for the next task too, and "No, use blue" does not. */
const TOOL =
  /npm|pnpm|yarn|bunx?|deno|npx|uvx?|pip[3x]?|poetry|pipenv|conda|python3|maven|mvn|gradle|make|cmake|bazel|jest|vitest|mocha|playwright|cypress|pytest|unittest|tox|eslint|prettier|biome|ruff|mypy|pyright|docker|podman|rg|ripgrep|typescript|tabs|spaces/;
/** A convention, which counts where it corrects the agent or is said of this project. */
const CONVENTION = anyOf(
  /^(?:(?:here|in (?:this|our) \w+),? )?we (?:only |always |never |don'?t |do not )?(?:use|run|write|keep|put|name|commit|deploy|indent|test)\b/,
  /^(?:this|our) (?:repo(?:sitory)?|project|code ?base|team) (?:only |doesn't |does not )?uses?\b/,
  /^use \S+(?: here)?,? (?:not|instead of|rather than) \S+(?: here)?$/,
  new RegExp(
    `^(?:just |don'?t |do not )?use \`?(?:${TOOL.source})\`?(?: here| instead)?(?:,? please)?[.!]*$`,
  ),
  /^(?:don'?t|do not) use \S+?[,;]? (?:here\b|use \S+$)/,
  /^(?:don't |do not )?use .+ in (?:this|our) (?:repo(?:sitory)?|project|code ?base)\b/,
  /^(?:我们|这个项目|这里)\S{0,6}用/,
);
/** It points at something in the conversation, and would mean nothing in the next. */
const POINTS_BACK =
  /\b(?:do|use|using|adding|prefer|like) (?:it|that|this|those|them|option|the (?:\w+ one|first|second|third|last|other|former|latter|previous))\b/i;
const ONE_OFF =
  /\b(?:(?:just )?this once|just once|for now|for the moment|this time|today|temporarily|for this (?!repo|project|code)\w+|in this (?:case|session|chat|conversation|task|pr|file))\b|这一?次|暂时/i;
/** It is about the person, not their code. */
const PERSONAL =
  /\b(?:answers?|repl(?:y|ies)|respon(?:d|ses)|speak|talk|explain|call me|apologi[sz]\w+|everywhere|(?:all|every|any) (?:my )?(?:project|repo)s?)\b|回答|回复|解释/i;

const UNDO =
  /^(?:forget (?:that|what i (?:just )?said)|don't remember that|忘[了掉记]\S{0,4})\s*(?:[,，.!。！]|please|$)/i;
const FORGET = /^forget (?:that|what i said about|my preference (?:for|about)) (.{3,}?)[.!]*$/i;
const SHARE = /^(?:share|offer|propose) (?:that|this|it) (?:with|to) (?:the|my|our) team\W*$/i;

/** A greeting, an assent or a command to the agent's own program. */
const NO_REQUEST =
  /^(?:\/[\w:-]+|\/(?:model|compact|clear|resume|config|login|mcp|hooks)\b.*|(?:(?:hi|hello|hey|there|ok(?:ay)?|yes|yep|y|no|sure|thanks?|you|please|continue|go|on|ahead|good|morning|great|你好|好的?|谢谢|继续)(?![a-z])|[\s,.!?，。！])*)$/i;

/** Finds the corrections and standing instructions in a prompt, and the start of what else it asks. */
export function readPrompt(whole: string): ReadPrompt {
  const prompt = clipMiddle(whole, CLIPS.outputRead).replaceAll('’', "'");
  const sentences = typedSentences(prompt);
  const found = sentences.flatMap((sentence, i) => {
    const statement = statementIn(sentence, sentences[i - 1] ?? '', sentences[i + 1] ?? '');
    return statement ? [{ sentence, statement }] : [];
  });
  const rest = oneLine(
    found.reduce((text, { sentence }) => text.replace(sentence, ''), withoutMarkup(prompt)),
  );
  return {
    title: NO_REQUEST.test(rest) ? undefined : redactAndClip(rest, CLIPS.title),
    statements: found.slice(0, MOST_STATEMENTS).map(({ statement }) => statement),
  };
}

function statementIn(sentence: string, before: string, after: string): Statement | undefined {
  const text = sentence.replace(OBJECTION, '').replace(FILLER, '');
  if (text.length > LONGEST_STATEMENT || /[?？]$/.test(text)) return undefined;
  if (UNDO.test(text)) return { type: 'forget' };
  if (SHARE.test(text)) return { type: 'share' };
  const about = FORGET.exec(text)?.[1];
  if (about) return { type: 'forget', about: redact(about) };

  const objects = OBJECTION.test(sentence) || (before !== '' && before.replace(OBJECTION, '') === '');
  const convention = CONVENTION.test(text) && (objects || HERE.test(text) || /^(?:this|our)\b/i.test(text));
  if (!(STANDING.test(text) || convention) || POINTS_BACK.test(text)) return undefined;
  if (ONE_OFF.test(text) || [before, after].some(onlyLimits)) return undefined;
  const everywhere = !HERE.test(text) && (PERSONAL.test(text) || /^i prefer\b/i.test(text));
  return { type: 'remember', text: redact(text), everywhere };
}

/** "But just this once.", said of the sentence beside it. */
function onlyLimits(sentence: string): boolean {
  return ONE_OFF.test(sentence) && sentence.replace(ONE_OFF, '').trim().split(/\s+/).length <= 3;
}

const LANGUAGE =
  /\b(?:answer|reply|respond|speak|talk)\b(?: to me| only| always)* in (?:english|chinese|mandarin|japanese|korean|spanish|french|german|portuguese|italian|russian|ukrainian|polish|dutch|turkish|arabic|hindi|vietnamese)\b|用\S{1,2}[文语](?:回答|回复)/i;

/** Whether two preferences answer one question, in words too different for the write gate to see it. */
export function areAlternatives(a: string, b: string): boolean {
  return LANGUAGE.test(a) && LANGUAGE.test(b);
}
