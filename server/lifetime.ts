/** Steps that stop what has started. They run last first. */
export type Undo = (() => unknown)[];

/** Runs `start`, which notes how to undo each step. A start that fails leaves nothing running. */
export async function startOrUndo<T extends object>(
  start: (undo: Undo) => Promise<T>,
): Promise<T & { stop(): Promise<void> }> {
  const undo: Undo = [];
  const stop = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  try {
    return { ...(await start(undo)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Signals are heard for good, since npm passes on a Ctrl-C that has already reached us. Stopping has its own limit. */
export function nextStopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
}
