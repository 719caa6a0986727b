import { wordsOf } from './randomness.js';

/**
 * What a name says of its value.
 * - `password`: a secret, which may be a plain word (`DB_PASS`).
 * - `secret`: a secret that a program made (`apiKey`, `SECRET_KEY_BASE`).
 * - `related`: about a secret, so perhaps one (`tokenForBilling`, `password_min_length`).
 * - `key`: as often harmless (`cache_key`, `signature`).
 */
export type NameKind = 'password' | 'secret' | 'related' | 'key';

/** Every name that has a kind holds one of these. */
export const NAME_HINT =
  /pass|pw|secret|token|key|cred|auth|pat(?!h|ch|tern)|salt|pepper|sig(?!n[^a])|cookie|sess|jwt|_(?:pin|sk|otp)\b/gi;

// These match a name's words in lower case, joined by `_`.
const PASSWORD =
  'pass_?(?:word|phrase|code)|passwd|(?:^|_|db|pg|sql|ssh|ftp|smtp|mail|key|store|root|admin|user|require)(?:pass|pwd|pw)';
const KEY_USE =
  'api|app|access|private|priv|secret|signing|account|encryption|master|license|licence|auth|client|subscription|hmac';
const SECRET = `secret|token|credentials?|(?:${KEY_USE})_?key|(?:^|_)(?:pat|creds)|^(?:proxy_)?authorization|^(?:set_)?cookie|masterauth`;
const SUFFIX =
  '(?:_(?:base|(?<!token_)id|value|data|string|plain|b|hex|old|new|confirm|confirmation|prod|production|staging|dev|test|\\d+)){0,4}$';

const KINDS: [NameKind, RegExp][] = [
  // Alone, these also mean a passing test, a folder and a pattern.
  ['related', /^(?:pass|pat)$/],
  ['password', new RegExp(`(?:${PASSWORD})${SUFFIX}`)],
  ['secret', new RegExp(`(?:${SECRET})${SUFFIX}`)],
  ['related', new RegExp(`(?:${PASSWORD}|${SECRET})(?:_|$)|(?:^|_)auth$|_(?:pin|sk|otp)$`)],
  [
    'key',
    /(?:keys?|secrets|tokens|passwords|(?:^|_)(?:salt|pepper|sig|signature|jwt|cookie)|sess(?:ion)?id)(?:_\d+)?$/,
  ],
];

/** Only its end decides what a name holds. */
export const LONGEST_NAME = 80;

export function kindOf(name: string): NameKind | undefined {
  const words = wordsOf(name.slice(-LONGEST_NAME)).join('_').toLowerCase();
  return KINDS.find(([, pattern]) => pattern.test(words))?.[0];
}

/** Whether whatever stands under this name is a secret. `pwd` alone is as often a folder. */
export function isSecretName(name: string): boolean {
  const kind = kindOf(name);
  return (kind === 'password' || kind === 'secret') && name.toLowerCase() !== 'pwd';
}

const IDENTIFIES =
  /(?:^|_)(?:u?u?ids?|guid|sha|md|hash|digest|checksum|sum|integrity|etag|fingerprint|commit|rev|revision|ref|head|version|name|file|dir|path|branch)(?:_\d+)?$/;

/** Whether a random value under this name identifies something, and opens nothing. */
export function isIdName(name: string): boolean {
  return IDENTIFIES.test(wordsOf(name.slice(-LONGEST_NAME)).join('_').toLowerCase());
}
