import { isUtf8 } from 'node:buffer';

const WIDE: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** A file's text: UTF-8, whose byte order mark is kept, or what Windows editors save instead. */
export function decodeText(bytes: Buffer): string {
  const wide = WIDE[bytes.toString('hex', 0, 2)];
  if (wide) return new TextDecoder(wide).decode(bytes);
  // Without `stream`, Node 20 decodes this encoding as Latin-1, and loses its quotes and dashes.
  return isUtf8(bytes) ? bytes.toString() : new TextDecoder('windows-1252').decode(bytes, { stream: true });
}
