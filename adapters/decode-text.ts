import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The encoding that a file's byte order mark names. Null if it has none. */
export const markOf = getBOMEncoding;
export type Mark = ReturnType<typeof markOf>;

/**
 * A file's text without its byte order mark, by the WHATWG's algorithm. The second argument is for a file with no mark.
 * No statistical detector chooses it, since `chardet` reads "Crème brûlée à la carte" in Windows-1252 as ISO-8859-2.
 */
export const decodeText = (bytes: Uint8Array): string =>
  legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');

/** The bytes of a file that has this mark. With none, they are UTF-8. */
export function encodeText(text: string, mark: Mark = null): Buffer {
  const bytes = Buffer.from(mark ? `\uFEFF${text}` : text, mark?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return mark === 'utf-16be' ? bytes.swap16() : bytes;
}

/** The text of a file that we may edit. Undefined if writing it back would change its bytes, or if it is no text. */
export function editableText(bytes: Buffer): string | undefined {
  const text = decodeText(bytes);
  return !text.includes('\0') && encodeText(text, markOf(bytes)).equals(bytes) ? text : undefined;
}
