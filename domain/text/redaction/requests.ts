import { isExpression, looksMadeUp } from './randomness.js';
import { endOf, matchesOf, type Span } from './spans.js';
import { isLiteral } from './values.js';

/** The first group of each is the secret, and ends the match. */
const IN_REQUESTS: [pattern: RegExp, isSecret?: (text: string) => boolean][] = [
  // scheme://user:password@host, and a token in place of the user
  [/:\/\/[^\s:/"']{0,100}:(?!\d{1,5}[/?])([^\s/"]{1,200}|[^\s@"]{1,100})(?=@[\w[$])/g],
  [/:\/\/([\w-]{20,200})(?=(?::[\w-]{0,20})?@)/g, looksMadeUp],
  // Go's user:password@tcp(host), and Oracle's thin:user/password@host
  [/:([^\s:/"']{1,100})(?=@(?:tcp|unix)\()/g],
  [/:thin:\w{1,100}\/([^\s@]{1,100})(?=@)/g],
  [
    /authorization\\?["']?\]? ?(?:=>|[:=,]) ?\\?["']?(?:(?:bearer|basic|token|digest|negotiate|apikey|bot) )?([\w.~+/=:-]{8,})(?![\w([])/gi,
    (text) => !/^[A-Z]?[a-z_.:-]+$/.test(text) && !isExpression(text),
  ],
  [/bearer ([\w.~+/=-]{12,})/gi, (text) => /\d/.test(text)],
  [/(?:cookie: |curl [^\n]{0,300}? (?:-b|--cookie) ["'])([\w.-]{1,100}=[^\n"'\\]+)/gi],
];

/** The credentials in addresses and headers. */
export function requestSecrets(text: string): Span[] {
  return IN_REQUESTS.flatMap(([pattern, isSecret = () => true]) =>
    matchesOf(pattern, text).flatMap((match): Span[] => {
      const secret = match[1] ?? '';
      const found = isLiteral({ text: secret, quoted: false }) && isSecret(secret);
      return found ? [[endOf(match) - secret.length, endOf(match)]] : [];
    }),
  );
}
