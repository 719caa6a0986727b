import { z } from 'zod';
import { isPersonal } from './scopes.js';

/** Personal memory is the `user:` scopes, and project knowledge the rest. Each can be off, or fail, alone. */
export const Provider = z.enum(['personal-memory', 'project-knowledge']);
export type Provider = z.infer<typeof Provider>;

export const providerOf = (scope: string): Provider =>
  isPersonal(scope) ? 'personal-memory' : 'project-knowledge';
