import { z } from 'zod';
import { maybe } from '../parse.js';

export const README_CHARACTERS = 200_000;

export const Readme = z.object({
  text: z.string(),
  revision: z.int(),
  updatedAt: z.string(),
  byPerson: z.boolean().describe("A person has edited it, so it does not follow the repository's"),
});
export type Readme = z.infer<typeof Readme>;

export const NewReadme = z.object({
  text: z
    .string()
    .max(README_CHARACTERS, `a README may have at most ${README_CHARACTERS.toLocaleString('en')} characters`),
  seed: maybe(z.boolean()).describe('Write it only if the README has no text of its own yet'),
  follow: maybe(z.boolean()).describe(
    'With `seed`, also replace text that no person has edited. Alone, let later scans replace this text',
  ),
  ifRevision: maybe(z.int()),
  ifText: maybe(z.string()).describe(
    'The README as you read it, or empty. Refused if its own text has changed. Its list of tasks stays as stored',
  ),
});
export type NewReadme = z.infer<typeof NewReadme>;

const BEGIN = '<!-- lessonloop:activity (rewritten after each significant task) -->';
const END = '<!-- /lessonloop:activity -->';
/** The section never spans a second opening mark, so a lost closing mark costs none of a person's text. */
const MARKED =
  /<!-- lessonloop:activity\b[^\n]*?-->(?:(?!<!-- lessonloop:activity\b).)*?<!-- \/lessonloop:activity -->/s;

/** The part of a README that `taskOutcome` keeps, with its marks. */
export function markedSection(readme: string): string | undefined {
  return MARKED.exec(readme)?.[0];
}

/** The part of a README that is its authors'. */
export function ownText(readme: string): string {
  return readme.replace(MARKED, '').trim();
}

export function marked(content: string): string {
  return `${BEGIN}\n${content.trim()}\n${END}`;
}

/** Puts the marked section where it stood, or else at the end. All other text stays as it is. */
export function withMarkedSection(readme: string, section: string | undefined): string {
  if (section === undefined) return readme;
  if (MARKED.test(readme)) return readme.replace(MARKED, () => section);
  return `${readme.trimEnd()}${readme.trim() && '\n\n'}${section}\n`;
}

/** What a person edits: the authors' text, with empty marks where the marked section stands inside it. */
export function editableText(readme: string): string {
  const section = markedSection(readme);
  const inside = section !== undefined && !readme.trimEnd().endsWith(section);
  // A browser's field holds line feeds only.
  return (inside ? withMarkedSection(readme, marked('')).trim() : ownText(readme)).replace(/\r\n?/g, '\n');
}

/** One README for two projects: the first, then the paragraphs of the second that it lacks. */
export function joinReadmes(first: string, second: string): string {
  const paragraphsOf = (readme: string): string[] => ownText(readme).split(/\r?\n\s*\n/);
  const known = new Set(paragraphsOf(first));
  const more = paragraphsOf(second).filter((paragraph) => paragraph && !known.has(paragraph));
  if (more.length === 0) return first;
  return withMarkedSection(`${[ownText(first), ...more].join('\n\n').trim()}\n`, markedSection(first));
}
