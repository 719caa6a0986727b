import { clip, clipMiddle, withoutColours } from './clip.js';

export const REDACTED = '[redacted]';

const SECRET_WORD =
  '(?:password|passwd|passphrase|secret|token|credentials?|(?:api|access|private|secret|signing|account|encryption|master)[_-]?key)';
const SECRET_NAME = new RegExp(`${SECRET_WORD}$|^(?:authorization|cookie)$`, 'i');

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/** Lets `\b` also match after an escape, as in JSON (`\n`, `\u001b[1m`) and in a URL (`%20`). */
function alsoEscaped({ source, flags }: RegExp): RegExp {
  const start = String.raw`(?<!\w(?<!\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}m))`;
  return new RegExp(source.replace(/^(\(?)\\b/, `$1${start}`), flags);
}

/** Credentials that their shape gives away. */
const SHAPES = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{1,40}-----|$)/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g, // JWT
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g, // AWS
  /\bAIza[\w-]{30,}/g, // Google
  /\b(?:gh[pousr]_|github_pat_|glpat-|hf_|npm_|pypi-|llt_|whsec_|dop_v1_)(?=[\w-]*[A-Z\d])[\w-]{20,}/g,
  /\b(?:sk-|[sr]k_(?:live|test)_)(?=[\w-]*[A-Z\d])[\w-]{16,}/g, // OpenAI, Anthropic, Stripe
  /\b(?:xox[abeprs]|xapp)-[\w-]{10,}/g, // Slack
  /\bSG\.[\w-]{16,}\.[\w-]{16,}/g, // SendGrid
  /(?<=hooks\.slack\.com\/services\/)[\w/]+/g,
].map(alsoEscaped);

/** Credentials that their setting gives away. The first group is the setting, which stays. */
const SETTINGS = [
  /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)/g,
  /(\bauthorization["']?\s?[:=]\s?["']?(?:(?:bearer|basic|token) )?)[\w.~+/=-]{8,}/gi,
  /(\bbearer )(?=[\w.~+/=-]*\d)[\w.~+/=-]{12,}/gi,
  /(\b(?:set-)?cookie: )[^\n"']*=[^\n"']+/gi,
  /(\bcurl\b[^\n]{0,300}? (?:-u|--user) ["']?[^\s:]{1,100}:)[^\s"']+/g,
  /(\b(?:mysql|mysqldump|mariadb)\b[^\n]{0,300}? -p)\S+/g,
  /(\b(?:(?:docker|podman|az) login\b[^\n]{0,300}? -p|sshpass -p|redis-cli\b[^\n]{0,300}? -a) ["']?)(?![$<])[^\s"']+/g,
  /(\baws_secret_access_key )[\w/+]{40}/gi,
  /([?&](?:sig|signature|x-amz-signature|key)=)(?=[\w%+/-]*\d)[\w%+/=-]{12,}/gi,
  /([A-Z]_KEY=["']?)(?=[\w+-]*\d)[\w+=-]{16,}(?![\w./])/g,
  new RegExp(`(--[a-z-]{0,30}${SECRET_WORD} ["']?)(?![-$<])[^\\s"']+`, 'gi'),
  new RegExp(`(${SECRET_WORD}\\\\?["']? {0,3}(?::|=>?) {0,3}\\\\?["'])(?![$<])[^"'\\\\\\n]+`, 'gi'),
  new RegExp(`((?:${SECRET_WORD}|_pass|_pwd)=)(?![$<=["'\\\\])[^\\s&;,"'\`)]+`, 'gi'),
  // A password alone after its colon, as in YAML. People's passwords are often plain words.
  /((?:password|passwd|passphrase): +)(?!(?:required|incorrect|mismatch|undefined|optional|rejected|accepted|disabled)\b)[a-z_-]{8,}(?=\s*$)/gim,
  // After a colon or "is", only what looks made up: "token: expired" is a message, not a credential.
  new RegExp(
    `(${SECRET_WORD}(?:: ?| = |(?: (?:for|of) (?:the )?[\\w-]{1,40})? is )["'\`]?)(?![$<[]|(?:base|sha)\\d{1,3}-)(?=[^\\s"'\`]{0,100}[\\d!@#])[^\\s"'\`,;]{6,}`,
    'gi',
  ),
].map(alsoEscaped);

// `git@host:path` is an address of a repository, not of a person; nor are `logo@2x.png` and `vite@5.0.0-rc.next`.
const EMAIL =
  /(?<![\p{L}\d._%+-])(?!git@)[\p{L}\d._%+-]{1,64}@(?!\dx\.|\d+\.\d)(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,}/gu;

/** Only in the forms that nothing else takes: a bare run of digits is as likely an id or a time. */
const PHONE =
  /(?<![\w+.:/-])(?:\+[1-9]\d{0,2}(?:[ .-]?\(?\d{2,4}\)?){2}[ .-]?\d{3,5}|\(\d{3}\) ?\d{3}-\d{4}|\d{3}-\d{3}-\d{4})(?![\w-]|\.\d)/g;
const SOCIAL_SECURITY = /(?<![\w-])\d{3}-\d{2}-\d{4}(?![\w-])/g;
const CARD = /(?<![\w.-])(?:[45]\d{3}(?:[ -]?\d{4}){3}|3[47]\d{2}[ -]?\d{6}[ -]?\d{5})(?![\w-])/g;
const IBAN = /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b/g;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map((digit, i) => Number(digit) * (1 + (i % 2)));
  return digits.reduce((sum, digit) => sum + (digit > 9 ? digit - 9 : digit), 0) % 10 === 0;
}

function isIban(text: string): boolean {
  const compact = text.replaceAll(' ', '');
  const digits = [...compact.slice(4), ...compact.slice(0, 4)].map((character) =>
    Number.parseInt(character, 36),
  );
  return BigInt(digits.join('')) % 97n === 1n;
}

/** Removes credentials and personal data, and colour codes, which would hide them. Redacting twice changes nothing more. */
export function redact(text: string): string {
  const unshaped = SHAPES.reduce((rest, shape) => rest.replace(shape, REDACTED), withoutColours(text));
  const unset = SETTINGS.reduce((rest, setting) => rest.replace(setting, `$1${REDACTED}`), unshaped);
  return unset
    .replace(EMAIL, '[email]')
    .replace(IBAN, (found) => (isIban(found) ? '[account]' : found))
    .replace(CARD, (found) => (passesLuhn(found) ? '[card]' : found))
    .replace(SOCIAL_SECURITY, REDACTED)
    .replace(PHONE, '[phone]');
}

/** Whether an id or a name holds a key. The run of random characters tells one from `sk-learn-notes-2026`. */
export function holdsKey(id: string): boolean {
  const isRandom = (text: string): boolean => /[A-Za-z\d]{20}/.test(text);
  return isRandom(id) && SHAPES.some((shape) => id.match(shape)?.some(isRandom));
}

/** Redacts before the last cut, so that no secret survives as an unrecognisable half. */
export function redactAndClip(text: string, limit: number): string {
  return clip(redact(clipMiddle(text, limit * 4 + 8_000)), limit);
}

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Redacts and clips every string in `value`, and hides whatever stands under a secret's name. */
export function redactJson(value: Json, limit: number): Json {
  if (typeof value === 'string') return redactAndClip(value, limit);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => redactJson(item, limit));
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [
      redact(name),
      isSecretName(name) ? REDACTED : redactJson(item, limit),
    ]),
  );
}
