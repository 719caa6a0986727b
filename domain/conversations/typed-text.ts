// Hooks load this, so it imports no library.

/** What agents and editors wrap around text that the person did not type. */
const TAGGED = /<([a-z]+[-_][\w-]+|pasted|document|file|context|INSTRUCTIONS)\b[^>\n]*>[\s\S]*?(?:<\/\1>|$)/g;
const FENCED = /(```|~~~|""")[\s\S]*?(?:\1|$)/g;
const PASTE_MARK = /\[(?:Pasted|Image)[^\]\n]*\]/g;

/** Quoted, indented, a heading, a list item, a comment, a diff or a log. */
const COPIED_LINE = /^(?:\s{2,}|\t|\s*(?:[>#*+|$•-]|\/[/*]|\d+[.)] |\[?\d{4}-\d\d-\d\d))/;
/** All that follows these words is someone else's. */
const INTRODUCTION =
  /(?:\b(?:says?|said|wrote|writes|reads|this|these|following|below|here(?:'s| is| are))\b[^.!?:\n]{0,60}:\s|[:：]\s*\n|\b(?:summari[sz]e|translate|proofread|review|read|here(?:'s| is| are)|pasted?|look at)\b[^\n]{0,60}\n)/i;
/** People type a few lines. More than this was pasted. */
const MOST_TYPED_LINES = 5;

const QUOTATION = /"[^"\n]*"|“[^”\n]*”|「[^」\n]*」|`[^`\n]*`|(?<!\S)'[^'\n]*'(?!\w)/;
const SENTENCE = new RegExp(`(?:${QUOTATION.source}|[^.!?。！？\\n]|[.!?](?=\\S))+[.!?。！？]*`, 'g');

export const withoutMarkup = (prompt: string): string =>
  prompt.replace(/\r\n?/g, '\n').replace(TAGGED, '').replace(PASTE_MARK, '');

/** The sentences of a prompt that its author most likely typed. When in doubt, text counts as pasted. */
export function typedSentences(prompt: string): string[] {
  // A colon before a fence introduces the fence alone.
  const text = withoutMarkup(prompt)
    .replace(FENCED, '\0')
    .replace(/:?\s*\0/g, '\0')
    .trim();
  const introduction = INTRODUCTION.exec(text);
  const introduced = introduction && !/^\W*remember\b/i.test(text);
  const own = introduced ? text.slice(0, introduction.index + introduction[0].length) : text;
  const lines = own.split(/[\n\0]/).filter((line) => line.trim() !== '');
  if (/^(?:#|---|From:|Subject:)/.test(lines[0] ?? '')) return [];
  return (lines.length > MOST_TYPED_LINES ? lines.slice(0, 1) : lines)
    .filter((line) => !COPIED_LINE.test(line))
    .flatMap((line) => line.match(SENTENCE) ?? [])
    .map((sentence) => sentence.trim());
}
