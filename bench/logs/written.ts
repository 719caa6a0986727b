// Model-written logs of other kinds of system. Each file lists one system's events, commonest first.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packagePath } from '../../adapters/package-path.js';
import { randomFrom, type System } from './loghub.js';

const FOLDER = packagePath('bench/logs/written');
const LINES = 2_000;
const ODD_SHARE = 0.02;

export type WrittenSet = 'development' | 'held-out';

const linesOf = (path: string): string[] => readFileSync(path, 'utf8').match(/^[^#\n].*/gm) ?? [];

export function writtenSystems(
  set: WrittenSet,
  seed: number,
): Pick<System, 'name' | 'contents' | 'events'>[] {
  const random = randomFrom(seed);
  const forms = new Map(
    linesOf(join(FOLDER, 'values.txt')).map((line) => {
      const [name, given = ''] = line.split(/: (.*)/);
      return [name, given.split(' || ').map((some) => some.split(' | '))];
    }),
  );
  /** The nth item is 1/n as likely as the first, to the given power. */
  function pick(items: string[], power: number): string {
    const weights = items.map((_, i) => (i + 1) ** -power);
    let left = random() * weights.reduce((sum, weight) => sum + weight, 0);
    for (const [i, weight] of weights.entries()) {
      left -= weight;
      if (left <= 0) return items[i] ?? '';
    }
    return items[0] ?? '';
  }
  const digit = (base: number): string => Math.floor(random() * base).toString(base);
  const filled = (text: string): string =>
    text.replace(/\{(\w+)\}/g, (_, name: string) => {
      const [usual, odd] = forms.get(name) ?? [];
      if (!usual) throw new Error(`values.txt has no ${name}.`);
      const form = odd && random() < ODD_SHARE ? pick(odd, 0) : pick(usual, 1);
      return filled(form.replace(/[#%]/g, (mark) => digit(mark === '#' ? 10 : 16)));
    });

  return readdirSync(join(FOLDER, set))
    .sort()
    .map((file) => {
      const known = linesOf(join(FOLDER, set, file));
      const events = Array.from({ length: LINES }, () => pick(known, 1.5));
      return { name: basename(file, '.txt'), events, contents: events.map(filled) };
    });
}
