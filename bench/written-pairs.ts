import { readFileSync } from 'node:fs';
import { packagePath } from '../adapters/package-path.js';

/** Model-written pairs of engineering and support sentences. Every second one was set aside while the gate was made. */
export function writtenPairs(
  name: 'rewordings' | 'different',
): { texts: [string, string]; setAside: boolean }[] {
  const lines = readFileSync(packagePath('bench/pairs', `${name}.txt`), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line, i) => {
    const [a = '', b = ''] = line.split(' | ');
    return { texts: [a, b], setAside: i % 2 === 1 };
  });
}
