import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { packagePath } from '../../adapters/package-path.js';

const [ROOT, DIST] = [packagePath(), packagePath('dist')];

/**
 * A Vite plugin that gives tests the built form of each module of ours. Node loads it as it is, where Vitest would
 * transform hundreds of files and put a getter on every call between them. Only `npm test` and its like have just
 * built, so a bare `vitest` keeps to the sources.
 */
export const builtCode = {
  name: 'built-code',
  enforce: 'pre',
  apply: () => /^test\b/.test(process.env.npm_lifecycle_event ?? ''),
  config: () => ({ test: { server: { deps: { external: [/\/dist\//] } } } }),
  resolveId(id, importer) {
    if (!importer || !id.startsWith('.')) return null;
    const built = join(DIST, relative(ROOT, resolve(dirname(importer), id)));
    return built.endsWith('.js') && existsSync(built) ? built : null;
  },
};
