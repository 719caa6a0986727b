import { z } from 'zod';
import { maybe, wordsUpTo } from '../parse.js';
import { Name } from '../scopes.js';
import { Entry, Problem, Subject } from '../sharing/entry.js';
import { redact } from '../text/redact.js';
import type { Endpoint } from './endpoint.js';

export const GIT_ADDRESS =
  /^(?:(?:https?|ssh|git|file):\/\/[^-]|\/|[A-Za-z]:\\|(?:[\w.-]+@)?\w[\w.-]*:(?!:|\/\/))/;

export const SharedRepository = z.object({
  url: z.string(),
  domains: z.array(z.string()).describe('Those that a pull brings by default. With none, all'),
  commit: z.string().nullable().describe('The last that was pulled'),
  pulledAt: z.string().nullable(),
});
export type SharedRepository = z.infer<typeof SharedRepository>;

export const Connecting = z.object({
  url: wordsUpTo(2_000)
    .refine(
      (url) => GIT_ADDRESS.test(url) && !url.startsWith('-'),
      'must be the HTTPS or SSH address of a git repository, or its absolute path',
    )
    .refine(
      (url) => !/^https?:\/\/[^/]*(?::|[^/]{32})[^/]*@/.test(url) && !redact(url).includes('[redacted]'),
      'must hold no password or token, since every member can read it. Use an SSH key or a credential helper',
    ),
  domains: maybe(z.array(Name).max(100)),
  org: maybe(Name).describe('Only the first admin names another'),
});
export type Connecting = z.infer<typeof Connecting>;

export const ExportRequest = z.object({
  subject: Subject,
  memoryId: maybe(z.string()).describe('By default, the memory whose domain and key are the subject'),
  project: maybe(Name).describe('Settles which is meant when several projects have that key'),
});
export type ExportRequest = z.infer<typeof ExportRequest>;

export const Pull = z.object({
  commit: z.string().nullable().describe('Null while the repository is empty'),
  counts: z.object({
    added: z.int(),
    updated: z.int(),
    unchanged: z.int(),
    known: z.int().describe('New entries that a memory already says'),
    contested: z.int(),
    forgotten: z.int().describe('Entries kept out, since someone here forgot them'),
    retired: z.int(),
  }),
  problems: z.array(Problem),
});
export type Pull = z.infer<typeof Pull>;

const OneRepository = z.object({ repository: SharedRepository.nullable() });

export const sharingEndpoints = {
  getSharedRepository: {
    method: 'GET',
    path: '/shared/repository',
    role: 'agent',
    summary: "The organisation's shared repository",
    input: z.object({}),
    reply: OneRepository,
  },
  connectSharedRepository: {
    method: 'PUT',
    path: '/shared/repository',
    role: 'admin',
    summary: 'Name the shared repository; only the first admin may',
    input: Connecting,
    reply: OneRepository,
  },
  disconnectSharedRepository: {
    method: 'DELETE',
    path: '/shared/repository',
    role: 'admin',
    summary: 'Stop pulling the shared repository; what was pulled stays',
    input: z.object({}),
    reply: OneRepository,
  },
  prepareExport: {
    method: 'POST',
    path: '/shared/exports',
    role: 'agent',
    summary: 'The entry that a memory would be in the shared repository, if it may be shared',
    input: ExportRequest,
    reply: z.object({ entry: Entry, memoryId: z.string(), url: z.string() }),
  },
  pullShared: {
    method: 'POST',
    path: '/shared/pulls',
    role: 'orchestrator',
    summary: "Bring the shared repository's merged entries into the org scope",
    input: z.object({ domains: maybe(z.array(Name).max(100)) }),
    reply: z.object({ pull: Pull }),
  },
} as const satisfies Record<string, Endpoint>;
