import { startOrUndo, type Undo } from '../server/lifetime.js';

/** Runs `work`, and then stops all that it started. */
export async function withUndo<T>(work: (undo: Undo) => Promise<T>): Promise<T> {
  const { result, stop } = await startOrUndo(async (undo) => ({ result: await work(undo) }));
  await stop();
  return result;
}
