import { isDatabaseOutage } from '../adapters/database/outage.js';
import { clip } from '../domain/text/clip.js';
import type { Deps } from './deps.js';
import { recordDiagnosis } from './diagnoses.js';

interface Item {
  org: string;
  kind: string;
  /** An id, never users' text. */
  name: string;
}

/** Processes one item. If the item itself is at fault, health names it and the answer is false, so that the rest goes on. */
export async function orSetAside(
  deps: Deps,
  { org, kind, name }: Item,
  process: () => Promise<unknown>,
): Promise<boolean> {
  try {
    await process();
    return true;
  } catch (error) {
    if (isDatabaseOutage(error)) throw error;
    deps.log.error({ err: error, org, kind, name }, 'An item was set aside');
    const message = `The ${kind} ${name} could not be learned from, and was set aside. The server's log has the cause.`;
    await recordDiagnosis(deps, org, `${kind}:${clip(name, 200)}`, message);
    return false;
  }
}
