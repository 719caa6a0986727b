import type { Rows } from '../../adapters/database/database.js';
import type { Admission, MemoryKind, NewMemory } from '../../domain/memory/memory.js';
import type { NewSource } from './evidence.js';
import type { Author } from './revisions.js';

/** What someone wants remembered, and on whose word. */
export interface Draft extends Omit<NewMemory, 'kind' | 'taskId' | 'replaces' | 'latestWord'>, Author {
  org: string;
  kind: MemoryKind;
  step?: string;
  owner: string;
  sources: NewSource[];
  /** The failure or habit that it is about. A scope holds one lesson for each. */
  signature?: string;
  /** Other signatures under which forgetting it also bars it. */
  aliases?: string[];
  /** It only adds evidence to the lesson under its signature. */
  keepsWords?: boolean;
  /** Its tasks met the thing itself, so they count as evidence even if they were shown the memory. */
  firstHand?: boolean;
  /** A playbook keeps it current under its key: new words are an update, and forgetting it bars the key. */
  maintained?: boolean;
  /** Its user has just said it, through their agent, so it is stored even if a person overruled it before. */
  saidAnew?: boolean;
  /** Other scopes in which forgetting it also bars it here. */
  relatedScopes?: string[];
}

export interface Admitted {
  row: Rows.Memory;
  result: Admission['result'];
  overruled?: true;
}
