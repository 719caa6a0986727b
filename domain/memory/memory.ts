import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { maybe, OwnId, Words, wordsUpTo } from '../parse.js';
import { Name, Scope } from '../scopes.js';
import { Paths, TaskId } from '../tasks/task.js';
import { Experience } from './experience.js';

export const MemoryKind = z.enum(['preference', 'fact', 'insight', 'procedure', 'summary', 'rule']);
export type MemoryKind = z.infer<typeof MemoryKind>;

/** Stands between a lesson's problem and its fix. Most lessons have it, so it is not searched. */
export const FIX_LABEL = ' Fix: ';

/** The kinds that make one claim. Longer ones match only word for word, and rules have their own check. */
export const STATEMENT_KINDS: MemoryKind[] = ['preference', 'fact', 'insight'];

export const MemoryStatus = z.enum(['trial', 'proven', 'enforced', 'superseded', 'archived', 'forgotten']);
export type MemoryStatus = z.infer<typeof MemoryStatus>;
/** The statuses in which a memory is searched and delivered. */
export const LIVE_STATUSES: MemoryStatus[] = ['trial', 'proven', 'enforced'];

/** Who gave a memory its wording, from least authority to most. */
export const SourceType = z.enum([
  'logs',
  'reflection',
  'journal',
  'model',
  'agent',
  'shared',
  'repository',
  'person',
]);
export type SourceType = z.infer<typeof SourceType>;

/** What a source of a memory points at. */
export const SourceKind = z.enum([
  'task',
  'user',
  'playbook',
  'proposal',
  'experience',
  'repository',
  'shared',
  'logs',
]);
export type SourceKind = z.infer<typeof SourceKind>;

export const Source = z.object({
  type: SourceKind,
  id: z.string(),
  url: z.string().optional().describe('The route that shows it'),
});
export type Source = z.infer<typeof Source>;

export const Citation = z.object({
  type: z.enum(['file', 'issue', 'task', 'commit', 'source']),
  ref: wordsUpTo(1_000).describe(
    '`path:line`, the id of the issue, task or commit, or the source that said it: `user:ada`',
  ),
  hash: maybe(OwnId).describe('Of the cited text'),
});
export type Citation = z.infer<typeof Citation>;

export const Citations = z.array(Citation);
export const MOST_CITATIONS = 50;

/** A citation may be written as its reference alone: `src/cart.ts:12`, `#481`, a commit's hash. */
const CitationInput = z.union([
  Citation,
  wordsUpTo(1_000).transform((ref): Citation => {
    if (/^(?:user|playbook|proposal|experience|repository|shared|logs):\D/.test(ref))
      return { type: 'source', ref };
    if (/^[\da-f]{7,40}$/.test(ref)) return { type: 'commit', ref };
    return { type: /^(?:#\d+|[A-Z]+-\d+|https?:\/\/.+)$/.test(ref) ? 'issue' : 'file', ref };
  }),
]);

export const ResultKind = z.enum([
  'used-successfully',
  'ignored',
  'overridden',
  'corrected',
  'contributed-to-failure',
]);
export type ResultKind = z.infer<typeof ResultKind>;

/** How a memory reached an agent. */
export const Channel = z.enum(['context', 'failure', 'search']);
export type Channel = z.infer<typeof Channel>;

const Labels = z.array(wordsUpTo(100)).max(50);

const Editable = z.object({
  title: maybe(Words),
  domain: maybe(Name),
  tags: maybe(Labels),
  paths: maybe(Paths),
  operations: maybe(Labels),
  stages: maybe(Labels),
  citations: maybe(z.array(CitationInput).max(MOST_CITATIONS)),
});

export const NewMemory = Editable.extend({
  text: Words,
  scope: Scope,
  kind: maybe(MemoryKind),
  key: maybe(wordsUpTo(200)),
  project: maybe(Name).describe('Limits a preference to one project'),
  taskId: maybe(TaskId),
  replaces: maybe(wordsUpTo(100)).describe(
    'A memory that this corrects. Superseded if you may edit it, else contested',
  ),
  latestWord: maybe(z.boolean()).describe(
    'For a preference: those of yours that it overrides are superseded, and not contested',
  ),
});
export type NewMemory = z.infer<typeof NewMemory>;

export const Correction = Editable.extend({
  text: maybe(Words),
  scope: maybe(Scope).describe('Moves it. Needs a reviewer'),
  reason: maybe(wordsUpTo(1_000)),
  ifRevision: maybe(z.int()),
});
export type Correction = z.infer<typeof Correction>;

export function characterLimit(kind: MemoryKind): number {
  if (kind === 'rule') return LIMITS.ruleCharacters;
  return kind === 'procedure' ? LIMITS.procedureCharacters : LIMITS.memoryCharacters;
}

export const Memory = z.object({
  id: z.string(),
  text: z.string(),
  title: z.string(),
  scope: z.string(),
  kind: MemoryKind,
  status: MemoryStatus,
  contested: z.boolean(),
  sources: z.array(Source).describe('The latest ones. Expanding the memory gives them all'),
  sourceType: SourceType,
  owner: z.string(),
  taskCount: z.int().describe('Distinct tasks that observed it or used it with success'),
  key: z.string().nullable(),
  step: z.string().nullable(),
  project: z.string().nullable(),
  domain: z.string().nullable(),
  tags: z.array(z.string()),
  paths: z.array(z.string()),
  operations: z.array(z.string()),
  stages: z.array(z.string()),
  citations: z.array(Citation),
  signature: z.string().nullable(),
  triggers: z
    .array(z.string())
    .describe(
      'When a lesson is delivered, besides at its error: `start`, `edit:GLOB`, `path:FOLDER` or `command:NAME`',
    ),
  revision: z.int(),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type Memory = z.infer<typeof Memory>;

/** A key has one value, so of two such memories only one can hold. */
export const shareKey = (a: Pick<Memory, 'key'>, b: Pick<Memory, 'key'>): boolean =>
  a.key !== null && a.key === b.key;

export const ExpandedMemory = Memory.extend({
  howToVerify: z.string(),
  contradicts: z.array(z.string()).describe('The ids of the memories that it is contested with'),
  keptWith: z
    .array(Memory.pick({ id: true, text: true }))
    .describe('The live memories that it clashes with, and that a reviewer kept beside it on purpose'),
  correctedBy: z
    .string()
    .nullable()
    .describe('The person who gave it its present words, if they are a correction'),
  experiences: z.array(Experience),
  revisions: z.array(
    z.object({
      number: z.int(),
      actor: z.string(),
      reason: z.string(),
      text: z.string(),
      status: MemoryStatus,
      createdAt: z.string(),
    }),
  ),
  deliveries: z.array(
    z.object({ taskId: z.string().nullable(), channel: z.string(), why: z.string(), createdAt: z.string() }),
  ),
  results: z.array(z.object({ taskId: z.string(), result: ResultKind, createdAt: z.string() })),
});
export type ExpandedMemory = z.infer<typeof ExpandedMemory>;

export const Forgotten = Memory.pick({
  id: true,
  scope: true,
  kind: true,
  key: true,
  title: true,
  text: true,
}).extend({
  forgottenBy: z.string(),
  forgottenAt: z.string(),
  restorableUntil: z.string(),
});
export type Forgotten = z.infer<typeof Forgotten>;

export const OVERRULED = 'Nothing was stored: a person corrected or retired these words in this memory.';

export const Admission = z.object({
  memory: Memory,
  result: z.enum(['created', 'duplicate', 'contested', 'replaced']),
  overruled: z.literal(true).optional().describe(OVERRULED),
});
export type Admission = z.infer<typeof Admission>;
