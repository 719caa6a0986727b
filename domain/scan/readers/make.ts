import { PURPOSE_WORDS, type Purpose } from '../finding.js';
import { type Cited, matches, type Reader } from '../package.js';

/** Reads the targets of a Makefile, or the recipes of a justfile. */
export const readTargets =
  (tool: 'make' | 'just'): Reader =>
  (manifest) => {
    const pattern = tool === 'make' ? /^([\w-]+)\s*:(?!:?=)/ : /^@?([\w-]+)(?: [^:]*)?:(?!=)/;
    const targets = matches(manifest, pattern, ([, target = '']) => target);
    const commands = (purpose: Purpose): Cited[] =>
      targets
        .filter(({ name }) => PURPOSE_WORDS[purpose].test(name))
        .sort((a, b) => a.name.length - b.name.length)
        .map((target) => ({ ...target, name: `${tool} ${target.name}` }));
    return { build: commands('build'), test: commands('test'), lint: commands('lint') };
  };
