import { looksMadeUp } from './randomness.js';
import { endOf, matchesOf, type Span } from './spans.js';
import { isLiteral, JUDGED_CHARACTERS, secretAt } from './values.js';

/** "Password" in common languages. Nothing else need be known of a language. */
const PASSWORD = [
  'pass(?:word|phrase|code|wort)|kennwort|wachtwoord|lösenord|passord|adgangskode|salasana',
  'mot de passe|contraseña|senha|palavra-passe|parola|hasło|heslo|jelszó|şifre|kata sandi|mật khẩu',
  'парол|κωδικός|סיסמ|كلمة (?:المرور|السر)|رمز عبور|पासवर्ड|পাসওয়ার্ড|รหัสผ่าน',
  '密码|密碼|口令|パスワード|暗証番号|비밀번호|암호',
].join('|');
/** These words have other meanings too, so their value must follow a link. */
const OTHER_SECRET = 'token|secret|credentials?|(?:api|access) key|密钥|密鑰|令牌|токен|トークン|토큰';
const SECRET_WORD = new RegExp(`(${PASSWORD})|${OTHER_SECRET}`, 'gi');

/** A value stands this near its word, in the same sentence. */
const REACH = 80;
const SENTENCE_END = /[.!?](?:\s|$)|[。！？\n]|\\n/;
/** The word is part of a name or of code, which `assignments.ts` reads. */
const IN_CODE = /^(?:[^\s:=\P{ASCII}]{4}|[a-z]{0,3}[^\sa-z:=\P{ASCII}])/u;

/** "Is", "to" and their like, just before a value. They let a plainer value count. */
const LINK = /(?:[:：=是为為はが는은—]| (?:is|was|to|ist|lautet|est|es|é|è|är|er|это|adalah|là)) ?$/i;
const OTHER_SCRIPT = /[^\p{ASCII}\p{Script=Latin}]/u;
const CANDIDATE = /["'`“‘「«]|[A-Za-z\d$@#!][!#-&*-~]*/g;

/** Letters, digits and the signs on the digits' keys: no path, address or expression. */
const isOneWord = (text: string): boolean => /^[\w!@#$%^&*+-]+$/.test(text);
const isStrong = (text: string): boolean =>
  text.length >= 8 && /\d/.test(text) && /[A-Z].*[a-z]|[!@#$%^&*]/.test(text);

function isPassword(word: string, before: string, after: string): boolean {
  if (!LINK.test(before)) {
    const isLastInLatin = /\d\d/.test(word) && !/\w/.test(after);
    return isOneWord(word) && looksMadeUp(word) && (isStrong(word) || isLastInLatin);
  }
  // Among words of another script, one in Latin letters stands out by that alone.
  const standsOut = /[是为為はが는은：] ?$/.test(before) && /^[a-z]{6,}$/.test(word);
  const isNumber = /^\d{4,}$/.test(word) && !/^ [a-z]/.test(after);
  return standsOut || isNumber || looksMadeUp(word);
}

const isToken = (word: string): boolean => isOneWord(word) && looksMadeUp(word) && /\d.*\d/.test(word);

/** The secret in `rest`, which is what follows a word for one. */
function secretIn(rest: string, ofPassword: boolean): Span | undefined {
  const near = rest.slice(0, REACH).replace(/^['’]s /, ' : ');
  if (IN_CODE.test(near)) return undefined;
  const sentence = near.split(SENTENCE_END, 1)[0] ?? '';
  for (const { 0: found, index } of matchesOf(CANDIDATE, sentence)) {
    const before = sentence.slice(0, index);
    if (/[=(){};]/.test(before.replace(/^ ?= ?$/, ''))) break;
    const linked = LINK.test(before);
    if (!linked && !ofPassword) continue;
    // Chinese and Japanese go on without a space.
    const end = found.length > 1 ? rest.slice(index).search(OTHER_SCRIPT) : -1;
    const span = secretAt(end < 0 ? rest : rest.slice(0, index + end), index, ({ text, quoted, span }) => {
      if (quoted) return linked && !/[:=] ?$/.test(before) && (ofPassword || looksMadeUp(text));
      return ofPassword ? isPassword(text, before, sentence.slice(span[1])) : isToken(text);
    });
    if (span) return span;
  }
  return undefined;
}

const BEFORE_ITS_WORD =
  /(?<=(?:^|\s)["'`]?([\w!@#$%^&*+-]{6,100}))["'`]? (?:as|is) (?:the|my|your|its|a) password/g;

/** "The login for staging is bob / Hunter22": a user, and then a password. */
const USER_AND_PASSWORD =
  /\b(?:log ?in|sign in|credentials|creds|account)\b[^\n/]{0,60}?(?::| is| are| with| as) [\w.@+-]{2,60} ?\/ ?([\w!@#$%^&*+-]{8,100})(?![\w/]|\.\w)/gi;

/** The passwords that a sentence tells. */
export function secretsInProse(text: string): Span[] {
  const spans: Span[] = [];
  for (const match of matchesOf(SECRET_WORD, text)) {
    const from = endOf(match);
    const span = secretIn(text.slice(from, from + REACH + JUDGED_CHARACTERS), match[1] !== undefined);
    if (span) spans.push([from + span[0], from + span[1]]);
  }
  for (const match of matchesOf(USER_AND_PASSWORD, text)) {
    const [, word = ''] = match;
    if (isStrong(word) && looksMadeUp(word)) spans.push([endOf(match) - word.length, endOf(match)]);
  }
  if (!text.includes(' password')) return spans;
  for (const { 1: word = '', index } of matchesOf(BEFORE_ITS_WORD, text))
    if (looksMadeUp(word) && isLiteral({ text: word, quoted: false }))
      spans.push([index - word.length, index]);
  return spans;
}
