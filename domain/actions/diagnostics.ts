import { z } from 'zod';
import { CLIPS } from '../limits.js';
import { tally, unique } from '../tally.js';
import { clip, oneLine } from '../text/clip.js';
import { withoutInjected } from '../text/injected.js';
import { leaves, parseJson } from '../text/json.js';
import {
  BUG,
  Cause,
  CHAINED,
  COMPILER_RULE,
  COMPLAINT,
  DIFFERS,
  EXCEPTION,
  FAILED,
  FILE_NEARBY,
  FORMATS,
  type Format,
  INNER_RULE,
  LABELLED,
  LINE_PREFIX,
  MESSAGE_FOLLOWS,
  NO_TESTS,
  NOISE,
  RULE_BELOW,
  RULE_IN_MESSAGE,
  SOME_TESTS,
} from './formats.js';
import { baseName, type Invocation } from './invocation.js';
import { pathsIn, withinProject } from './paths.js';
import { generalForm, maskValues, messageIn, NAME_MARK } from './signature.js';
import { isFileTool, isShellTool } from './tools.js';

/** One complaint in an action's output. */
export const Diagnostic = z.object({
  cause: Cause,
  /** Equal for the same complaint about the same thing, in any task. */
  signature: z.string(),
  /** Equal for the same complaint about anything: a rule's id, or the wording without its names. */
  family: z.string(),
  /** The signature that its line's wording alone gives, under which 0.1.0 filed a lesson about it. */
  formerly: z.string().optional(),
  /** With its values masked. */
  message: z.string(),
  /** What is missing, the test that failed, or the names in the message. */
  subject: z.string().nullable(),
  /** The files that it points into. */
  files: z.array(z.string()),
});
export type Diagnostic = z.infer<typeof Diagnostic>;

/** A diagnostic as it is read, before its lines are kept or dropped. */
export interface Complaint extends Diagnostic {
  /** Its own lines, and the code that they quote. */
  excerpt: string;
  /**
   * `certain` is a failure whatever the exit code. `clear` is one unless the command is known to have passed.
   * `possible` only explains a failure that is known, when nothing better does.
   */
  strength: 'certain' | 'clear' | 'possible';
}

/** The signature of any module that a task imports before it has written it. */
export const UNWRITTEN_MODULE = `unavailable:${NAME_MARK}`;

/** The family of every formatter's complaint. */
export const FORMATTING = 'rule:format';

/** The signatures under which a lesson about it may be filed, the closest first. */
export function signaturesOf({ cause, signature, family, formerly = family }: Diagnostic): string[] {
  return unique([signature, family, formerly, ...(cause === 'missing-module' ? [UNWRITTEN_MODULE] : [])]);
}

/** Whether a failure depends on what is installed or where files lie, which differs between projects. */
export const isLocal = (cause: Cause): boolean => cause === 'setup' || cause.startsWith('missing-');

const MOST_COMPLAINTS = 16;
const MOST_OF_A_FAMILY = 3;
/** A complaint's quoted code and notes lie within this many lines under it. */
const BLOCK_LINES = 24;
const EXCERPT_LINES = 7;
/** An unmarked complaint counts only this near the end. Earlier, it is progress or a log. */
const CLOSING_LINES = 3;
/** Output of this few lines is one message, which opens with what went wrong and goes on to details. */
const SHORT_OUTPUT = 6;

export interface Said {
  tool: string;
  input: string;
  cwd: string | null;
  invocations: Invocation[];
  output: string;
}

interface Match {
  at: number;
  cause: Cause;
  strength: Complaint['strength'];
  groups?: Partial<Record<'subject' | 'message' | 'file', string>>;
}

/** One for each distinct complaint in an output. */
export function complaintsIn(action: Said): Complaint[] {
  // After its first line, a file tool quotes what it was given.
  const lines = linesOf(action.output).slice(0, isFileTool(action.tool) ? 1 : undefined);
  const matches = matchesIn(lines, action);
  const values = leaves(parseJson(action.input) ?? []).flatMap(([, value]) =>
    value.length <= CLIPS.excerpt ? [value] : [],
  );
  const complaints = matches.slice(0, MOST_COMPLAINTS * 8).map((match, i) => {
    const end = Math.min(matches[i + 1]?.at ?? lines.length, match.at + BLOCK_LINES);
    return complaintAt(match, lines, lines.slice(match.at + 1, end), values, action);
  });
  const distinct = tally(complaints, ({ signature }) => signature).map((same) => ({
    ...same[0],
    files: unique(same.flatMap(({ files }) => files)).slice(0, MOST_OF_A_FAMILY),
    excerpt: unique(same.slice(0, MOST_OF_A_FAMILY).map(({ excerpt }) => excerpt)).join('\n'),
  }));
  return tally(distinct, ({ family }) => family)
    .flatMap((same) => same.slice(0, MOST_OF_A_FAMILY))
    .sort((a, b) => Number(a.cause === 'work') - Number(b.cause === 'work'))
    .slice(0, MOST_COMPLAINTS);
}

const ERROR_FIELD =
  /(?:^|\.)(?:error|errors\[\]|errors\.\w+|errorMessages\[\]|message|msg|detail|reason|error_description|stderr|stdout|output|text)$/i;

function linesOf(output: string): string[] {
  const fields = leaves(parseJson(output) ?? []).filter(([path]) => ERROR_FIELD.test(path));
  // A sentence says more than a code such as "invalid_request".
  const messages = fields
    .map(([, value]) => value)
    .sort((a, b) => Number(b.includes(' ')) - Number(a.includes(' ')));
  return withoutInjected(messages.length > 0 ? messages.join('\n') : output)
    .split(/[\r\n]+/)
    .map((line) =>
      clip(line, CLIPS.excerpt * 2)
        .replace(LINE_PREFIX, '')
        .trimEnd(),
    )
    .filter((line) => line.trim() !== '');
}

function matchesIn(lines: string[], { tool, invocations }: Said): Match[] {
  const shell = isShellTool(tool);
  const programs = new Set(invocations.map(({ words }) => baseName(words[0] ?? '')));
  const isSpoken = (line: string): boolean => {
    const speaker = /^(?:\S*\/)?([^\s:]+):(?: |\d+: |cd:)/.exec(line)?.[1] ?? '';
    return programs.has(speaker) || /^(?:(?:ba|z|da)?sh|\(eval\)|fatal)$/.test(speaker);
  };
  // What `cat` or `grep` prints is a file's text, however much it looks like an error.
  const onlyLooks = shell && invocations.every(({ role }) => role !== 'run');
  const telling = [...lines.keys()].filter((at) => {
    const line = lines[at] ?? '';
    return (
      /\p{L}/u.test(line) &&
      !NOISE.test(line) &&
      (!onlyLooks || isSpoken(line) || (at === 0 && /^error: /.test(line)))
    );
  });

  const known: Match[] = [];
  for (const at of telling) {
    const line = lines[at] ?? '';
    const previous = known.at(-1);
    if (CHAINED.test(line) && previous && EXCEPTION.test(lines[previous.at] ?? '')) known.pop();
    const match = knownMatch(lines, at, shell);
    if (match) known.push(match);
  }
  if (known.length > 0) return known;

  const where = (test: (line: string) => boolean, among = telling): number[] =>
    among.filter((at) => test(lines[at] ?? ''));
  const [empty] = ranNoTest(lines.join('\n'), invocations)
    ? where((line) => NO_TESTS.test(line), [...lines.keys()])
    : [];
  if (empty !== undefined)
    return [{ at: empty, cause: 'refusal', strength: 'certain', groups: { message: 'no test ran' } }];
  const [differs] = where((line) => DIFFERS.test(line));
  if (differs !== undefined) {
    const message = `the file differs from what it should be: ${DIFFERS.exec(lines[differs] ?? '')?.groups?.file}`;
    return [{ at: differs, cause: 'refusal', strength: 'possible', groups: { message } }];
  }
  const [stated] = where((line) => LABELLED.test(line.trim()) || (isSpoken(line) && COMPLAINT.test(line)));
  if (stated !== undefined) return [{ at: stated, cause: 'refusal', strength: 'clear' }];
  const complaints = where((line) => COMPLAINT.test(line), telling.slice(-CLOSING_LINES));
  if (complaints.length > 0)
    return complaints.map((at) => ({
      at,
      cause: 'refusal',
      strength: at === telling.at(-1) ? 'clear' : 'possible',
    }));
  // A tool's whole reply is its error. A program's words may be anything.
  const at = shell && telling.length > SHORT_OUTPUT ? telling.at(-1) : telling[0];
  return at === undefined || (shell && FAILED.test(lines[at] ?? ''))
    ? []
    : [{ at, cause: shell ? 'code' : 'refusal', strength: 'possible' }];
}

export const ranNoTest = (output: string, invocations: Invocation[]): boolean =>
  invocations.some(({ purpose }) => purpose === 'test') && NO_TESTS.test(output) && !SOME_TESTS.test(output);

function knownMatch(lines: string[], at: number, shell: boolean): Match | undefined {
  const line = lines[at] ?? '';
  // "order 17: not found" from an API is a refusal, not a shell that lacks a program.
  const fits = ({ cause, pattern }: Format): boolean =>
    (shell || cause !== 'missing-command') && pattern.test(line);
  const format = FORMATS.find(fits);
  if (format) {
    const cause = format.pattern === EXCEPTION && shell && BUG.test(line) ? 'code' : format.cause;
    return {
      at,
      cause,
      strength: format.certain ? 'certain' : 'clear',
      groups: format.pattern.exec(line)?.groups,
    };
  }
  const pointsAtCode = LABELLED.test(line) && /^\s*--> /.test(lines[at + 1] ?? '');
  if (pointsAtCode) return { at, cause: 'code', strength: 'clear' };
  return MESSAGE_FOLLOWS.test(lines[at - 1] ?? '') ? { at, cause: 'refusal', strength: 'clear' } : undefined;
}

function complaintAt(
  match: Match,
  lines: string[],
  below: string[],
  values: string[],
  action: Said,
): Complaint {
  const { at, cause, strength, groups = {} } = match;
  const line = lines[at] ?? '';
  const local = (text: string): string => withinProject(text, action.cwd);
  const formerly = `error:${generalForm(clip(maskValues(messageIn(line), values), CLIPS.excerpt))}`;
  const said = local(
    groups.file ? oneLine(groups.message ?? '').replace(/^error: /, '') : messageIn(groups.message ?? line),
  );
  const message = clip(maskValues(said, values), CLIPS.excerpt);
  const above = lines.slice(Math.max(0, at - 2), at);
  const excerpt = clip(
    local([...(/^\s*\^/.test(line) ? above : []), line, ...below.slice(0, EXCERPT_LINES)].join('\n')),
    CLIPS.excerpt * 2,
  );
  const base = { cause, strength, excerpt, message, formerly, files: [] };

  if (cause === 'work') {
    const subject = clip(oneLine(local(groups.subject ?? '')), 150);
    return {
      ...base,
      formerly: undefined,
      message: `${subject} failed`,
      subject,
      family: 'test',
      signature: `test:${subject}`,
    };
  }
  const missing = groups.subject ?? (cause === 'missing-path' ? pathsIn(action)[0] : undefined);
  if (missing) {
    const about = aboutMissing(cause, missing, line, action);
    return { ...base, ...about, ...(missing.endsWith('/') && { formerly: `${about.signature}/` }) };
  }

  const inFile = cause === 'code' || cause === 'rule';
  const file = groups.file ?? (inFile ? fileNear(lines, at) : undefined);
  const files = file ? [local(file)] : [];
  const rule = inFile ? ruleOf(groups.message ?? '', below, cause) : undefined;
  if (rule) {
    const inner = INNER_RULE.exec(said)?.groups?.rule;
    const subject = inner && inner !== rule ? inner : null;
    // A heading that is only the rule's name has its message below.
    const stated = said.includes(' ')
      ? said.replace(/^(?:warning|note|style|info): | \((?:warning|info|style|error)\)(?=:)/, '')
      : maskValues(oneLine(lines[at + 1] ?? '').replace(/^\W+|[.:]$/g, ''), []);
    const named = stated.includes(rule) ? stated : `${stated} (${rule})`;
    const family = `rule:${rule}`;
    const signature = subject ? `${family} ${subject}` : family;
    return { ...base, cause: 'rule', message: clip(named, CLIPS.excerpt), subject, files, family, signature };
  }
  const family = `error:${generalForm(message)}`;
  const subject = namesIn(said, below, values);
  const named = subject && !message.includes(subject) ? `${message}: ${subject}` : message;
  return {
    ...base,
    message: named,
    subject,
    files,
    family,
    signature: subject ? `${family} (${subject})` : family,
  };
}

function aboutMissing(
  cause: Cause,
  found: string,
  line: string,
  action: Said,
): Pick<Diagnostic, 'subject' | 'message' | 'family' | 'signature'> {
  const name = found.replace(/(?<=[^.])[./]$/, '');
  const typed = action.input.split(/[\s'"]+|::/).find((word) => word !== '' && name.endsWith(`/${word}`));
  const subject = withinProject(typed ?? name, action.cwd).replace(/^\.\//, '');
  const marked = maskValues(messageIn(line).replaceAll(found, '\0'), []);
  // A program and the module of its name are one tool: `pytest` and `python -m pytest` fail together.
  const kind = cause === 'missing-command' || cause === 'missing-module' ? 'unavailable' : cause;
  const message = clip(marked.replaceAll('\0', subject), CLIPS.excerpt);
  if (cause !== 'missing-option')
    return { subject, message, signature: `${kind}:${subject}`, family: `${kind}:${subject}` };
  const given = ({ args }: Invocation): boolean =>
    args.some((word) => word.startsWith(subject.replace(/^-?/, '-')));
  const family = `${kind}:${(action.invocations.find(given) ?? action.invocations[0])?.tool ?? action.tool}`;
  return { subject, message, signature: `${family} ${subject}`, family };
}

function ruleOf(message: string, below: string[], cause: Cause): string | undefined {
  const named = RULE_IN_MESSAGE.map((pattern) => pattern.exec(message)?.groups?.rule).find(Boolean);
  const noted = below.map((line) => RULE_BELOW.exec(line)?.groups).find(Boolean);
  const rule = named ?? (noted?.rule ?? noted?.lint)?.replaceAll('-', '_');
  if (rule) return COMPILER_RULE.test(rule) ? undefined : rule;
  return cause === 'rule' ? 'format' : undefined;
}

/** Compilers name the file on the line below. Linters name it once, above all its complaints. */
function fileNear(lines: string[], at: number): string | undefined {
  const nearest = [lines[at], lines[at + 1]?.includes('-->') ? lines[at + 1] : ''];
  const above = /^\s|^L:/.test(lines[at] ?? '') ? lines.slice(Math.max(0, at - 50), at).reverse() : [];
  return [...nearest, ...above].map((line) => FILE_NEARBY.exec(line ?? '')?.groups?.file).find(Boolean);
}

/** The first name that a message quotes, or ends with. Values of the call, ids and amounts are no names. */
function namesIn(message: string, below: string[], values: string[]): string | null {
  const quoted = /(?<!\w)(?:'([^']+)'|"([^"]+)"|`([^`]+)`|‘([^’]+)’)|: (\S+)$/
    .exec(message)
    ?.slice(1)
    .find(Boolean);
  const name = quoted ?? /^(?:\[ERROR\])?\s+symbol:\s+\w+ (\w+)/m.exec(below.join('\n'))?.[1];
  return name && name.length <= 80 && maskValues(name, values) === name ? name : null;
}
