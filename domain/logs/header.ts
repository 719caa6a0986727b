import { withPlainSpaces } from '../text/typed.js';
import { type Level, readLevel } from './level.js';
import { findTimestamp } from './timestamps.js';

/** A plain line, parted into what the logger put in front and what the program said. */
export interface Headed {
  stamp?: string;
  level?: Level;
  body: string;
}

const HEADER_CHARACTERS = 120;
const CONTEXT_CHARACTERS = 400;
/** How many fields may stand between the time and the level. */
const FIELDS_BEFORE_LEVEL = 8;

/** Two words in a row are a sentence, and a time after them is part of it. */
const SENTENCE = /^[\p{L}:]+ (?:\S+ )*?\p{Ll}+ |^\p{L}*\p{Ll}:? $|(?:^| )\p{Ll}+ \p{Ll}+:? /u;
const LEADING_LEVEL = /^(?:\[ ?(\w+) *\]:?|([A-Z]{3,})(?::(?:[\w.]+:)?|(?= ))) */;
const FIELD = /[^\s|,[\]]+/g;
const SYSLOG_STAMP = /^[A-Z][a-z]{2} +\d\d? [\d:]{8}$/;
/** `host program[pid]: `. */
const SYSLOG_ORIGIN = /^ \S+ (?:[^:[]{1,60}\[\d+\](?: \([^)]*\))?: |\S+: )?/;

/** What loggers write between the level and the message. */
const CONTEXT = new RegExp(
  `^(?:${[
    String.raw`[\s,:\]|-]+(?=[\s[])|[\s\]|]`, // separators
    String.raw`[^\s|]*\|`, // a field between bars
    String.raw`\[(?:[^[\]]|\[[^[\]]*\])*\]`, // a thread or request
    String.raw`(?:\S+ )?[\w./()-]+\[\d+\]:`, // a host and process
    String.raw`[a-z_][\w$-]*(?:\.[\w$-]+)+(?<!Error|Exception)(?::\d+\]?)?:?(?=\s)`, // a logger or source file
    String.raw`\d+(?= +(?:\[|-|\S+:\d+\]))`, // a process id
  ].join('|')})*`,
);

/** Reads a time and a level in any usual order and spelling. A line with neither is all body. */
export function readHeader(line: string): Headed {
  const outer = firstHeader(withPlainSpaces(line));
  if (!outer.stamp || outer.level) return outer;
  // A collector, such as syslog or a container runtime, puts its own header before the program's.
  const { stamp, level, body } = firstHeader(outer.body);
  return stamp && (level || SYSLOG_STAMP.test(stamp)) ? { stamp: outer.stamp, level, body } : outer;
}

function firstHeader(line: string): Headed {
  const time = findTimestamp(line.slice(0, HEADER_CHARACTERS));
  const before = line.slice(0, time?.index);
  if (!time || SENTENCE.test(before)) {
    const [lead = '', bracketed, bare] = LEADING_LEVEL.exec(line) ?? [];
    const level = readLevel(bracketed ?? bare);
    return { level, body: level && bracketed ? line.slice(lead.length) || line : line };
  }
  const { stamp } = time;
  const after = line.slice(time.index + stamp.length);
  const early = levelIn(before)?.level ?? readLevel(/^[IWEF](?=\d)/.exec(stamp)?.[0]);
  const late = levelIn(after);
  const rest = SYSLOG_STAMP.test(stamp) && !late ? after.replace(SYSLOG_ORIGIN, '') : after.slice(late?.end);
  const context = CONTEXT.exec(rest.slice(0, CONTEXT_CHARACTERS))?.[0] ?? '';
  return { stamp, level: early ?? late?.level, body: rest.slice(context.length) || rest.trim() || line };
}

/** A level is in capitals, or first, or in brackets. Otherwise `error` is a word of the message. */
function levelIn(text: string): { level: Level; end: number } | undefined {
  let position = 0;
  for (const { 0: field, index } of text.slice(0, HEADER_CHARACTERS).matchAll(FIELD)) {
    const name = field.replace(/^\w+[:.](?=\w+:?$)|[:/].*$/g, '');
    const level = readLevel(name);
    const marked = position === 0 || name === name.toUpperCase() || text[index - 1] === '[';
    // One letter is a level only among numbers, as in Android's logs.
    if (level && marked && (name.length > 1 || !/\p{L}/u.test(text.slice(0, index))))
      return { level, end: index + field.length };
    if (
      ++position > FIELDS_BEFORE_LEVEL ||
      (field.endsWith(':') && /^\s/.test(text.slice(index + field.length)))
    )
      return undefined;
  }
  return undefined;
}
