import { readFileSync } from 'node:fs';
import { packagePath } from '../../adapters/package-path.js';
import { BIAS, featuresOf } from '../../domain/corrections/classifier.js';

export interface Example {
  features: [name: string, value: number][];
  positive: boolean;
}

const ROUNDS = 150;
const STEP = 0.5;
/** How strongly large weights are held back. */
const PENALTY = 0.1;
const LINE_WIDTH = 110;

export function examplesOf(name: 'project' | 'personal' | 'ordinary'): string[] {
  const lines = readFileSync(packagePath(`bench/corrections/examples/${name}.txt`), 'utf8').split(/\r?\n/);
  return lines.filter((line) => line !== '' && !line.startsWith('#'));
}

/** Fits a logistic regression by AdaGrad over all examples at once, so the same examples give the same weights. */
export function fit(examples: Example[]): string {
  const weights = new Map<string, { value: number; slope: number; squares: number }>();
  const rows = examples.map(({ features, positive }) => ({
    target: Number(positive),
    terms: [[BIAS, 1] as const, ...features].map(([name, value]) => {
      const weight = weights.get(name) ?? { value: 0, slope: 0, squares: Number.EPSILON };
      weights.set(name, weight);
      return { weight, value };
    }),
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const weight of weights.values()) weight.slope = PENALTY * weight.value;
    for (const { target, terms } of rows) {
      const score = terms.reduce((sum, { weight, value }) => sum + weight.value * value, 0);
      const error = 1 / (1 + Math.exp(-score)) - target;
      for (const { weight, value } of terms) weight.slope += error * value;
    }
    for (const weight of weights.values()) {
      weight.squares += weight.slope ** 2;
      weight.value -= (STEP * weight.slope) / Math.sqrt(weight.squares);
    }
  }
  const pairs = [...weights].map(([name, { value }]) => `${name}=${Number(value.toFixed(1))}`);
  return wrapped(pairs.sort());
}

function wrapped(words: string[]): string {
  const line = new RegExp(`(.{1,${LINE_WIDTH}})(?: |$)`, 'g');
  return `\n${words.join(' ').replace(line, '$1\n')}`;
}

/** A pair of words that only one example holds is chance, and would double the model's size. */
export function fitWords(positives: string[], negatives: string[]): string {
  const all = [...positives, ...negatives].map(featuresOf);
  const counts = new Map<string, number>();
  for (const [name] of all.flat()) counts.set(name, (counts.get(name) ?? 0) + 1);
  const isTelling = (name: string): boolean => !name.includes('+') || counts.get(name) !== 1;
  return fit(
    all.map((features, i) => ({
      features: features.filter(([name]) => isTelling(name)),
      positive: i < positives.length,
    })),
  );
}
