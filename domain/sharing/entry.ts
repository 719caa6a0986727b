import { z } from 'zod';
import { entryKey } from '../context/echo.js';
import { Citation } from '../memory/memory.js';
import { Name } from '../scopes.js';

export interface Subject {
  domain: string;
  key: string;
}

export const subjectName = ({ domain, key }: Subject): string => `${domain}:${key}`;

const SUBJECT_RULE = 'must be domain:key, such as azure:app-config-hierarchy';

export const Subject = z
  .string()
  .trim()
  .max(300)
  .regex(/^[^:]+:.*[\p{L}\p{Nd}]/u, SUBJECT_RULE)
  .refine((text) => !text.includes(':') || Name.safeParse(text.split(':')[0]).success, SUBJECT_RULE)
  .transform((text): Subject => {
    const [domain, ...key] = text.split(':');
    return { domain: Name.parse(domain), key: entryKey(key.join(':')) };
  });

/** Rules need each installation's reviewer, and preferences and summaries have an owner. */
export const SharedKind = z.enum(['insight', 'fact', 'procedure']);

export const Entry = z.object({
  domain: z.string(),
  key: z.string(),
  kind: SharedKind,
  text: z.string(),
  title: z.string().optional(),
  tags: z.array(z.string()),
  paths: z.array(z.string()),
  operations: z.array(z.string()),
  stages: z.array(z.string()),
  citations: z.array(Citation),
});
export type Entry = z.infer<typeof Entry>;

/** Something in the shared repository that could not be read, in words that quote none of it. */
export const Problem = z.object({ file: z.string(), line: z.int(), reason: z.string() });
export type Problem = z.infer<typeof Problem>;

export const HOT_INDEX = 'hot-index.md';
export const domainFile = (domain: string): string => `memories/${domain}.md`;

/** The domain that a file of the repository holds, if it holds one. */
export function domainOfFile(path: string): string | undefined {
  const name = /^memories\/([^/]+)\.md$/i.exec(path)?.[1];
  const domain = Name.safeParse(name?.replaceAll(' ', '-')).data;
  return domain === 'readme' ? undefined : domain;
}
