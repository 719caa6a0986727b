// An agent may have our hooks twice: from the repository, and from the installation for its user.

import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { textAt } from '../../adapters/files.js';
import { readHomeFile } from '../../adapters/home.js';
import { mainCheckoutOf } from '../checkout/identity.js';

/** Far longer than two hooks for one event can be apart. */
const CLAIM_MS = 60_000;

export const hasUserInstall = (home: string, agentId: string): boolean =>
  readHomeFile(home, 'installs.json')[agentId] !== undefined;

/** Whether the agent's installation for its user is meant for the checkout at `root`. */
export function userInstallServes(home: string, agentId: string, root: string): boolean {
  const install = readHomeFile(home, 'installs.json')[agentId];
  return install !== undefined && (install.everywhere || install.repositories.includes(mainCheckoutOf(root)));
}

/**
 * Both hooks get the same bytes, and the first to claim them takes the event. Neither can simply leave it to the
 * other, which the agent may be skipping as untrusted.
 */
export function claims(home: string, input: string, claimant: string): boolean {
  const file = join(home, 'claims', createHash('sha256').update(input).digest('hex'));
  try {
    mkdirSync(join(home, 'claims'), { recursive: true, mode: 0o700 });
    writeFileSync(file, claimant, { flag: 'wx' });
    return true;
  } catch {
    // Where the home folder cannot be written, an event is better taken twice than never.
    return (textAt(file) ?? claimant) === claimant;
  }
}

export function dropOldClaims(home: string): void {
  try {
    for (const name of readdirSync(join(home, 'claims'))) {
      const file = join(home, 'claims', name);
      if (Date.now() - statSync(file).mtimeMs > CLAIM_MS) rmSync(file);
    }
  } catch {
    // There are none, or another hook is dropping them.
  }
}
