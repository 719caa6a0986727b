import { parsed } from '../../domain/text/parsed.js';
import type { Json } from '../../domain/text/redact.js';
import type { Line } from '../lines.js';

/** Undefined where the line is not JSON. */
export interface Value {
  line: number;
  value: Json | undefined;
}

/** A document must be held whole to be parsed. JSON Lines has no such limit. */
const LARGEST_DOCUMENT = 200 * 2 ** 20;

const valueOn = ({ number, text }: Line): Value => ({ line: number, value: parsed(text) });

/** The values of JSON Lines, or of JSON that was spread over lines. A list gives its items where `isList` says so. */
export async function* readValues(
  lines: AsyncIterable<Line>,
  isList: (items: Json[]) => boolean,
): AsyncGenerator<Value> {
  const spread = (found: Value): Value[] =>
    Array.isArray(found.value) && isList(found.value)
      ? found.value.map((value) => ({ ...found, value }))
      : [found];
  let held: Line[] = [];
  let size = 0;
  for await (const line of lines) {
    const opens = /^(?:\s*[[{]\s*$|\[\s*\{.*[,{[]\s*$|\{.{0,200}\[\s*$)/.test(line.text);
    if (held.length === 0 && !opens) {
      yield* spread(valueOn(line));
      continue;
    }
    held.push(line);
    size += line.text.length;
    // An unindented bracket closes a document, and a file may hold several, as `jq .` writes them.
    const whole = /^[\]}]+\s*$/.test(line.text) ? joined(held) : undefined;
    if (whole || size > LARGEST_DOCUMENT) {
      yield* whole ? spread(whole) : held.map(valueOn);
      [held, size] = [[], 0];
    }
  }
  const whole = joined(held);
  yield* whole ? spread(whole) : held.map(valueOn);
}

function joined(lines: Line[]): Value | undefined {
  const value = parsed(lines.map(({ text }) => text).join('\n'));
  return value === undefined ? undefined : { line: lines[0]?.number ?? 1, value };
}
