// Finds the rules in an AGENTS.md, CLAUDE.md or Cursor's .mdc. Most of such a file describes; only instructions are rules.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { isSameText } from '../language/compare.js';
import { plainForm, terms } from '../language/terms.js';
import { LIMITS } from '../limits.js';
import { oneLine } from '../text/clip.js';
import { splitFrontmatter } from '../text/frontmatter.js';
import { isCondition, isDirective, isFirm } from './directive.js';

export interface FoundRule {
  text: string;
  line: number;
}

export interface RuleFile {
  rules: FoundRule[];
  /** Instructions that are too long for a rule, and would make better procedures. */
  tooLong: FoundRule[];
  /** The globs to which the file limits itself. */
  paths: string[];
  /** Other files that it takes in with `@path`. */
  includes: string[];
}

/** A longer example illustrates its rule, and is left out of it. */
const INLINED_CODE_LINES = 3;
/** A rule this short, such as "Use lower case", often leans on its heading. */
const LEANS_ON_HEADING = 70;
const EMPTY_HEADING = new Set(
  terms(`rule guide guideline convention instruction note general important key core agent claude md project code
  coding style development best practice principle standard tip other misc overview content repository do not always
  never critical mandate requirement reminder common command point boundary`),
);
/** A numbered list under such a heading is one sequence. */
const SEQUENCE = /\b(?:workflow|process|steps|checklist)\b|流程/i;
/** A section under such a heading tells how to do one job, which most tasks are not doing. */
const HOW_TO =
  /^(?:how to|(?:adding|creating) (?:an?|new)|setting up|getting|(?:initial )?setup|install|prerequisites|quick ?start|troubleshooting|common issues)/i;

export function readRuleFile(source: string): RuleFile {
  const { yaml = '', body, bodyLine } = splitFrontmatter(source.replaceAll('\u00a0', ' '));
  const found = new Map<string, FoundRule[]>();
  const lines = body.split('\n');
  let index = 0;
  for (const { text, raw } of rulesAmong(Lexer.lex(body), '')) {
    const opening = oneLine(raw.trim().split('\n')[0] ?? '');
    index = Math.max(
      index,
      lines.findIndex((line, i) => i >= index && oneLine(line).includes(opening)),
    );
    const alike = found.get(plainForm(text)) ?? [];
    if (!alike.some((rule) => isSameText(rule.text, text)))
      found.set(plainForm(text), [...alike, { text, line: bodyLine + index }]);
  }
  const all = [...found.values()].flat().sort((a, b) => a.line - b.line);
  return {
    rules: all.filter(({ text }) => fits(text)),
    tooLong: all.filter(({ text }) => !fits(text)),
    paths: globsIn(yaml),
    includes: [...body.matchAll(/^@(\S+\.mdc?)\s*$/gm)].flatMap(([, path]) => path ?? []),
  };
}

const fits = (text: string): boolean => text.length <= LIMITS.ruleCharacters;

/** Cursor writes `globs: *.ts,*.tsx`, which is not YAML. Claude Code calls the field `paths`. */
function globsIn(yaml: string): string[] {
  if (/^alwaysApply:\s*true\b/m.test(yaml)) return [];
  const [, value = ''] = /^(?:globs|paths):(.*(?:\n[ \t]*-.*)*)/m.exec(yaml) ?? [];
  const list = value.trim().replace(/^\[(.*)\]$/s, '$1');
  return (list.match(/(?:\{[^}]*\}|[^,\n])+/g) ?? [])
    .map((glob) => glob.replace(/^\s*(?:-\s+)?["']?|["']?\s*$/g, ''))
    .filter((glob) => glob !== '' && glob !== 'null');
}

interface Block {
  text: string;
  /** As it stands in the file, to find its line. */
  raw: string;
}

/** With no extension loaded, every token is one of marked's own. */
const isKnown = (token: Token): token is MarkedToken => token.type !== 'space';

function rulesAmong(all: Token[], outerHeading: string): Block[] {
  const tokens = all.filter(isKnown);
  let headings = [{ depth: 0, text: outerHeading }];
  return tokens.flatMap((token, i) => {
    // The file's title names the project, and is no topic.
    if (token.type === 'heading' && (i > 0 || token.depth > 1)) {
      const text = plain(token.text).replace(/^[^\p{L}`]+|[:：]$/gu, '');
      headings = [...headings.filter(({ depth }) => depth < token.depth), { depth: token.depth, text }];
    }
    const blocks = rulesIn(token, tokens[i - 1], tokens[i + 1], headings.at(-1)?.text ?? '');
    return headings.some(({ text }) => HOW_TO.test(text))
      ? blocks.filter(({ text }) => isFirm(text))
      : blocks;
  });
}

function rulesIn(
  token: MarkedToken,
  previous: MarkedToken | undefined,
  next: MarkedToken | undefined,
  heading: string,
): Block[] {
  if (token.type === 'blockquote') return rulesAmong(token.tokens, heading);
  if (token.type === 'html') return rulesInTags(token.text, heading);
  if (token.type === 'list') return rulesInList(token, leadInOf(previous), heading);
  return token.type === 'paragraph' ? rulesInParagraph(token, next, heading) : [];
}

/** Prompts are often wrapped in made-up tags, such as `<guidelines>`. Comments are not for the agent. */
function rulesInTags(html: string, heading: string): Block[] {
  const inner = html.replace(/<!--[\s\S]*?(?:-->|$)|^\s*<\/?[\w-]+[^>]*>/gm, '');
  return inner === html ? [] : rulesAmong(Lexer.lex(inner), heading);
}

function leadInOf(token: MarkedToken | undefined): Block | undefined {
  const text = token?.type === 'paragraph' ? plain(token.text) : '';
  return token && /[:：]$/.test(text) ? { text, raw: token.raw } : undefined;
}

function rulesInParagraph(
  paragraph: Tokens.Paragraph,
  next: MarkedToken | undefined,
  heading: string,
): Block[] {
  const { raw } = paragraph;
  const text = plain(paragraph.text);
  if (!isDirective(text)) return [];
  if (!/[:：]$/.test(text)) return [{ text: under(heading, text), raw }];
  const code = next?.type === 'code' ? inlined(next) : '';
  if (code) return [{ text: `${text} ${code}`, raw }];
  // It leads into a list, which speaks for it, or into something that no rule can hold.
  const [, before = ''] = /^(.*[.!])\s[^.]*$/.exec(text) ?? [];
  return next?.type !== 'list' && isDirective(before) ? [{ text: before, raw }] : [];
}

function rulesInList(list: Tokens.List, leadIn: Block | undefined, heading: string): Block[] {
  const items = list.items.map((item) => ({ item, text: flatten(item.tokens), raw: item.raw }));
  const instructing = items.filter(({ text }) => isDirective(text));
  const opening = leadIn?.text ?? `${heading}:`;
  const orders = leadIn !== undefined && isDirective(leadIn.text);
  // Steps make no sense apart, and nor do the things that "Never run:" lists.
  const steps = list.ordered && instructing.length > 0 && (leadIn !== undefined || SEQUENCE.test(heading));
  const forbidden = /^(?:never|do not|don['’]t|avoid)\b[^.]*$/i.test(leadIn?.text ?? heading);
  if (steps || forbidden || (orders && instructing.length <= items.length / 2)) {
    const parts = items.map(({ text }, i) => (list.ordered ? `(${i + 1}) ${text}` : text));
    return [{ text: `${opening} ${joined(parts)}`, raw: (leadIn ?? list).raw }];
  }
  const condition = leadIn && isCondition(leadIn.text) ? leadIn.text : undefined;
  return instructing.flatMap(({ item, text, raw }) => {
    const nested = item.tokens.filter((token) => token.type === 'list');
    if (!fits(text) && nested.length > 0) return rulesAmong(nested, heading);
    if (/[:：]$/.test(text)) return [];
    return [{ text: condition ? `${condition} ${text}` : under(heading, text), raw }];
  });
}

/** A list item with its sub-items and short commands, as one paragraph. */
function flatten(tokens: Token[]): string {
  const parts = tokens.filter(isKnown).map((token) => {
    if (token.type === 'code') return inlined(token);
    if (token.type === 'list') return joined(token.items.map((item) => flatten(item.tokens)));
    return token.type === 'text' || token.type === 'paragraph' || token.type === 'html'
      ? plain(token.text)
      : '';
  });
  return parts
    .filter(Boolean)
    .reduce((text, part) => (text ? `${text}${/[.:：。!?]$/.test(text) ? '' : ':'} ${part}` : part), '');
}

function joined(parts: string[]): string {
  return parts.map((part, i) => (i < parts.length - 1 ? part.replace(/[.,;]$/, '') : part)).join('; ');
}

function inlined({ text }: Tokens.Code): string {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  return lines.length > INLINED_CODE_LINES ? '' : lines.map((line) => `\`${oneLine(line)}\``).join(' ');
}

/** Without emphasis, comments and shouting tags. Code stays as it is. */
function plain(markdown: string): string {
  const marks = /(`+).*?\1|<!--.*?-->|<\/?[A-Z_]{4,}>|\*\*(?![/*])(?<!\/\*\*)/g;
  return oneLine(oneLine(markdown).replace(marks, (mark) => (mark.startsWith('`') ? mark : '')));
}

function under(heading: string, text: string): string {
  if (isCondition(heading) && !isCondition(text)) return `${heading}: ${text}`;
  const topic = terms(heading).filter((term) => !EMPTY_HEADING.has(term));
  const own = terms(text);
  const needed =
    text.length < LEANS_ON_HEADING && topic.length > 0 && !topic.some((term) => own.includes(term));
  return needed && heading.length < LEANS_ON_HEADING ? `${heading}: ${text}` : text;
}
