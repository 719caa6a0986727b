// Text as locales, editors and spreadsheets write it.

/** Spaces of any width, hyphens and minus signs that look like ours, and marks that cannot be seen. */
const LOOKALIKE =
  /[\u1680\u2000-\u200b\u200e-\u2011\u202a-\u202f\u205f\u2060\u2066-\u2069\u2212\u3000\ufeff]/g;

const plainFor = (mark: string): string => (/\p{Zs}/u.test(mark) ? ' ' : /\p{Cf}/u.test(mark) ? '' : '-');

/** With ordinary spaces and hyphens. Many locales put a no-break space in a time, or between a number and its unit. */
export function withPlainSpaces(text: string): string {
  // Each line of a log passes here. With the one Latin-1 mark apart, the pattern need not scan Latin-1 text at all.
  const spaced = text.includes('\u00a0') ? text.replaceAll('\u00a0', ' ') : text;
  return spaced.search(LOOKALIKE) < 0 ? spaced : spaced.replace(LOOKALIKE, plainFor);
}

/** A whole number as text, with or without separators between its thousands. */
export const WRITTEN_INTEGER = String.raw`(?:\d{1,3}(?:[,_]\d{3})+(?!\d)|\d+)`;
const WHOLE = new RegExp(String.raw`^-?${WRITTEN_INTEGER}(?:\.0{1,2})?$`);

/** A whole number, also where it is written as a string, as JSON's writers do with 64-bit ones. */
export function readInteger(given: unknown): number | undefined {
  const text = typeof given === 'string' ? withPlainSpaces(given).trim().replaceAll(' ', ',') : '';
  const value = WHOLE.test(text) ? Number(text.replace(/[,_]/g, '')) : given;
  return typeof value === 'number' && Number.isInteger(value) ? value : undefined;
}
