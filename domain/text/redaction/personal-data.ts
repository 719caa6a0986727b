import { REDACTED } from './spans.js';

// `git@host:path` is an address of a repository, not of a person; nor are `logo@2x.png` and `vite@5.0.0-rc.next`,
// nor a decorator in a diff (`+@pytest.fixture`) or after an escaped line break.
const EMAIL =
  /(?<![\p{L}\d._%+-])(?!git@|[+-]@|(?<=\\)[nrt][+-]?@)[\p{L}\d._%+-]{1,64}@(?!\dx\.|\d+\.\d)(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,}/gu;

/** Only in the forms that nothing else takes: a bare run of digits is as likely an id or a time. */
const PHONE =
  /(?<![\w+.:/-])(?:\+[1-9]\d{0,2}(?:[ .-]?\(?\d{2,4}\)?){2}[ .-]?\d{3,5}|\(\d{3}\) ?\d{3}-\d{4}|\d{3}-\d{3}-\d{4})(?![\w-]|\.\d)/g;
const SOCIAL_SECURITY = /(?<![\w-])\d{3}-\d{2}-\d{4}(?![\w-])/g;
const CARD = /(?<![\w.-])(?:[45]\d{3}(?:[ -]?\d{4}){3}|3[47]\d{2}[ -]?\d{6}[ -]?\d{5})(?![\w-])/g;
const IBAN = /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b/g;

// Most texts have neither, and these searches are much quicker than those above.
const ADDRESS_HINT = /@[^\s@.]{1,63}\./;
const NUMBER_HINT = /\d(?:[ ().-]{0,2}\d){7}|[A-Z]{2}\d\d ?[A-Z\d]{4}/;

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

/** Without e-mail addresses, and phone, card, bank account and social security numbers. */
export function withoutPersonalData(text: string): string {
  const unaddressed = ADDRESS_HINT.test(text) ? text.replace(EMAIL, '[email]') : text;
  if (!NUMBER_HINT.test(text)) return unaddressed;
  return unaddressed
    .replace(IBAN, (found) => (isIban(found) ? '[account]' : found))
    .replace(CARD, (found) => (passesLuhn(found) ? '[card]' : found))
    .replace(SOCIAL_SECURITY, REDACTED)
    .replace(PHONE, '[phone]');
}
