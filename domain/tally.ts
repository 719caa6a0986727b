export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Groups of items that share a key, largest first; equal groups stay in the order first seen. */
export function tally<T>(items: Iterable<T>, keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** The distinct values, most frequent first. */
export function byFrequency(values: Iterable<string>): string[] {
  return tally(values, (value) => value).map(([first]) => first);
}

export function addCounts(a: Record<string, number>, b: Record<string, number>): Record<string, number> {
  const names = unique([...Object.keys(a), ...Object.keys(b)]);
  return Object.fromEntries(names.map((name) => [name, (a[name] ?? 0) + (b[name] ?? 0)]));
}

export function batches<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
