import { type Document, isMap, LineCounter, parseDocument, visit } from 'yaml';
import { storable } from './clip.js';

/** A Markdown file in two parts. Both have plain line feeds, whatever the file was saved with. */
export interface MarkdownParts {
  /** What stands between the two `---` lines. Absent if the file has none. */
  yaml?: string;
  body: string;
  /** The line of the file, from 1, on which the body begins. */
  bodyLine: number;
}

export interface MarkdownFile extends MarkdownParts {
  fields: Record<string, unknown>;
  /** The frontmatter with its comments and positions. */
  document: Document.Parsed;
  /** The line of the file that holds this offset into `yaml`. */
  lineAt(offset: number): number;
}

export class FrontmatterError extends Error {
  override readonly name = 'FrontmatterError';

  constructor(
    readonly line: number,
    readonly reason: string,
  ) {
    super(`line ${line}: ${reason}`);
  }
}

const FENCED = /^(\s*\n)?---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

/** It also drops a byte order mark, which a client that read the file itself may have sent. */
export function withLineFeeds(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** Finds the frontmatter without reading it, for formats such as Cursor's whose frontmatter is not quite YAML. */
export function splitFrontmatter(text: string): MarkdownParts {
  const plain = withLineFeeds(text);
  const [block, , yaml] = FENCED.exec(plain) ?? [];
  if (block === undefined) return { body: plain, bodyLine: 1 };
  return { yaml, body: plain.slice(block.length), bodyLine: block.split('\n').length };
}

/** Reads a Markdown file that may have frontmatter. Throws a `FrontmatterError` if that is not a YAML mapping. */
export function readFrontmatter(text: string): MarkdownFile {
  const parts = splitFrontmatter(text);
  const plain = withLineFeeds(text);
  const fenceLine = plain.slice(0, Math.max(0, plain.indexOf('---'))).split('\n').length;
  if (parts.yaml === undefined && /^\s*---[ \t]*\n[\w-]+:/.test(plain))
    throw new FrontmatterError(fenceLine, 'The frontmatter has no closing --- line.');

  const lineCounter = new LineCounter();
  const document = parseDocument(parts.yaml ?? '', { lineCounter, prettyErrors: false, logLevel: 'error' });
  const lineAt = (offset: number): number => fenceLine + lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (error) {
    // The parser's own message can quote the file, and errors are shown where its text may not be.
    const reason = REASONS[error.code] ?? 'The frontmatter is not valid YAML.';
    throw new FrontmatterError(Math.min(lineAt(error.pos[0]), parts.bodyLine - 1), reason);
  }
  if (document.contents && !isMap(document.contents))
    throw new FrontmatterError(fenceLine + 1, 'The frontmatter must be lines of the form `key: value`.');
  // An escape in quotes can spell what no file holds: NUL, or half of an emoji.
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string') node.value = storable(node.value);
    },
  });
  try {
    return { ...parts, fields: document.toJS() ?? {}, document, lineAt };
  } catch {
    throw new FrontmatterError(fenceLine + 1, 'A value that starts with * must be put in quotes.');
  }
}

const REASONS: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'A value that holds a colon and a space must be put in quotes.',
  DUPLICATE_KEY: 'This key stands twice in the frontmatter.',
  TAB_AS_INDENT: 'Frontmatter is indented with spaces, not tabs.',
  BAD_SCALAR_START: 'A value that starts with this character must be put in quotes.',
};
