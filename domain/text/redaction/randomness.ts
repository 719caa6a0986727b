/** Below this length, a random string cannot be told from an abbreviation. */
const SHORTEST_RANDOM = 16;
/** Bits of entropy for each character. Sixteen random characters have over 3, and `a1a1a1…` has 1. */
const LEAST_ENTROPY = 2.8;
/** In words, about 8 pairs of characters in 10 are usual ones. In random text, 2 are. */
const MOST_USUAL = 0.45;

/** Each letter, and those that usually follow it. These make up 95% of the pairs in programs' identifiers. */
const FOLLOWERS = [
  'a:bcdgilmnprstuvy b:aeilorsu c:acehiklortu d:adeilosu e:abcdefglmnpqrstvx f:aefiloru g:aehilnr',
  'h:aeiort i:abcdefglmnoprstvz j:e k:ei l:adeilostuy m:abeimopu n:acdefgiknostuv o:abcdgiklmnoprstuvw p:aeiloprstu',
  'q:u r:acdegikmnorstuvy s:acehiopstuy t:acehiorstuy u:abcdeilmnprst v:aei w:aeio x:ept y:np z:e',
].flatMap((row) => row.split(' '));

/** Two ASCII characters as one number, which is much quicker to look up than a string. */
const pairAt = (text: string, index: number): number =>
  text.charCodeAt(index) * 128 + text.charCodeAt(index + 1);

const USUAL_PAIRS = new Set(
  FOLLOWERS.flatMap(([first = '', , ...followers]) =>
    followers.flatMap((second) => [
      first + second,
      first.toUpperCase() + second,
      (first + second).toUpperCase(),
    ]),
  ).map((pair) => pairAt(pair, 0)),
);

/** The words of an identifier, in camelCase or any other style. Each run of digits counts as one. */
export function wordsOf(identifier: string): string[] {
  return identifier.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
}

function entropy(text: string): number {
  const counts = new Map<string, number>();
  for (const character of text) counts.set(character, (counts.get(character) ?? 0) + 1);
  const shares = [...counts.values()].map((count) => count / text.length);
  return -shares.reduce((sum, share) => sum + share * Math.log2(share), 0);
}

/** Whether letters follow each other as they do in words. A date or a counter is evidence of nothing. */
export function readsAsWords(text: string): boolean {
  let [pairs, usual] = [0, 0];
  for (const run of text.replace(/\d\d+/g, '0').split(/[^A-Za-z\d]+/))
    for (let i = 1; i < run.length; i++, pairs++) if (USUAL_PAIRS.has(pairAt(run, i - 1))) usual++;
  return usual >= pairs * MOST_USUAL;
}

/** Entropy alone would take `TestWriteCommitted_UTF8` for random, so the text must not read as words either. */
export function isRandom(text: string): boolean {
  // Names and slugs are split at every few characters, and keys seldom.
  if (text.length < SHORTEST_RANDOM || !/(?!\d{8})[A-Za-z\d]{9}/.test(text)) return false;
  return !readsAsWords(text) && entropy(text) >= LEAST_ENTROPY;
}

/** Base64 has slashes as a path does, but is random throughout, and has digits and many capitals. */
export function isBase64(text: string): boolean {
  const capitals = text.match(/[A-Z]/g)?.length ?? 0;
  return (
    /^[A-Za-z\d+/]+=*$/.test(text) && /[\d+=]/.test(text) && capitals * 5 > text.length && isRandom(text)
  );
}

/** A hash or a UUID. Only its name can tell whether it is a secret. */
export const isHex = (text: string): boolean => /^(?:0x)?[\da-f][\da-f-]{15,}$/i.test(text);

const TECHNICAL_TERM =
  /^(?:base|sha|md|utf|aes|rsa|[ehpr]s|ed|argon|pbkdf|pkcs|oauth|x|u?int|float|[uif]|ipv|iso|rfc|python|v)-?\d{1,5}(?:[a-z]{0,2}|[-_].*)$/i;
const NUMBER_WITH_UNIT = /^\d[\d.,_]*(?:-[a-z]+|[a-zµ]{0,3})$/;
const BRACKETED_OR_PATH = /^[([{]|^[\w.-]+\/[\w./-]+$/;
const CODE = /^[*&!@#]*[A-Za-z_][\w$]*(?:(?:\??\.|::|->)[A-Za-z_][\w$]*)*(?:[([<].*|!)?$/;

/** Whether a person or a program could have made it up as a password: `hunter22`, but not `expired` or `sha256`. */
export function looksMadeUp(text: string): boolean {
  if (text.length < 6 || /\s/.test(text)) return false;
  if (isRandom(text) || isHex(text)) return true;
  if ([TECHNICAL_TERM, NUMBER_WITH_UNIT, BRACKETED_OR_PATH].some((harmless) => harmless.test(text)))
    return false;
  return /[A-Za-z]/.test(text) && /\d|\w[!@#$%^&]/.test(text) && !isExpression(text);
}

/** A call, an index or a member: `os.environ[name]`, `self.token`. */
export function isExpression(text: string): boolean {
  return CODE.test(text) && /^[\w$*&!@#]+(?:[.([<]|\?\.|::|->)/.test(text) && !isRandom(text);
}
