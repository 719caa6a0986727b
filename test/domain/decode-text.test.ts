import { expect, test } from 'vitest';
import { decodeText, editableText, encodeText, markOf } from '../../adapters/decode-text.js';

const TEXT = '“Crème brûlée” – 5 €\r\n';
const MARKED = `\uFEFF${TEXT}`;

test.for([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(MARKED)],
  ['UTF-16, as PowerShell writes it', Buffer.from(MARKED, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(MARKED, 'utf16le').swap16()],
])('a file in %s is read, and written back as it was', ([, bytes]) => {
  expect([decodeText(bytes), editableText(bytes)]).toEqual([TEXT, TEXT]);
  expect(encodeText(TEXT, markOf(bytes))).toEqual(bytes);
});

test('a file in Windows-1252 is read, but never edited', () => {
  const bytes = Buffer.from('\x93Cr\xe8me br\xfbl\xe9e\x94 \x96 5 \x80\r\n', 'latin1');
  expect([decodeText(bytes), editableText(bytes)]).toEqual([TEXT, undefined]);
});

test.for([
  ['holds a NUL', Buffer.from('a\0b')],
  ['is cut off within a character', Buffer.from(MARKED, 'utf16le').subarray(0, -1)],
])('a file that %s is never edited', ([, bytes]) => {
  expect(editableText(bytes)).toBeUndefined();
});
