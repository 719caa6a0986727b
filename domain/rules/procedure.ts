import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { maybe, wordsUpTo } from '../parse.js';
import { Scope } from '../scopes.js';

const FilePath = wordsUpTo(1_000);

export const Skill = z.object({
  path: FilePath,
  name: wordsUpTo(100),
  description: wordsUpTo(2_000),
  body: z.string().trim(),
});
export type Skill = z.infer<typeof Skill>;

export const SkillFolder = z.object({
  scope: Scope,
  collection: wordsUpTo(500).describe(
    'Names the folder. Only procedures applied under this name are retired',
  ),
  skills: z.array(Skill).max(LIMITS.batchItems),
  unreadable: maybe(z.array(FilePath)).describe('Files that are there but broken. Their procedures stay'),
  dryRun: maybe(z.boolean()),
});
export type SkillFolder = z.infer<typeof SkillFolder>;

export const Applied = z.object({
  name: z.string(),
  path: z.string(),
  id: z.string().nullable(),
  result: z.enum(['created', 'updated', 'unchanged', 'retired', 'forgotten', 'refused']),
  reason: z.string().optional().describe('Why it was refused'),
});
export type Applied = z.infer<typeof Applied>;

export const Procedure = z.object({
  id: z.string().describe('Expand it with GET /memories/:id'),
  title: z.string(),
  description: z.string(),
  scope: z.string(),
  status: z.string(),
  path: z.string().nullable().describe('The file that it was applied from'),
  updatedAt: z.string(),
});
export type Procedure = z.infer<typeof Procedure>;

/** A context lists a memory by its title, so the title carries the description. */
export function wordsOfSkill({ name, description, body }: Skill): { title: string; text: string } {
  return { title: `${name}: ${description}`, text: `${description}\n\n${body}`.trim() };
}

/** The first paragraph that is no heading. */
export function firstParagraph(markdown: string): string {
  const prose = markdown.replace(/^#{1,6} .*$/gm, '').trim();
  return prose.split(/\n\s*\n/)[0] ?? '';
}
