import { columns } from '../../cli/output.js';
import { rounded } from '../../domain/logs/statistics.js';

export interface Figure {
  name: string;
  value: number;
  unit: 'ms' | 's' | 'MB' | 'times' | '%' | 'a second';
  target?: { most: number } | { least: number };
}

export function describeFigures(figures: Figure[]): string {
  return columns(
    figures.map((figure) => [figure.name, `${rounded(figure.value)} ${figure.unit}`, verdict(figure)]),
  );
}

export function verdict({ value, target }: Pick<Figure, 'value' | 'target'>): string {
  if (!target) return '';
  const [met, wanted] =
    'most' in target
      ? [value <= target.most, `at most ${target.most}`]
      : [value >= target.least, `at least ${target.least}`];
  return `${met ? 'met' : 'MISSED'}: ${wanted}`;
}
