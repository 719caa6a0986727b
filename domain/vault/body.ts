import { unique } from '../tally.js';

/** The tags that say something about a memory, and are none of its tags. */
export const MARKS = ['verified', 'provisional', 'contested'];

const CONFLICT_BEGIN = '<!-- lessonloop:conflict -->';
const CONFLICT_END = '<!-- /lessonloop:conflict -->';
const CONFLICT = `${CONFLICT_BEGIN}\\n(?:>.*\\n|\\n)*${CONFLICT_END}`;

/** Code comes first, since nothing in it is a comment or a tag. What is never closed runs to the end, once. */
const PARTS = new RegExp(
  [
    /^ {0,3}(?<fence>```|~~~)[\s\S]*?(?:\n {0,3}\k<fence>|(?![\s\S]))|`[^`\n]+`/.source,
    `[ \\t]?(?<aside>${CONFLICT}|<!--[\\s\\S]*?(?:-->|(?![\\s\\S]))|%%[\\s\\S]*?%%)`,
    `(?:^|[ \\t])#(?<mark>${MARKS.join('|')})(?![\\p{L}\\p{N}_/-])`,
  ].join('|'),
  'gimu',
);

export interface Body {
  /** What the note says to agents. */
  text: string;
  /** What it says to people alone: comments, and the other side of a conflict. */
  asides: string[];
  marks: string[];
}

function replaceParts(body: string, replace: (part: { aside?: string; mark?: string }) => boolean): string {
  return body.replace(PARTS, (whole: string, _fence: unknown, aside?: string, mark?: string) => {
    const closed = aside !== undefined && /(?:-->|%%)$/.test(aside);
    return (closed || mark) && replace({ aside, mark: mark?.toLowerCase() }) ? '' : whole;
  });
}

export function readBody(body: string): Body {
  const [asides, marks]: [string[], string[]] = [[], []];
  const text = replaceParts(body, ({ aside, mark }) => {
    if (aside) asides.push(aside);
    if (mark) marks.push(mark);
    return true;
  });
  return { text: text.trim().normalize('NFC'), asides, marks: unique(marks) };
}

/** Takes out the tags that would misstate the memory. */
export function withOnlyMarks(body: string, marks: string[]): string {
  return replaceParts(body, ({ mark }) => mark !== undefined && !marks.includes(mark));
}

/** A callout that keeps the text which a person's edit displaced. */
export function conflictBlock(displaced: string): string {
  const lines = [
    '[!warning] This was changed elsewhere while you edited it',
    'Your text stands. Take what you need from the other version, then delete this block.',
    '',
    ...displaced.split(/\r\n|[\n\r\u2028\u2029]/),
  ];
  return [CONFLICT_BEGIN, ...lines.map((line) => `> ${line}`.trimEnd()), CONFLICT_END].join('\n');
}

export const showsConflict = (text: string): boolean => text.includes(CONFLICT_BEGIN);
