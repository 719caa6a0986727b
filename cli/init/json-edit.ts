// jsonc-parser's own edits reformat the lines beside them. These touch no other byte, and each undoes the other.
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { Json } from '../../domain/text/redact.js';

export type JsonPath = (string | number)[];

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    throw new Error(`line ${line} is not valid JSON (${printParseErrorCode(error.error)})`);
  }
  if (tree?.type !== 'object') throw new Error('it does not hold a JSON object');
  return tree;
}

export function valueAt(text: string, path: JsonPath): Json | undefined {
  const node = findNodeAtLocation(treeOf(text), path);
  return node && JSON.parse(JSON.stringify(getNodeValue(node)));
}

/** Adds a property, with the objects that lead to it. A path that ends in a number appends to a list. */
export function add(text: string, path: JsonPath, value: Json): string {
  const [key, parent] = [path.at(-1), path.slice(0, -1)];
  const container = findNodeAtLocation(treeOf(text), parent);
  const listed = typeof key === 'number';
  if (!container) return add(text, parent, listed ? [value] : { [String(key)]: value });
  if (container.type !== (listed ? 'array' : 'object')) {
    throw new Error(`${parent.join('.')} is not ${listed ? 'a list' : 'an object'}`);
  }

  const eol = /\r?\n/.exec(text)?.[0] ?? '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const name = listed ? '' : `${JSON.stringify(key)}: `;
  const spread = (indent: string): string =>
    `\n${name}${JSON.stringify(value, null, unit)}`.replaceAll('\n', eol + indent);
  const last = container.children?.at(-1);
  if (!last) {
    const indent = indentAt(text, container.offset);
    return insert(text, container.offset + 1, spread(indent + unit) + eol + indent);
  }
  const inline = !text.slice(container.offset, last.offset).includes('\n');
  return insert(
    text,
    endOf(last),
    inline ? `, ${name}${JSON.stringify(value)}` : `,${spread(indentAt(text, last.offset))}`,
  );
}

/** Removes a value, and the lists and objects that this leaves empty. */
export function remove(text: string, path: JsonPath): string {
  const found = findNodeAtLocation(treeOf(text), path);
  const node = found?.parent?.type === 'property' ? found.parent : found;
  const siblings = node?.parent?.children;
  if (!node?.parent || !siblings) return text;
  if (siblings.length === 1 && path.length > 1) return remove(text, path.slice(0, -1));

  const previous = siblings[siblings.indexOf(node) - 1];
  const from = previous ? endOf(previous) : node.parent.offset + 1;
  const before = text.slice(from, node.offset);
  const after = text.slice(endOf(node));
  if (previous)
    return text.slice(0, from) + (/^\s*,\s*$/.test(before) ? '' : before.replace(',', '')) + after;
  const kept = siblings.length === 1 && before.trim() === '' ? '' : before;
  return text.slice(0, from) + kept + after.replace(/^\s*,?\s*/, '');
}

const endOf = ({ offset, length }: Node): number => offset + length;

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

const insert = (text: string, at: number, more: string): string => text.slice(0, at) + more + text.slice(at);

/** An empty file counts as an empty object. */
export const asJson = (text: string): string => (text.trim() === '' ? '{}\n' : text);

/** A file with nothing left in it goes. One that we did not change stays as it is. */
export function tidied(before: string, after: string): string {
  if (after === asJson(before)) return before;
  return /^\s*\{\s*(?:"version": 1\s*)?\}\s*$/.test(after) ? '' : after;
}
