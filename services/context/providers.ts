import type { Reader } from '../../domain/context/reader.js';
import { type Provider, providerOf } from '../../domain/providers.js';
import { unique } from '../../domain/tally.js';
import { later, MINUTE } from '../../domain/time.js';
import type { Deps } from '../store/deps.js';
import { recordDiagnosis } from '../store/diagnoses.js';

const PART = 'provider:';
/** Reads that work write nothing, so a provider counts as well once it has not failed for this long. */
const LAPSES_AFTER = 5 * MINUTE;

/** Reads from all of a reader's providers at once. If that fails, each is read alone, and stops no other. */
export async function fromProviders<T>(
  deps: Pick<Deps, 'db' | 'log' | 'now'>,
  reader: Reader,
  read: (reader: Reader) => Promise<T>,
): Promise<{ found: T[]; unavailable: Provider[] }> {
  const [together] = await Promise.allSettled([read(reader)]);
  if (together.status === 'fulfilled') return { found: [together.value], unavailable: [] };

  const found: T[] = [];
  const unavailable: Provider[] = [];
  for (const provider of unique(reader.scopes.map(providerOf))) {
    try {
      found.push(
        await read({ ...reader, scopes: reader.scopes.filter((scope) => providerOf(scope) === provider) }),
      );
    } catch (err) {
      deps.log.error({ err, provider }, 'A provider could not be read');
      unavailable.push(provider);
      await recordDiagnosis(
        deps,
        reader.org,
        PART + provider,
        "It could not be read. The server's log has the cause.",
      );
    }
  }
  return { found, unavailable };
}

export async function clearLapsedProviders({ db, now }: Pick<Deps, 'db' | 'now'>): Promise<void> {
  const lastAt = { lt: later(now(), -LAPSES_AFTER) };
  await db.queries.diagnosis.deleteMany({ where: { part: { startsWith: PART }, lastAt } });
}
