import { Presets, SingleBar } from 'cli-progress';

export interface Progress {
  advance(amount: number): void;
  stop(): void;
}

/** A bar on stderr that clears itself. Where stderr is no terminal, it shows nothing. */
export function startProgress(label: string, total: number): Progress {
  const bar = new SingleBar(
    { format: `${label} {bar} {percentage}%`, clearOnComplete: true, hideCursor: false },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  return { advance: (amount) => bar.increment(amount), stop: () => bar.stop() };
}
