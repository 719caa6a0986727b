import { sha256 } from '../../adapters/crypto.js';
import { Refusal } from '../../domain/errors.js';
import { lookupKeys } from '../../domain/language/compare.js';
import { readStatement } from '../../domain/language/reading.js';
import { plainForm, searchTerms } from '../../domain/language/terms.js';
import { CLIPS } from '../../domain/limits.js';
import {
  characterLimit,
  FIX_LABEL,
  type MemoryKind,
  type NewMemory,
  STATEMENT_KINDS,
} from '../../domain/memory/memory.js';
import { clip, oneLine } from '../../domain/text/clip.js';
import { isSecretName, REDACTED, redact, redactAndClip } from '../../domain/text/redact.js';

const DERIVED_TITLE = 80;

/** A memory's words as they are stored, with all that is derived from them. */
export interface Wording {
  text: string;
  title: string;
  key: string | null;
  tags: string[];
  textHash: string;
  terms: string[];
  lookup: string[];
}

interface Words {
  text: string;
  title?: string;
  key?: string | null;
  tags?: string[];
}

export function wordingOf(kind: MemoryKind, words: Words): Wording {
  const limit = characterLimit(kind);
  if (words.text.length > limit) {
    const message = `text: a ${kind === 'rule' || kind === 'procedure' ? kind : 'memory'} may have at most ${limit.toLocaleString('en')} characters`;
    throw new Refusal('INVALID', message, { limit });
  }
  const key = words.key ? redact(words.key) : null;
  const text = key && isSecretName(key) && !/\s/.test(words.text) ? REDACTED : redact(words.text);
  const title = words.title ? oneLine(redactAndClip(words.title, CLIPS.title)) : titleFor(key, text);
  const tags = words.tags?.map(redact) ?? [];
  return {
    text,
    title,
    key,
    tags,
    textHash: hashText(text, key),
    lookup: key || ![...STATEMENT_KINDS, 'rule'].includes(kind) ? [] : lookupFor(text),
    terms: searchTerms([key, title, text, ...tags].join('\n').replaceAll(FIX_LABEL, ' ')),
  };
}

export function titleFor(key: string | null, text: string): string {
  const [firstLine = ''] = text.replace(/^#+\s*/, '').split('\n');
  return clip(oneLine(key ?? firstLine), DERIVED_TITLE);
}

/** Equal for plain duplicates. The same value under another key is another fact. */
export function hashText(text: string, key: string | null = null): string {
  return sha256(JSON.stringify([key, plainForm(text)]));
}

/** 48 bits: a collision costs only one needless comparison. */
export const shortHash = (text: string): string => sha256(text).slice(0, 12);

export const lookupFor = (text: string): string[] => lookupKeys(readStatement(text)).map(shortHash);

type Reach = Pick<NewMemory, 'domain' | 'paths' | 'operations' | 'stages' | 'citations'>;

/** Where a memory applies and what it cites, redacted. What is absent stays absent, and it never cites nothing. */
export function keptReach({ domain, paths, operations, stages, citations }: Reach): Reach {
  return {
    domain,
    paths: paths?.map(redact),
    operations: operations?.map(redact),
    stages: stages?.map(redact),
    citations: citations?.length
      ? citations.map((citation) => ({ ...citation, ref: redact(citation.ref) }))
      : undefined,
  };
}
