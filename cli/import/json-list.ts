// Items are only cut out here, and `JSON.parse` reads them. On an 8 MB list, `@streamparser/json` and `stream-json`
// take 1.6 and 2 times the CPU time, and one damaged item ends their reading, where here it costs only itself.
import type { Line } from '../lines.js';

const OPENS_LIST = /^\s*\[\s*\{\s*"/;

/**
 * Gives a file that is one JSON list of objects as JSON Lines, each item under the number of its first line, and
 * holds only one item at a time. Any other file passes as it is, and so does a list whose start is not `wanted`.
 */
export async function* asJsonLines(
  chunks: AsyncIterable<Line[]>,
  wanted: (start: string) => boolean = () => true,
): AsyncGenerator<Line[]> {
  const splitter = new ListSplitter();
  let isList: boolean | undefined;
  for await (const lines of chunks) {
    if (isList === undefined && lines.length > 0) {
      const start = lines.map(({ text }) => text).join('\n');
      isList = OPENS_LIST.test(start) && wanted(start);
    }
    yield isList ? lines.flatMap((line) => splitter.push(line)) : lines;
  }
  yield splitter.end();
}

class ListSplitter {
  #item: Line | undefined;
  #depth = 0;

  /** The items that end on this line. What is no item comes out too, for the reader to report. */
  push({ number, text }: Line): Line[] {
    const ended: Line[] = [];
    let from = 0;
    let quoted = false;
    for (let at = 0; at < text.length; at++) {
      const character = text.charAt(at);
      if (!this.#item) {
        if (/[\s,[\]]/.test(character)) continue;
        if (character !== '{') return [...ended, { number, text: text.slice(at) }];
        [this.#item, from] = [{ number, text: '' }, at];
      }
      if (character === '"') quoted = !quoted;
      else if (quoted) at += Number(character === '\\');
      else if (character === '{') this.#depth += 1;
      else if (character === '}' && --this.#depth === 0) {
        ended.push({ ...this.#item, text: this.#item.text + text.slice(from, at + 1) });
        this.#item = undefined;
      }
    }
    if (this.#item) this.#item.text += text.slice(from);
    return ended;
  }

  /** The item in which the file was cut off. */
  end(): Line[] {
    return this.#item ? [this.#item] : [];
  }
}
