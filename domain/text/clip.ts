const CUT_MARK = '\n[...cut...]\n';

/** Postgres refuses NUL in text, and a lone surrogate in JSON. */
export function storable(text: string): string {
  return text.replaceAll('\0', '').toWellFormed();
}

/** Without a terminal's colour and cursor codes. */
export function withoutColours(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: each code starts with the escape character
  return text.includes('\u001b') ? text.replace(/\u001b\[[\d;?]*[A-Za-z]/g, '') : text;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Every cut of users' text goes through this. It never leaves half of an emoji, which Postgres would refuse. */
function cut(text: string, start: number, end?: number): string {
  return text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
}

/** The first `limit` characters at most, with no mark of the cut. */
export function head(text: string, limit: number): string {
  return text.length <= limit ? text : cut(text, 0, limit);
}

/** At most `limit` characters, ending at a word where one is near. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${wholeHead(text, limit - 1).trimEnd()}…`;
}

/** Keeps both ends: commands and outputs say what they are at the start, and how they went at the end. */
export function clipMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor((limit - CUT_MARK.length) / 2);
  const tail = cut(text, -half).replace(/^\S{0,200}\s(?=.)/s, '');
  return wholeHead(text, half) + CUT_MARK + tail;
}

function wholeHead(text: string, limit: number): string {
  const space = text.lastIndexOf(' ', limit);
  return head(text, space > Math.max(limit * 0.7, limit - 200) ? space : limit);
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : many}`;
}
