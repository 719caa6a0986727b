import { z } from 'zod';
import { Citation, Memory } from '../memory/memory.js';
import { maybe, wordsUpTo } from '../parse.js';
import { Finding, Origin } from '../scan/finding.js';
import type { Endpoint } from './endpoint.js';

/** Findings or verdicts in one request, so that its transaction stays short. */
export const PAGE_ITEMS = 100;

const CommitId = z.string().regex(/^[\da-f]{7,64}$/, "must be a commit's hash");

export const Scan = z.object({
  commit: maybe(CommitId),
  onDefaultBranch: z
    .boolean()
    .describe('From another branch, a finding is kept only if its key has no value yet'),
  findings: z.array(Finding).max(PAGE_ITEMS),
});
export type Scan = z.infer<typeof Scan>;

export const ScanResult = z.object({
  key: z.string(),
  text: z.string(),
  result: z.enum(['created', 'replaced', 'contested', 'unchanged', 'skipped', 'forgotten']),
});
export type ScanResult = z.infer<typeof ScanResult>;

export const Pruning = z.object({
  origin: Origin,
  keep: z.array(z.string().max(1_000)).describe('The keys that a whole scan of the default branch found'),
});
export type Pruning = z.infer<typeof Pruning>;

export const CheckResult = z.enum(['passed', 'failed']);
export type CheckResult = z.infer<typeof CheckResult>;

export const Check = z.object({
  memoryId: z.string(),
  title: z.string(),
  command: z.string(),
  approvedBy: z.string(),
  approvedAt: z.string(),
  current: z
    .boolean()
    .describe('False once the policy was reworded: the check is not run until approved again'),
  lastResult: CheckResult.nullable(),
  lastRunAt: z.string().nullable(),
});
export type Check = z.infer<typeof Check>;

export const CheckApproval = z.object({
  command: wordsUpTo(1_000).regex(/^\P{C}+$/u, 'must be one line of visible characters'),
  ifRevision: maybe(z.int()).describe('The revision of the policy that the reviewer read'),
});
export type CheckApproval = z.infer<typeof CheckApproval>;

export const Verification = z.object({
  commit: maybe(CommitId),
  citations: z
    .array(
      z.object({
        memoryId: z.string(),
        revision: z.int(),
        found: z.boolean().describe('Whether any of the text that it cites is still there'),
        citations: maybe(z.array(Citation).max(50)).describe('All its citations, if one has moved'),
      }),
    )
    .max(PAGE_ITEMS)
    .default([]),
  checks: z
    .array(z.object({ memoryId: z.string(), command: z.string(), passed: z.boolean() }))
    .max(PAGE_ITEMS)
    .default([]),
});
export type Verification = z.infer<typeof Verification>;

export const VerificationResult = z.object({
  memoryId: z.string(),
  result: z.enum([
    'superseded',
    'restored',
    'updated',
    'enforced',
    'no-longer-enforced',
    'needs-reviewer',
    'unchanged',
  ]),
});
export type VerificationResult = z.infer<typeof VerificationResult>;

export const knowledgeEndpoints = {
  recordScan: {
    method: 'POST',
    path: '/projects/:id/scans',
    role: 'agent',
    summary: 'Record what a scan found in a checkout',
    input: Scan,
    reply: z.object({ results: z.array(ScanResult) }),
  },
  pruneScan: {
    method: 'POST',
    path: '/projects/:id/scans/prune',
    role: 'agent',
    summary: 'Supersede the scanned facts that the checkout no longer shows',
    input: Pruning,
    reply: z.object({ retired: z.array(z.string()) }),
  },
  recordVerification: {
    method: 'POST',
    path: '/projects/:id/verifications',
    role: 'agent',
    summary: 'Record what citations and checks came to on the default branch',
    input: Verification,
    reply: z.object({ results: z.array(VerificationResult) }),
  },
  listChecks: {
    method: 'GET',
    path: '/projects/:id/checks',
    role: 'agent',
    summary: "The approved checks of a project's policies",
    input: z.object({}),
    reply: z.object({ checks: z.array(Check) }),
  },
  approveCheck: {
    method: 'PUT',
    path: '/memories/:id/check',
    role: 'reviewer',
    summary: 'Approve the command that checks a project policy',
    input: CheckApproval,
    reply: z.object({ check: Check, memory: Memory }),
  },
  removeCheck: {
    method: 'DELETE',
    path: '/memories/:id/check',
    role: 'reviewer',
    summary: "Remove a policy's check",
    input: z.object({}),
    reply: z.object({ memory: Memory }),
  },
} as const satisfies Record<string, Endpoint>;
