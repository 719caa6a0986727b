import { Refusal } from '../../domain/errors.js';
import { providerOf } from '../../domain/providers.js';
import type { Work } from '../store/write.js';

/** A reviewer's decision is never lost, so a rule is written whatever is off. */
export function requireProvider({ providers }: Work, { scope, kind }: { scope: string; kind: string }): void {
  const provider = providerOf(scope);
  if (kind === 'rule' || providers.includes(provider)) return;
  const setting = `LESSONLOOP_${provider.toUpperCase().replace('-', '_')}`;
  throw new Refusal('PROVIDER_OFF', `Nothing can be written to ${scope} while ${setting} is off.`, {
    provider,
  });
}
