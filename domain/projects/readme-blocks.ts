import { Lexer, type MarkedToken, type Token } from 'marked';
import { head, oneLine } from '../text/clip.js';
import { splitFrontmatter } from '../text/frontmatter.js';

/** A summary draws on less than this, and the parser is slow on very long lines. */
const READ_CHARACTERS = 60_000;
const LINE_CHARACTERS = 2_000;

/** A piece of a README as plain text. */
export interface Block {
  type: 'heading' | 'paragraph' | 'item' | 'todo' | 'quote' | 'code';
  text: string;
  /** The headings that it stands under, outermost first. The title is none of them. */
  under: string[];
  /** How much of its text is links, from 0 to 1. */
  linked: number;
  /** A heading's level. */
  depth?: number;
  /** A code block's language, or the kind of a `[!WARNING]` quote. */
  label?: string;
}

type Piece = Omit<Block, 'under'>;

/** A README as a reader meets it, without its badges, images and markup. */
export function readmeBlocks(readme: string): Block[] {
  const markdown = htmlAsMarkdown(head(splitFrontmatter(readme).body, READ_CHARACTERS))
    .split('\n')
    .map((line) => head(line, LINE_CHARACTERS))
    .join('\n');
  const pieces = piecesOf(Lexer.lex(markdown)).filter(({ text }) => text !== '');
  const title = pieces.find(({ type }) => type === 'heading');
  const open: Piece[] = [];
  return pieces.map((piece) => {
    const { depth } = piece;
    while (depth && (open.at(-1)?.depth ?? 0) >= depth) open.pop();
    const under = open.map(({ text }) => text);
    if (depth && !(piece === title && depth === 1)) open.push(piece);
    return { ...piece, under };
  });
}

/** Many READMEs open in HTML, to centre a title and a tagline. */
function htmlAsMarkdown(text: string): string {
  return text
    .replace(/<!--[\s\S]*?(?:-->|$)/g, '')
    .replace(/[ \t]{0,20}<h([1-6])\b[^<>]*>([\s\S]{0,1000}?)<\/h\1>/gi, (_, depth: string, inner: string) => {
      return `\n\n${'#'.repeat(Number(depth))} ${oneLine(inner)}\n\n`;
    })
    .replace(
      /[ \t]{0,20}<p\b[^<>]*>([\s\S]{0,3000}?)<\/p>/gi,
      (_, inner: string) => `\n\n${oneLine(inner)}\n\n`,
    )
    .replace(
      /<summary\b[^<>]*>([\s\S]{0,300}?)<\/summary>/gi,
      (_, inner: string) => `\n\n### ${oneLine(inner)}\n\n`,
    )
    .replace(/<a\b[^<>]*>([\s\S]{0,1000}?)<\/a>/gi, (_, inner: string) => `[${oneLine(inner)}](#)`)
    .replace(/[ \t]{0,20}<\/?(?:div|details|center|table|tr|td)\b[^<>]*>/gi, '\n\n')
    .replace(/<\/?(?:img|picture|source|br|strong|em|b|i|sub|sup|span)\b[^<>]*>/gi, '');
}

/** The parser's `Token` also admits those of extensions, and we use none. */
const isBuiltIn = (_token: Token): _token is MarkedToken => true;

function piecesOf(tokens: Token[]): Piece[] {
  return tokens.filter(isBuiltIn).flatMap((token): Piece[] => {
    switch (token.type) {
      case 'heading':
        return [{ type: 'heading', depth: token.depth, ...wordsOf(token.tokens) }];
      case 'paragraph':
        return [{ type: 'paragraph', ...wordsOf(token.tokens) }];
      case 'code':
        return [{ type: 'code', text: token.text, label: token.lang?.toLowerCase(), linked: 0 }];
      case 'list':
        return token.items
          .filter(({ checked }) => !checked)
          .map(({ task, tokens }) => ({ type: task ? 'todo' : 'item', ...wordsOf(tokens) }));
      case 'blockquote': {
        const { text, linked } = wordsOf(token.tokens);
        const [, label, rest = text] = /^\[!(\w+)\]\s*(.*)/s.exec(text) ?? [];
        return [{ type: 'quote', text: rest, label: label?.toLowerCase(), linked }];
      }
      default:
        return [];
    }
  });
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', middot: '·', mdash: '—' };

function wordsOf(tokens: Token[]): Pick<Block, 'text' | 'linked'> {
  let inLinks = 0;
  const plain = (inner: Token[]): string => inner.filter(isBuiltIn).map(textOf).join('');
  function textOf(token: MarkedToken): string {
    if (token.type === 'link') {
      const text = plain(token.tokens);
      inLinks += text.length;
      return text;
    }
    if (token.type === 'codespan') return `\`${token.text}\``;
    if (['image', 'html', 'code', 'list', 'del', 'checkbox'].includes(token.type)) return '';
    if (token.type === 'paragraph') return `${plain(token.tokens)} `;
    if ('tokens' in token && token.tokens) return plain(token.tokens);
    return 'text' in token ? token.text : ' ';
  }
  const text = oneLine(
    plain(tokens)
      .replace(/\[?!\[[^\]]*\]\[[^\]]*\](?:\]\[[^\]]*\])?/g, '') // A badge whose definition was not read.
      .replace(/&(#?\w+);/g, (_, name: string) => ENTITIES[name] ?? ' ')
      .replace(/(?![©®™])\p{Extended_Pictographic}|\uFE0F|\u200D|(?<=^|\s):[a-z_]+:(?=\s|$)/gu, ''),
  ).replace(/^[·|\s]+|[·|\s]+$/g, '');
  return { text, linked: text ? Math.min(1, inLinks / text.length) : 0 };
}
