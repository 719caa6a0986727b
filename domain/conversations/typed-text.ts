// Hooks load this, so it imports no library.

/** What agents and editors wrap around text that the person did not type. */
const TAGGED = /<([a-z]+[-_][\w-]+|pasted|document|file|context|INSTRUCTIONS)\b[^>\n]*>[\s\S]*?(?:<\/\1>|$)/g;
const FENCED = /(```|~~~|""")[\s\S]*?(?:\1|$)/g;
const PASTE_MARK = /\[(?:Pasted|Image)[^\]\n]*\]/g;

/** Quoted, a heading, a table, a comment, a diff, a shell or a log. */
const COPIED_LINE = /^\s*(?:[>#+|$]|\/[/*]|\[?\d{4}-\d\d-\d\d)/;
/** People both type and paste lists. */
const LIST_MARK = /^\s*(?:[*•-]|\d+[.)])\s+|^(?:\s{2,}|\t)/;
/** All that follows these words may be someone else's. */
const INTRODUCTION =
  /(?:\b(?:says?|said|wrote|writes|reads|this|these|following|below|here(?:'s| is| are))\b[^.!?:\n]{0,60}:\s|[:：]\s*\n|\b(?:summari[sz]e|translate|proofread|review|read|here(?:'s| is| are)|pasted?|look at)\b[^\n]{0,60}\n)/i;
/** People type a few lines. More than this was probably pasted. */
const MOST_TYPED_LINES = 5;

const ENCLOSED = /"[^"\n]*"|“[^”\n]*”|「[^」\n]*」|`[^`\n]*`|(?<!\S)'[^'\n]*'(?!\w)|\([^()\n]*\)/;
/** After an initial, a short form or a space, and in an ellipsis. "Etc." ends a sentence only before a capital. */
const INNER_DOT =
  /(?<=(?:^|[\s.(])(?:[a-zа-я]|[A-Z](?<=\. ?.)|[Ee]g|ie|vs|cf|ex|ej|es|resp|esp|incl|excl|inkl|approx|bzw|bspw|ggf|evtl|ca|np|напр|Dr|Mrs?|Ms)|\s)\.|(?<=\b(?:etc|usw)|\.)\.(?! [A-Z])/;
const SENTENCE = new RegExp(
  `(?:${ENCLOSED.source}|[^.!?。！？\\n]|[.!?](?=\\S)|${INNER_DOT.source})+[.!?。！？]*`,
  'g',
);

export const withoutMarkup = (prompt: string): string =>
  prompt.replace(/\r\n?/g, '\n').replace(TAGGED, '').replace(PASTE_MARK, '');

/** A colon before a fence introduces the fence alone. */
const withoutCode = (prompt: string): string =>
  withoutMarkup(prompt)
    .replace(FENCED, '\0')
    .replace(/(?:(?<!\s):?\s*)?\0/g, '\0')
    .trim();

/** A line that ends with a comma goes on in the next. */
const linesOf = (text: string): string[] =>
  text
    .replace(/([,，、]) *\n *(?=\S)/g, '$1 ')
    .split(/[\n\0]/)
    .filter((line) => line.trim() !== '');

const sentencesOf = (lines: string[]): string[] =>
  lines
    .filter((line) => !COPIED_LINE.test(line))
    .flatMap((line) => line.replace(LIST_MARK, '').match(SENTENCE) ?? [])
    .map((sentence) => sentence.trim())
    .filter(Boolean);

/** The sentences of a prompt that its author may have typed: all but code, quotations and what programs add. */
export const proseSentences = (prompt: string): string[] => sentencesOf(linesOf(withoutCode(prompt)));

/** The sentences of a prompt that its author most likely typed. When in doubt, text counts as pasted. */
export function typedSentences(prompt: string): string[] {
  const text = withoutCode(prompt);
  const introduction = INTRODUCTION.exec(text);
  const introduced = introduction && !/^\W*remember\b/i.test(text);
  const lines = linesOf(introduced ? text.slice(0, introduction.index + introduction[0].length) : text);
  if (/^(?:#|---|From:|Subject:)/.test(lines[0] ?? '')) return [];
  const own = lines.length > MOST_TYPED_LINES ? lines.slice(0, 1) : lines;
  return sentencesOf(own.filter((line) => !LIST_MARK.test(line)));
}
