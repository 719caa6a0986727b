import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { ExpandedMemory, Memory } from '../memory/memory.js';
import { maybe, wordsUpTo } from '../parse.js';
import { Name } from '../scopes.js';
import { Paths } from '../tasks/task.js';

export const RuleText = wordsUpTo(LIMITS.ruleCharacters)
  .refine((text) => text === '' || visible(text) !== '', 'must have a visible character')
  .overwrite(visible);
export const Reason = wordsUpTo(1_000);

/** Without the characters that a model reads and a reviewer cannot see, or that reorder what they do see. */
export function visible(text: string): string {
  return text
    .replace(/(?!\s)\p{Cc}|[\u200b\u2060\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu, '')
    .trim();
}

const RuleIds = z.array(wordsUpTo(100)).max(1_000);

/** A reviewer's answers to a 409. The third, refining the old rule, is an edit of that rule. */
export const Settlement = z.object({
  replaces: maybe(wordsUpTo(100)).describe(
    'A rule of the step, or one that it clashes with, to remove for this one',
  ),
  replacesAll: maybe(RuleIds).describe('Several rules to remove for this one'),
  widen: maybe(z.boolean()).describe('Also apply it wherever the rules that it replaces applied'),
  keeps: maybe(RuleIds).describe('Rules that stay beside it on purpose'),
  keepBoth: maybe(z.boolean()).describe(
    'Keep beside it every rule that it clashes with and does not replace',
  ),
});
export type Settlement = z.infer<typeof Settlement>;

/** Changes to where a rule applies. What is absent stays as it is. */
export const Limits = z.object({
  project: Name.nullable().optional().describe('Limits it to one project; null for all'),
  paths: maybe(Paths).describe('Limits it to these globs'),
});

export const NewRule = z.object({ text: RuleText, ...Limits.shape, ...Settlement.shape });
export type NewRule = z.infer<typeof NewRule>;

export const RuleEdit = NewRule.extend({
  text: maybe(RuleText),
  reason: maybe(Reason),
  ifRevision: maybe(z.int()),
});
export type RuleEdit = z.infer<typeof RuleEdit>;

export const Reversion = Settlement.extend({
  revision: maybe(z.int().min(1)).describe('By default, undoes the removal or the latest rewording'),
});
export type Reversion = z.infer<typeof Reversion>;

export const Notice = z.string().nullable().describe('Set where redaction has changed its words');

export const Rule = Memory.extend({
  step: z.string(),
  source: z.string().describe('`manual`, `feedback:<id>` or `self-improver:<run_id>`'),
  proposalId: z.string().nullable().describe('The proposal that it was approved from'),
  notice: Notice,
  revisions: ExpandedMemory.shape.revisions,
  keptWith: ExpandedMemory.shape.keptWith,
});
export type Rule = z.infer<typeof Rule>;

/** A memory as a rule: its words, and where it applies. */
export function ruleFrom(
  memory: Pick<Memory, 'key' | 'text' | 'project' | 'paths' | 'scope'>,
): Pick<Rule, 'text' | 'project' | 'paths'> {
  const { key, text, project, paths, scope } = memory;
  return {
    text: key ? `${key}: ${text}` : text,
    project: scope.startsWith('project:') ? scope.slice('project:'.length) : project,
    paths,
  };
}
