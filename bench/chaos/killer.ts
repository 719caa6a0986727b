import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../domain/errors.js';
import { SECOND } from '../../domain/time.js';
import { PATIENCE } from '../patience.js';
import type { Part } from '../servers/program.js';
import { type Dice, diceFor } from './dice.js';

export interface Killer {
  /** How often each part was killed. */
  kills: Record<string, number>;
  /** Called before each task. Sets off the kill that is due, once its victim is back from the last. */
  reach(task: number): Promise<void>;
  /** Resolves when every victim serves again. */
  recovered(): Promise<unknown>;
}

/** Kills one part in each stretch of `every` tasks, and each part once in each round. Outages may overlap. */
export function killerOf(parts: Part[], seed: number, every: number): Killer {
  const kills = Object.fromEntries(parts.map(({ name }) => [name, 0]));
  const outages = new Map<Part, Promise<void>>();

  async function kill(part: Part): Promise<void> {
    await part.kill();
    kills[part.name] = (kills[part.name] ?? 0) + 1;
  }

  async function strike(part: Part, dice: Dice): Promise<void> {
    await sleep(dice.below(SECOND));
    await kill(part);
    // Some outages outlast the leases and timeouts that a short one slips under.
    await sleep(dice.below(dice.chance(0.15) ? 25 * SECOND : 3 * SECOND));
    if (dice.chance(0.2)) {
      const recovering = part.start().catch(() => {});
      await sleep(dice.below(2 * SECOND));
      await Promise.all([kill(part), recovering]);
    }
    await revive(part);
  }

  function victimOf(stretch: number): Part | undefined {
    const order = diceFor(seed, 'round', Math.floor(stretch / parts.length));
    const shuffled = parts.map((part) => ({ part, at: order.below(2 ** 32) })).sort((a, b) => a.at - b.at);
    return shuffled[stretch % parts.length]?.part;
  }

  return {
    kills,
    async reach(task) {
      const stretch = Math.floor(task / every);
      const [dice, part] = [diceFor(seed, 'kill', stretch), victimOf(stretch)];
      if (!part || task % every !== dice.below(every)) return;
      await outages.get(part);
      const outage = strike(part, dice);
      outage.catch(() => {}); // Whoever waits for it next is told.
      outages.set(part, outage);
    },
    recovered: () => Promise.all(outages.values()),
  };
}

/** As a supervisor would: a server that starts while its database is away says so and ends. */
export async function revive({ start }: Part): Promise<void> {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(SECOND)) {
    try {
      return await start();
    } catch (error) {
      if (Date.now() > deadline) throw new Error(`It never came back. ${messageOf(error)}`);
    }
  }
}
