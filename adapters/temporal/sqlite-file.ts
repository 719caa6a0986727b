// Node 20 has no SQLite. What we need of its file is simple to read: https://www.sqlite.org/fileformat2.html
import { closeSync, openSync, readSync } from 'node:fs';

const FILE_HEADER = 100;
const PAGE_TYPE = { interior: 5, leaf: 13 };
/** Far more than a list of tables takes. It ends a walk in circles through a damaged file. */
const MOST_PAGES = 1_000;

interface Pages {
  read(number: number): Buffer;
  /** The bytes of a page that may hold data. */
  usable: number;
}

/** Each table's `CREATE` statement. Undefined if the file is damaged, or is no SQLite database. */
export function sqliteTables(path: string): string[] | undefined {
  const fd = openSync(path, 'r');
  const bytesAt = (position: number, length: number): Buffer => {
    const bytes = Buffer.alloc(length);
    if (readSync(fd, bytes, { position }) < length) throw new RangeError('The file is cut short.');
    return bytes;
  };
  try {
    const header = bytesAt(0, FILE_HEADER);
    if (!header.toString('latin1').startsWith('SQLite format 3\0')) return undefined;
    const size = header.readUInt16BE(16);
    let pagesRead = 0;
    const read = (number: number): Buffer => {
      if (number < 1 || ++pagesRead > MOST_PAGES) throw new RangeError('The pages lead nowhere.');
      return bytesAt((number - 1) * size, size);
    };
    // The statement is a row's last column.
    return rowsUnder({ read, usable: size - header.readUInt8(20) }, 1).flatMap(
      (row) => /CREATE (?:VIRTUAL )?TABLE .*/s.exec(row.toString())?.[0] ?? [],
    );
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  } finally {
    closeSync(fd);
  }
}

/** The file's size less its free pages, which SQLite uses again but never gives back. */
export function sqliteBytesUsed(path: string): number {
  const [fd, header] = [openSync(path, 'r'), Buffer.alloc(FILE_HEADER)];
  try {
    readSync(fd, header);
    const [pageSize, pages, free] = [
      header.readUInt16BE(16),
      header.readUInt32BE(28),
      header.readUInt32BE(36),
    ];
    return (pages - free) * pageSize;
  } finally {
    closeSync(fd);
  }
}

function rowsUnder(pages: Pages, number: number): Buffer[] {
  const page = pages.read(number);
  const header = page.subarray(number === 1 ? FILE_HEADER : 0);
  const cells = (from: number): Buffer[] =>
    Array.from({ length: header.readUInt16BE(3) }, (_, i) =>
      page.subarray(header.readUInt16BE(from + 2 * i)),
    );
  if (header[0] === PAGE_TYPE.leaf) return cells(8).map((cell) => rowIn(pages, cell));
  if (header[0] !== PAGE_TYPE.interior) throw new RangeError('The page is no part of a table.');
  const children = [...cells(12).map((cell) => cell.readUInt32BE(0)), header.readUInt32BE(8)];
  return children.flatMap((child) => rowsUnder(pages, child));
}

/** A cell holds a row's length, its id and its start. A chain of pages holds the rest. */
function rowIn({ read, usable }: Pages, cell: Buffer): Buffer {
  const [length, afterLength] = varint(cell);
  const [, body] = varint(afterLength);
  const [least, most] = [Math.floor(((usable - 12) * 32) / 255) - 23, usable - 35];
  if (length <= most) return body.subarray(0, length);
  const surplus = least + ((length - least) % (usable - 4));
  const inCell = surplus <= most ? surplus : least;
  const parts = [body.subarray(0, inCell)];
  for (let next = body.readUInt32BE(inCell); next !== 0; ) {
    const page = read(next);
    parts.push(page.subarray(4, usable));
    next = page.readUInt32BE(0);
  }
  return Buffer.concat(parts).subarray(0, length);
}

/** A number of seven bits a byte, and what follows it. */
function varint(bytes: Buffer): [number, Buffer] {
  for (let value = 0, at = 0; ; at++) {
    const byte = bytes.readUInt8(at);
    value = value * 128 + (byte & 127);
    if (byte < 128) return [value, bytes.subarray(at + 1)];
  }
}
