import { parseInput } from '../parse.js';
import { head, oneLine } from '../text/clip.js';
import { readFrontmatter } from '../text/frontmatter.js';
import { firstParagraph, Skill } from './procedure.js';

/** Reads a `SKILL.md`. As in Claude Code, its name defaults to its folder's and its description to its first paragraph. */
export function readSkill(source: string, path: string, folderName: string): Skill {
  const { fields, body } = readFrontmatter(source);
  const field = (name: string): string | undefined => {
    const value = fields[name] ?? '';
    if (typeof value === 'object') throw new Error(`${name}: must be text. Put it in quotes.`);
    return oneLine(String(value)) || undefined;
  };
  if (body.trim() === '' && !field('description')) throw new Error('It is empty.');
  const name = (field('name') ?? folderName).normalize('NFC');
  const description = field('description') ?? (head(oneLine(firstParagraph(body)), 1_024) || name);
  return parseInput(Skill, { path, name, description, body });
}
