import { redact } from '../../domain/text/redact.js';
import type { Deps } from './deps.js';

/** Shows in health that `part` is failing, until `clearDiagnosis` says that it works again. */
export async function recordDiagnosis(
  { db, now, log }: Pick<Deps, 'db' | 'log' | 'now'>,
  org: string,
  part: string,
  cause: string,
): Promise<void> {
  const message = redact(cause); // It may quote a file's name or an address.
  log.warn({ org, part }, message);
  await db.queries.diagnosis.upsert({
    where: { org_part: { org, part } },
    create: { org, part, message, count: 1, firstAt: now(), lastAt: now() },
    update: { message, count: { increment: 1 }, lastAt: now() },
  });
}

export async function clearDiagnosis({ db }: Pick<Deps, 'db'>, org: string, part: string): Promise<void> {
  await db.queries.diagnosis.deleteMany({ where: { org, part } });
}
