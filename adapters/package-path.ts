import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file that ships with the package, whether this code runs from source, from `dist` or installed. */
export function packagePath(...parts: string[]): string {
  // Not at import, since hooks load this and never call it.
  const root = dirname(createRequire(import.meta.url).resolve('lessonloop/package.json'));
  return join(root, ...parts);
}

export const packageVersion = (): string =>
  JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
