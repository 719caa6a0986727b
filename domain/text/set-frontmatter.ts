import { Document, isMap, isNode, isScalar, type Pair, visit } from 'yaml';
import type { MarkdownFile } from './frontmatter.js';
import { escapeControls, escapeMarkup, hasMarkup } from './inert.js';

const STYLE = { lineWidth: 0, nullStr: '', blockQuote: false };

function yamlOf(fields: Record<string, unknown>): string {
  const document = new Document(fields, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (hasMarkup(String(node.value))) node.type = 'QUOTE_DOUBLE';
    },
  });
  return escapeMarkup(escapeControls(document.toString(STYLE).replace(/ +$/gm, '')));
}

/** A file's frontmatter with these values set. Every other line stays as its author wrote it. */
export function setFields({ yaml = '', document }: MarkdownFile, values: Record<string, unknown>): string {
  if (Object.keys(values).length === 0) return yaml;
  const map = isMap(document.contents) ? document.contents : undefined;
  if (map && (map.flow || /^\s/.test(yaml.slice(yaml.lastIndexOf('\n', map.range[0]) + 1)))) {
    // JSON and indented mappings have no lines of their own to replace.
    const copy = document.clone();
    for (const [key, value] of Object.entries(values)) copy.set(key, value);
    return copy.toString({ lineWidth: 0 });
  }

  const added = { ...values };
  let result = yaml;
  for (const pair of map?.items.toReversed() ?? []) {
    const key = isScalar(pair.key) ? String(pair.key.value) : '';
    if (!Object.hasOwn(values, key)) continue;
    const start = pair.key.range[0];
    const end = yaml.slice(0, pair.value?.range[1] ?? pair.key.range[2] + 1).trimEnd().length;
    const comments = commentsIn(pair).filter((comment) => yaml.slice(start, end).includes(comment));
    const lines = [...comments, yamlOf({ [key]: values[key] }).trimEnd()];
    result = result.slice(0, start) + lines.join('\n') + result.slice(end);
    delete added[key];
  }
  return Object.keys(added).length > 0 ? result + yamlOf(added) : result;
}

function commentsIn({ value }: Pair): string[] {
  const comments: string[] = [];
  visit(isNode(value) ? value : null, {
    Node(_, { commentBefore, comment }) {
      comments.push(...[commentBefore, comment].flatMap((lines) => lines?.split('\n') ?? []));
    },
  });
  return comments.filter((comment) => comment.trim()).map((comment) => `#${comment}`);
}

/** Gives `text` the line ends of the file that it replaces. */
export function savedLike(original: string, text: string): string {
  const lineEnd = /\r\n?|\n/.exec(original)?.[0] ?? '\n';
  return text.replaceAll('\n', lineEnd);
}
