import { setTimeout as sleep } from 'node:timers/promises';

/** Reads until `settled` holds or `ms` have passed, and gives the last value either way. */
export async function readUntil<T>(
  ms: number,
  read: () => Promise<T>,
  settled: (value: T) => boolean,
): Promise<T> {
  const deadline = performance.now() + ms;
  for (let pause = 20; ; pause = Math.min(pause * 1.2, 250)) {
    const value = await read();
    if (settled(value) || performance.now() >= deadline) return value;
    await sleep(pause);
  }
}
