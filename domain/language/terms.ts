import { stemmer } from 'stemmer';

/** Negations and words of order are absent on purpose: they change what a sentence means. */
const STOP_WORDS = new Set(
  `a an the this that these those it its i we you he she they my our your their me us them is are was were be been
  being am do does did has have had of to in on at by for with from as and or but so than then there here what which
  who how when where why can could would should will shall may might just also very s t please`.split(/\s+/),
);

const CJK = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]+)/u;

/** Longer runs of letters are hashes or data, which no one searches for and an index refuses. */
const LONGEST_TERM = 64;

/** Lower-case words in order, without Latin accents, with identifiers and paths split into their parts. */
export function words(text: string): string[] {
  const spaced = text
    .normalize('NFKD')
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .normalize('NFC')
    .replace(/\b(?:can['’]|canno|won['’])t\b|n['’]t\b/gi, ' not')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase();
  const runs = spaced.match(/[\p{L}\p{M}\p{N}]+(?:(?<=\d)\.\d+)*(?:\+\+|#)?/gu) ?? [];
  return runs.flatMap(splitCjk).filter((word) => word.length <= LONGEST_TERM);
}

/** Chinese, Japanese and Korean mark no word ends that we can use, so each pair of characters is a word. */
function splitCjk(run: string): string[] {
  return run.split(CJK).flatMap((part) => {
    if (!CJK.test(part)) return part ? [part] : [];
    const characters = [...part];
    return characters.length === 1 ? characters : characters.slice(1).map((next, i) => characters[i] + next);
  });
}

/** The stemmed words that carry meaning, in order. */
export function terms(text: string): string[] {
  return words(text)
    .filter((word) => !STOP_WORDS.has(word))
    .map((word) => stemmer(word));
}

/** The terms by which text is sought: `fetchCart` is also `fetchcart`, and `HTTPServer` also `http server`. */
export function queryTerms(text: string): string[] {
  const humped = text.match(/\b[A-Za-z][a-z]{0,30}[A-Z][A-Za-z]{1,30}\b/g) ?? [];
  const parted = humped.map((name) => name.replace(/([A-Z])(?=[A-Z][a-z]{2})/g, '$1 '));
  return [...new Set([...terms(text), ...terms(humped.join(' ').toLowerCase()), ...terms(parted.join(' '))])];
}

/** The terms under which text is indexed. A word of Chinese may be one character, so each is a term too. */
export function searchTerms(text: string): string[] {
  return [...new Set([...queryTerms(text), ...(text.normalize('NFKC').match(/\p{sc=Han}/gu) ?? [])])];
}

/** Equal for texts that differ only in case, spacing, Markdown marks and closing punctuation. */
export function plainForm(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[`"'“”‘’]|\*\*/g, '')
    .replace(/[.,;:!。]+(?=\s|$)/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The share of `text`'s terms that `within` has too. */
export function containment(text: string, within: string): number {
  const own = [...new Set(terms(text))];
  const others = new Set(terms(within));
  return own.length === 0 ? 0 : own.filter((term) => others.has(term)).length / own.length;
}
