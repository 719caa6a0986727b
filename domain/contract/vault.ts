import { z } from 'zod';
import { DeletionDecision, VaultStatus } from '../vault/status.js';
import type { Endpoint } from './endpoint.js';

export const vaultEndpoints = {
  getVault: {
    method: 'GET',
    path: '/vault',
    role: 'agent',
    summary: "The vault's files by scope, its errors and conflicts, and files that vanished",
    input: z.object({}),
    reply: z.object({ vault: VaultStatus }),
  },
  decideDeletions: {
    method: 'POST',
    path: '/vault/deletions',
    role: 'reviewer',
    summary: 'Forget what vanished from the vault, or write its files again',
    input: DeletionDecision,
    reply: z.object({ count: z.int() }),
  },
} as const satisfies Record<string, Endpoint>;
