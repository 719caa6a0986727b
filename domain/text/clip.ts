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

/** At most `limit` characters, ending at a word where one is near, and never inside an emoji. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${wholeHead(text, limit - 1).trimEnd()}…`;
}

/** Keeps both ends: commands and outputs say what they are at the start, and how they went at the end. */
export function clipMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor((limit - CUT_MARK.length) / 2);
  const tail = text.slice(-half).replace(/^\S{0,200}\s(?=.)|^[\udc00-\udfff]/s, '');
  return wholeHead(text, half) + CUT_MARK + tail;
}

function wholeHead(text: string, limit: number): string {
  const space = text.lastIndexOf(' ', limit);
  if (space > Math.max(limit * 0.7, limit - 200)) return text.slice(0, space);
  return text.slice(0, limit).replace(/[\ud800-\udbff]$/, '');
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : many}`;
}
