export interface Line {
  /** From 1. */
  number: number;
  text: string;
  /** In a code block, where nothing is markup. */
  literal: boolean;
}

export interface Section {
  heading: string;
  /** The numbers of its heading's line and of its last line. */
  from: number;
  to: number;
  lines: Line[];
}

export class MalformedFile extends Error {
  constructor(
    readonly line: number,
    readonly reason: string,
  ) {
    super(`line ${line}: ${reason}`);
  }
}

export const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

/** The lines of a Markdown file outside comments. Throws where the rest of the file could be misread. */
export function visibleLines(text: string): Line[] {
  const lines: Line[] = [];
  let open: { line: number; close: RegExp; comment: boolean } | undefined;
  for (const [index, content] of linesOf(text).entries()) {
    const line = { number: index + 1, text: content };
    const fence = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/.exec(line.text)?.[1];
    if (open) {
      if (!open.comment) lines.push({ ...line, literal: true });
      if (open.close.test(line.text)) open = undefined;
    } else if (/^\s*<!--/.test(line.text)) {
      if (!line.text.includes('-->')) open = { line: line.number, close: /-->/, comment: true };
    } else if (/^(?:<{7}|>{7}) /.test(line.text)) {
      throw new MalformedFile(line.number, 'a merge conflict is unresolved');
    } else {
      if (fence) open = { line: line.number, close: new RegExp(`^ {0,3}${fence}+\\s*$`), comment: false };
      lines.push({ ...line, literal: fence !== undefined });
    }
  }
  if (open)
    throw new MalformedFile(open.line, `a ${open.comment ? 'comment' : 'code block'} is never closed`);
  return lines;
}

/** The file's `##` sections. What stands before the first is for people. */
export function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  for (const line of visibleLines(text)) {
    const heading = line.literal ? undefined : /^ {0,3}##\s+(.*)/.exec(line.text)?.[1];
    const current = sections.at(-1);
    if (heading !== undefined) sections.push({ heading, from: line.number, to: line.number, lines: [] });
    else if (!current && !line.literal && /^\s*(?:#{3,}\s|##[^\s#])/.test(line.text))
      throw new MalformedFile(line.number, 'an entry must start with a ## heading');
    else if (current) {
      current.lines.push(line);
      if (line.text.trim()) current.to = line.number;
    }
  }
  return sections;
}

/** Puts `lines` in the place of those numbered `from` to `to`, or else at the end. The file's line ends stay. */
export function withLines(text: string, lines: string[], place?: { from: number; to: number }): string {
  const all = linesOf(text);
  while (all.at(-1)?.trim() === '') all.pop();
  all.splice(place ? place.from - 1 : all.length, place ? place.to - place.from + 1 : 0, ...lines);
  const end = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  return all.join(end) + end;
}
