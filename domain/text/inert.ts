// Stored text stays text in a terminal and in a Markdown file.
import { withoutColours } from './clip.js';

/** Control characters but for line ends and tabs, and those that reorder text. */
const CONTROLS = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** It cannot move the cursor, recolour or retitle a terminal, or show its words in another order. */
export const withoutControls = (text: string): string => withoutColours(text).replace(CONTROLS, '');

const asEscape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;

/** For JSON and YAML, whose writers escape only the first 32 control characters. A terminal obeys the later ones too. */
export const escapeControls = (data: string): string => data.replace(/[\u007f-\u009f]/g, asEscape);

/** Where HTML or an image begins. */
const MARKUP = /<(?=[A-Za-z/!?])|!(?=\[(?!\[))/g;

export const hasMarkup = (text: string): boolean => text.search(MARKUP) >= 0;

/** For double-quoted YAML, which reads back as it was, while a renderer that knows no frontmatter finds no markup. */
export const escapeMarkup = (quoted: string): string => quoted.replace(MARKUP, asEscape);

/** A closed fence at the margin, or code that opens and closes on one line. */
const CODE = /^(`{3,})[\w+#-]*\n(?:(?! {0,3}\1).*\n)*\1$|(?<!`)(`{1,2})(?!`)[^`\n]+\2(?!`)/gm;

/** Each can make a renderer pair backticks in another way: a stray one, a fence, a link or its definition, a table. */
const UNCLEAR_PROSE = /`|~~~|\][(:]|^[ >:-]*\|[ |:-]*$/m;
/** So can a backtick that is escaped or that an address swallows, and a line end that only JavaScript knows. */
const UNCLEAR_BACKTICK = /[\u2028\u2029]|\\`|(?:\/\/|www\.)\S{0,2000}`/;

/**
 * Markdown that shows HTML and images as it would words, so that it runs nothing, fetches nothing and hides nothing.
 * Code stays as it is written, where every renderer will see that it is code.
 */
export function inertMarkdown(markdown: string): string {
  const text = withoutControls(markdown);
  const escaped = (prose: string): string =>
    prose.replace(/<(?=[A-Za-z/!?])/g, '&lt;').replace(/!\[(?!\[)/g, '!&#91;');
  if (UNCLEAR_BACKTICK.test(text) || UNCLEAR_PROSE.test(text.replace(CODE, 'code'))) return escaped(text);
  let [result, from] = ['', 0];
  for (const { 0: code, index } of text.matchAll(CODE)) {
    result += escaped(text.slice(from, index)) + code;
    from = index + code.length;
  }
  return result + escaped(text.slice(from));
}

/** The text that `inertMarkdown` was given. */
export const unescapeMarkdown = (markdown: string): string =>
  markdown.replace(/&lt;(?=[A-Za-z/!?])/g, '<').replaceAll('!&#91;', '![');
