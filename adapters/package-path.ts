import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = dirname(createRequire(import.meta.url).resolve('lessonloop/package.json'));

/** A file that ships with the package, whether this code runs from source, from `dist` or installed. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
