import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { markOf } from '../adapters/decode-text.js';
import { messageOf } from '../domain/errors.js';

export interface Line {
  /** From 1, as an editor shows it. */
  number: number;
  text: string;
}

/** Streams a text file's lines that are not blank, whatever its line ends, as UTF-8 or UTF-16, gzipped or not. `-` is stdin. */
export async function* readLines(path: string, onBytes?: (count: number) => void): AsyncGenerator<Line> {
  for await (const lines of readLinesInChunks(path, onBytes)) yield* lines;
}

/** The same lines, many at a time: waiting for each one costs more than grouping a log's line does. */
export async function* readLinesInChunks(
  path: string,
  onBytes: (count: number) => void = () => {},
): AsyncGenerator<Line[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let number = 0;
  let rest = '';
  const numbered = (texts: string[]): Line[] =>
    texts
      .map((text) => ({ number: ++number, text: text.replace(/^\uFEFF/, '') }))
      .filter(({ text }) => text.trim() !== '');

  for await (const chunk of chunksOf(path, onBytes)) {
    decoder ??= new TextDecoder(markOf(chunk) ?? 'utf-8');
    // Only new text is searched, so a line of many megabytes costs no more than many short ones.
    const held = rest.endsWith('\r') ? '\r' : '';
    const [first = '', ...others] = (held + decoder.decode(chunk, { stream: true })).split(
      /\r*\n|\r(?!\r*$)/,
    );
    const texts = [(held ? rest.slice(0, -1) : rest) + first, ...others];
    rest = texts.pop() ?? '';
    yield numbered(texts);
  }
  yield numbered([rest + (decoder?.decode() ?? '')]);
}

async function* chunksOf(path: string, onBytes: (count: number) => void): AsyncGenerator<Buffer> {
  async function* stored(): AsyncGenerator<Buffer> {
    for await (const chunk of path === '-'
      ? process.stdin
      : createReadStream(path, { highWaterMark: 256 * 1024 })) {
      onBytes(chunk.length);
      yield chunk;
    }
  }
  const rest = stored();
  async function* startingWith(first: Buffer): AsyncGenerator<Buffer> {
    yield first;
    yield* rest;
  }
  try {
    const { value: first, done } = await rest.next();
    if (done) return;
    const gzipped = first[0] === 0x1f && first[1] === 0x8b;
    // The loop that reads the result is given any error.
    yield* gzipped ? pipeline(startingWith(first), createGunzip(), () => {}) : startingWith(first);
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${messageOf(error)}`);
  }
}
