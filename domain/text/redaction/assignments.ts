import { isSecretName, kindOf, LONGEST_NAME, NAME_HINT, type NameKind } from './names.js';
import { isExpression, isHex, isRandom, looksMadeUp } from './randomness.js';
import { endOf, matchAt, matchesOf, type Span } from './spans.js';
import { secretAt, type Value } from './values.js';

/**
 * How surely what follows a name is its value.
 * - `sure`: it is, as after `NAME=` or `--flag`.
 * - `quoted`: it is if quoted. A bare word may be a type, a variable or the rest of a message.
 * - `unsure`: the two only stand side by side.
 */
type Link = 'sure' | 'quoted' | 'unsure';

interface Form {
  link: Link;
  /** What stands between the name and the value. */
  between: RegExp;
  /** What must stand before the name. */
  before?: RegExp;
}

const QUOTE = String.raw`\\{0,3}["']`;
const NAME_END = String.raw`(?:${QUOTE}\]?|[\x60}]|\*\*)?`;
const SPACES = String.raw`[ \t]{0,40}`;
const sticky = (source: string): RegExp => new RegExp(source, 'iy');

/** The ways to give a name a value. The first that fits decides. */
const FORMS: Form[] = [
  // <add key="NAME" value="…"/>, and `name:` above `value:` in YAML and JSON
  {
    link: 'quoted',
    between: sticky(String.raw`(?:${QUOTE})?,?(?:\s|\\n){1,40}(?:${QUOTE})?value(?:${QUOTE})? ?[:=] ?`),
  },
  // <NAME>…</NAME>, and <name>NAME</name><value>…</value>
  {
    link: 'sure',
    between: /(?: [^<>\n]{0,80})?>(?:<!\[CDATA\[)?(?=[^<\n]{1,200}<\/)/y,
    before: /<(?:\w+:)?$/,
  },
  { link: 'sure', between: /(?:<\/\w{1,10}>|">)\s{0,40}<(?:value|string)>/y },
  // <entry key="NAME">…</entry>
  { link: 'sure', between: /">(?=[^<\n]{1,200}<\/)/y, before: /(?:key|name)="$/ },
  // ${NAME:-…}
  { link: 'sure', between: /:?[-=]/y, before: /\$\{$/ },
  // ok ? "NAME" : "…" assigns nothing, and `NAME == "…"` may compare any word.
  { link: 'unsure', between: /["'] : /y, before: /\? ["']$/ },
  { link: 'unsure', between: / ?[=!]==? ?(?=["'])/y },
  { link: 'sure', between: sticky(`${NAME_END}=(?![ >~])`) },
  // NAME: Type = "…"
  { link: 'quoted', between: /(?::[ \w&<>[\]|?.]{1,40}| [sS]tring|\[\]) = (?=\w?\\?["'`])/y },
  // NAME: …, NAME = …, NAME := …, NAME => …, and a block of YAML
  {
    link: 'quoted',
    between: sticky(String.raw`${NAME_END}${SPACES}(?:[:?]=|=>|<-|=|:(?!:)(?:\*\*| [|>]-?\r?\n)?)${SPACES}`),
  },
  // --NAME …, ENV NAME …, setx NAME …, config set NAME …
  { link: 'sure', between: / {1,8}(?![-|<>&#]|[A-Z_]+\b(?!-))/y, before: /(?:^|[\s"'])--?$/ },
  {
    link: 'sure',
    between: / {1,8}(?![-|<>&])/y,
    before:
      /(?:\b(?:ENV|ARG|setx|setenv)|\bset -[gxU]+|(?:config|configure|CONFIG) (?:set|SET)|git config(?: --\w+)?) (?:\S*[:.])?$/,
  },
  // setenv("NAME", "…"), setNAME("…"), env.NAME || "…", a table's cell, and any other space
  {
    link: 'unsure',
    between: sticky(
      String.raw`(?:(?:${QUOTE}[\])]?)?(?:, ?| (?:\|\||\?\?|or) | )|\()(?=${QUOTE})|[ \t]{1,40}(?:\| {1,40})?`,
    ),
  },
];

/** Words that follow `password:` in types, schemas and messages. */
const DESCRIPTION =
  /^(?:str|string|text|bytes|char|varchar|bool|boolean|number|int|any|unknown|never|object|optional|incorrect|invalid|wrong|mismatch|empty|blank|error|unset|hidden|\w+(?:ed|ing))$/i;

/** Whether a bare word is a variable, as in `connect(password=typed)` or `token=new_token`. */
function isVariable(name: string, { text, span }: Value, whole: string): boolean {
  if (!/[a-z]/.test(name) || !/^[A-Za-z_]+\d?!?$/.test(text) || isRandom(text)) return false;
  return (
    /[,)]/.test(whole.charAt(span[1])) || text === name || (/._|[a-z][A-Z]/.test(text) && !!kindOf(text))
  );
}

/** Settings often say where a secret is: `api_key: OPENAI_API_KEY`. */
const namesVariable = (text: string): boolean => /^[A-Z]+(?:_[A-Z]+)+$/.test(text) && isSecretName(text);

/** People's passwords are often plain words, which count where they end the line. */
function isPlainPassword({ text, span }: Value, whole: string): boolean {
  const endsLine = matchAt(/ {0,8}(?:\r?\n|\\n|#|$)/y, whole, span[1]) !== undefined;
  return (
    endsLine &&
    /^[\w-]{4,}$/.test(text) &&
    !DESCRIPTION.test(text) &&
    !/^[A-Z][a-z]+[A-Z]|^[A-Z_]+$/.test(text)
  );
}

/** Whether `text` is a secret under a name of this kind, by its looks alone. */
export function looksSecret(kind: NameKind, text: string): boolean {
  return kind === 'key' ? !/\s/.test(text) && (isRandom(text) || isHex(text)) : looksMadeUp(text);
}

function isSecret(name: string, kind: NameKind, link: Link, value: Value, whole: string): boolean {
  const { text, quoted, span } = value;
  if (kind === 'key' || kind === 'related') return (link !== 'unsure' || quoted) && looksSecret(kind, text);
  if (namesVariable(text)) return false;
  const isEnvironment = !/[a-z]/.test(name);
  if (link === 'unsure') return looksMadeUp(text) || (isEnvironment && quoted && /^[a-z]{8,}$/.test(text));
  if (quoted || (link === 'sure' && isEnvironment && !/[([]/.test(text))) return true;
  if (isExpression(text) || isVariable(name, value, whole)) return false;
  // People choose passwords and secrets, but not tokens and keys.
  const mayBeWord = kind === 'password' || /secret$/i.test(name);
  if (link === 'quoted') return looksMadeUp(text) || (mayBeWord && isPlainPassword(value, whole));
  // A sentence may name a flag: “--api-key requires a model”.
  return mayBeWord || whole[span[0] - 1] !== ' ' || !/^[a-z]{1,12}$/.test(text);
}

const NAME_TAIL = new RegExp(String.raw`(?:\w|[.-](?=\w)){0,${LONGEST_NAME}}`, 'y');

/** Where the name that holds `index` starts. The `n` of an escaped line break is no part of it. */
function nameStart(text: string, index: number): number {
  let start = index;
  while (start > index - LONGEST_NAME && /[\w.-]/.test(text.charAt(start - 1))) start--;
  if (start < index && text[start - 1] === '\\') start++;
  while (text[start] === '-') start++;
  return start;
}

/**
 * `requests.ts` reads the headers that have a scheme or several values. `PASS:` starts the name of a test, and "pass"
 * before a piece of code is a verb.
 */
const NO_ASSIGNMENT = /^(?:(?:[Pp]roxy-)?[Aa]uthorization\b|(?:[Ss]et-)?[Cc]ookie: |PASS: |[Pp]ass `)/;

/** The values that their names give away, in any language or format. */
export function assignedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let readTo = 0;
  for (const hint of matchesOf(NAME_HINT, text)) {
    if (hint.index < readTo) continue;
    const start = nameStart(text, hint.index);
    const end = endOf(hint) + (matchAt(NAME_TAIL, text, endOf(hint))?.length ?? 0);
    readTo = end;
    const name = text.slice(start, end);
    const kind = kindOf(name);
    if (!kind || NO_ASSIGNMENT.test(text.slice(start, end + 2))) continue;
    const before = text.slice(Math.max(start - LONGEST_NAME, 0), start);
    const form = FORMS.find(
      (form) => matchAt(form.between, text, end) && (form.before?.test(before) ?? true),
    );
    if (!form) continue;
    const index = end + (matchAt(form.between, text, end)?.length ?? 0);
    const span = secretAt(text, index, (value) => isSecret(name, kind, form.link, value, text));
    if (!span) continue;
    spans.push(span);
    readTo = span[1];
  }
  return spans;
}
