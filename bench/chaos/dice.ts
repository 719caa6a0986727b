import { sha256 } from '../../adapters/crypto.js';

export interface Dice {
  /** A whole number from 0 up to, but without, `limit`. */
  below(limit: number): number;
  chance(share: number): boolean;
  pick<T>(items: readonly T[]): T;
  /** A made-up word that no other text has, by which a write is found again. */
  word(): string;
}

/** Each thing has dice of its own, so what it does depends on the seed and not on what ran before it. */
export function diceFor(...names: (string | number)[]): Dice {
  let throws = 0;
  const share = (): number =>
    Number.parseInt(sha256(JSON.stringify([names, throws++])).slice(0, 8), 16) / 2 ** 32;
  const below = (limit: number): number => Math.floor(share() * limit);
  const pick = <T>(items: readonly T[]): T => {
    const item = items[below(items.length)];
    if (item === undefined) throw new Error('There is nothing to pick from.');
    return item;
  };
  const syllable = (): string => pick([...'bdfgklmnprstvz']) + pick([...'aiou']);
  return {
    below,
    pick,
    chance: (odds) => share() < odds,
    word: () => Array.from({ length: 6 }, syllable).join(''),
  };
}
