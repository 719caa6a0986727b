import { z } from 'zod';
import { maybe } from '../parse.js';

/** From this many, files that vanish together are more likely an accident than a decision. */
export const MANY_FILES = 5;

/** A file that went missing with many others is `held` until a person has `confirmed` its deletion. */
export const FileState = z.enum(['present', 'missing', 'held', 'confirmed']);
export type FileState = z.infer<typeof FileState>;

export const VaultStatus = z.object({
  files: z.array(z.object({ scope: z.string(), count: z.int() })),
  pending: z.int().describe('Changes that have not reached their files yet'),
  errors: z.array(
    z.object({ path: z.string(), line: z.int().nullable(), message: z.string(), since: z.string() }),
  ),
  conflicts: z.array(z.string()).describe('Files that show both sides of an edit'),
  vanished: z.object({
    count: z.int().describe('Files that vanished together, and wait for a decision'),
    paths: z.array(z.string()).describe('The first of them'),
  }),
});
export type VaultStatus = z.infer<typeof VaultStatus>;
export type VaultTroubles = Pick<VaultStatus, 'errors' | 'conflicts' | 'vanished'>;

export const DeletionDecision = z.object({
  decision: z.enum(['forget', 'restore']),
  ifCount: maybe(z.int()).describe('Refuse unless this many files wait, as when they were shown'),
});
export type DeletionDecision = z.infer<typeof DeletionDecision>;
