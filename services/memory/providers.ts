import { messageOf, Refusal } from '../../domain/errors.js';
import { providerOf } from '../../domain/providers.js';
import type { Work } from '../write.js';

/** A reviewer's decision is never lost, so a rule is written whatever is off. */
export function requireProvider({ providers }: Work, { scope, kind }: { scope: string; kind: string }): void {
  const provider = providerOf(scope);
  if (kind === 'rule' || providers.includes(provider)) return;
  const setting = `LESSONLOOP_${provider.toUpperCase().replace('-', '_')}`;
  throw new Refusal('PROVIDER_OFF', `Nothing can be written to ${scope} while ${setting} is off.`, {
    provider,
  });
}

/** Runs a playbook's write so that, if it fails, it alone is undone and the transaction goes on. */
export async function isolated<T>({ tx }: Work, change: () => Promise<T>): Promise<T | 'failed'> {
  await tx.$executeRaw`SAVEPOINT provider`;
  try {
    const result = await change();
    await tx.$executeRaw`RELEASE SAVEPOINT provider`;
    return result;
  } catch (error) {
    if (/deadlock/i.test(messageOf(error))) throw error; // The whole transaction is tried again.
    await tx.$executeRaw`ROLLBACK TO SAVEPOINT provider`;
    return 'failed';
  }
}
