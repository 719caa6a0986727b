import { setTimeout as sleep } from 'node:timers/promises';
import { readHomeFile } from '../../adapters/home.js';
import { SECOND } from '../../domain/time.js';
import { waitFor } from '../patience.js';
import type { Part } from '../servers/program.js';
import type { Dice } from './dice.js';
import { revive } from './killer.js';

export interface Naps {
  /** Waits until the server sleeps, and wakes it. No one else may send it a request meanwhile. */
  take(dice: Dice): Promise<void>;
  figures: Record<string, number>;
  /** The requests that a sleeping server, which was not killed, did not answer. */
  unanswered: string[];
}

/** The request comes as the server hands over, as it stops or after that. One nap in three ends in a kill. */
export function napsOf(server: Part, home: string): Naps {
  const figures = { Naps: 0, 'Kills while falling asleep, asleep or waking': 0 };
  const unanswered: string[] = [];
  return {
    figures,
    unanswered,
    async take(dice) {
      await waitFor('the server to sleep', async () => readHomeFile(home, 'server.json').asleep, 5);
      figures.Naps += 1;
      await sleep(dice.below(dice.chance(0.5) ? 20 : 3 * SECOND));
      const answer = fetch(`${readHomeFile(home, 'server.json').url}/healthz`).then(
        ({ status }) => status,
        String,
      );
      if (dice.chance(1 / 3)) {
        await sleep(dice.below(3 * SECOND));
        await server.kill();
        figures['Kills while falling asleep, asleep or waking'] += 1;
        await revive(server);
      } else if ((await answer) !== 200) unanswered.push(`nap ${figures.Naps}: ${await answer}`);
    },
  };
}
