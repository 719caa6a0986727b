import { z } from 'zod';
import { containment } from '../language/terms.js';
import { unique } from '../tally.js';
import { clip, oneLine } from '../text/clip.js';
import { type Block, readmeBlocks } from './readme-blocks.js';
import { evidentStack } from './stack.js';

/** What a README says of its project. A part that it is silent on is empty. */
export const Digest = z.object({
  purpose: z.string(),
  stack: z.array(z.string()),
  state: z.array(z.string()),
  concerns: z.array(z.string()),
  activeWork: z.array(z.string()),
});
export type Digest = z.infer<typeof Digest>;

export const PURPOSE_LENGTH = 360;
const POINT_LENGTH = 170;
const MOST_POINTS = 3;
const MOST_TECHNOLOGIES = 8;
/** The share of its terms from which a point repeats another. */
const REPEATED = 0.8;

export const HEADINGS = {
  purpose: /^(?:purpose|about|overview|introduction|description|summary|what is\b.*|简介|介绍|概要|소개)$/i,
  stack: /^(?:tech\w* )?stack$|^built with$|^technolog(?:y|ies)(?: used)?$|技术栈|技術スタック|기술 스택/i,
  state: /^(?:(?:project|current|development) )?(?:status|state|stability|maturity)$|状态|現状/i,
  concerns:
    /\b(?:concerns?|known (?:issues|problems|bugs)|limitations?|caveats?|risks?|gotchas|tech(?:nical)? debt)\b|已知问题|既知の問題/i,
  activeWork:
    /\b(?:roadmap|to-?dos?|in progress|(?:active|current|ongoing|future) (?:work|focus)|next steps|planned)\b|路线图|ロードマップ/i,
  /** About other things than the project. */
  aside: /sponsor|backer|testimonial|contribut|licen[cs]e|acknowledg|thanks|credits|citation|donat|赞助/i,
};

export const STATE =
  /\b(?:(?:is|in|still) (?:an? |currently |early |public )*(?:alpha|beta|experimental|preview|production|maintenance mode|active development)|under (?:active|heavy) development|no longer maintained|unmaintained|(?:project|repo\w*|package|library) (?:is|has been) (?:now )?(?:deprecated|archived)|superseded|stable release|not accepting)\b/i;
const THIS_PROJECT = /\bthis (?:project|repo\w*|package|library|tool|service)\b/i;
const WARNINGS = ['warning', 'caution', 'danger'];
const NOT_A_DESCRIPTION =
  /^(?:see|read|check|visit|join|click|star|help|get involved|install|scroll|follow|try|thanks?|please|note|warning|status|stack|copyright)\b|[:：]$|\s[|·]\s/i;

export function sentences(text: string): string[] {
  return text
    .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+(?=[\p{Lu}\p{Lo}`"“])|(?<=[。！？])\s*/u)
    .filter(Boolean);
}

/** As many whole sentences as fit. */
function opening(text: string, limit: number): string {
  const [first = '', ...rest] = sentences(text);
  let kept = first;
  for (const next of rest) {
    if (kept.length + next.length >= limit || NOT_A_DESCRIPTION.test(next)) break;
    kept += /[。！？]$/.test(kept) ? next : ` ${next}`;
  }
  return clip(kept, limit);
}

function describes({ type, text, linked, label }: Block): boolean {
  const prose = type === 'paragraph' || (type === 'quote' && !label);
  const words =
    text.split(' ').length + (text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0) / 2;
  return prose && words >= 3 && linked < 0.7 && !NOT_A_DESCRIPTION.test(sentences(text)[0] ?? '');
}

/** A section that is named for it, else a tagline and the first paragraph that describes. */
function purposeOf(blocks: Block[]): string {
  const title = blocks.findIndex(({ type, depth }) => type === 'heading' && depth === 1);
  const next = blocks[title + 1];
  const tagline = next?.type === 'heading' && next.text.split(' ').length >= 6 ? next.text : undefined;
  const prose = blocks.filter(describes);
  const named = prose.find(({ under }) => HEADINGS.purpose.test(under.at(-1) ?? ''));
  const lead = prose.filter(({ under }) => under.every((heading) => heading === tagline));
  const about = lead.find((block) => title < 0 || blocks.indexOf(block) > title) ?? lead[0];
  const stated = named && /^purpose$/i.test(named.under.at(-1) ?? '') ? named : undefined;
  const first =
    stated ??
    about ??
    named ??
    prose.find(({ under }) => !Object.values(HEADINGS).some((kind) => kind.test(under.join('\n'))));
  // A few words are a slogan, and what follows them says more.
  const second =
    first && first.text.length < 60 && !tagline ? (named ?? lead[lead.indexOf(first) + 1]) : undefined;
  const parts = unique([tagline, first?.text, second?.text].flatMap((text) => text ?? []));
  return opening(parts.map((part) => asSentence(opening(part, PURPOSE_LENGTH))).join(' '), PURPOSE_LENGTH);
}

export function asSentence(text: string): string {
  if (/[.!?。！？…]$/.test(text)) return text;
  return (
    text.replace(/[:：]$/, '') + (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]$/u.test(text) ? '。' : '.')
  );
}

/** Reads a README with no model. Every word that it gives stands in the README. */
export function digestReadme(readme: string): Digest {
  const all = readmeBlocks(readme).filter(
    ({ under }) => !under.some((heading) => HEADINGS.aside.test(heading)),
  );
  const blocks = all.filter(({ type }) => type !== 'heading' && type !== 'code');
  /** What stands under such a heading, or after such a label: `Status: beta`. */
  const said = (topic: RegExp): string[] =>
    blocks.flatMap(({ text, under }) => {
      if (under.some((heading) => topic.test(heading))) return /[:：]$/.test(text) ? [] : text;
      const [, label = '', value = ''] = /^([^:：]{2,20})[:：]\s*(.+)/.exec(text) ?? [];
      return topic.test(label) ? value : [];
    });

  const purpose = purposeOf(all);
  const listed = said(HEADINGS.stack);
  // Further down, such words are mostly about one feature or dependency.
  const stateSentences = blocks.flatMap(({ text, under }) =>
    sentences(text).filter((one) => STATE.test(one) && (under.length === 0 || THIS_PROJECT.test(one))),
  );
  const state = points([...said(HEADINGS.state), ...stateSentences.filter((one) => !purpose.includes(one))]);
  const warnings = blocks.filter(
    ({ label = '', text }) => WARNINGS.includes(label) || /^warning\b/i.test(text),
  );
  return {
    purpose,
    stack: listed.length > 0 ? stackOf(listed) : stackOf(evidentStack(all, purpose)),
    state,
    concerns: points([...said(HEADINGS.concerns), ...warnings.map(({ text }) => text)]).filter(
      (concern) => !state.some((one) => concern.includes(one)),
    ),
    activeWork: points([
      ...said(HEADINGS.activeWork),
      ...blocks.filter(({ type }) => type === 'todo').map(({ text }) => text),
    ]),
  };
}

/** The first few, without those that only say an earlier one again. */
export function points(texts: string[]): string[] {
  const kept: string[] = [];
  for (const point of texts.map((text) => opening(oneLine(text), POINT_LENGTH))) {
    const fresh = point !== '' && kept.every((earlier) => containment(point, earlier) < REPEATED);
    if (fresh && kept.length < MOST_POINTS) kept.push(point);
  }
  return kept;
}

export function stackOf(entries: string[]): string[] {
  return unique(entries.map((entry) => clip(oneLine(entry).replace(/\.$/, ''), 100))).slice(
    0,
    MOST_TECHNOLOGIES,
  );
}
