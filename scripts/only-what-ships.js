// A checkout has every library and all of `dist/`, so no test would notice that a bundle needs what an install lacks.
import { readFileSync } from 'node:fs';

export const manifest = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

const isWithin = (path, folder) => path === folder || path.startsWith(`${folder}/`);

export const isDependency = (id) => Object.keys(manifest.dependencies).some((name) => isWithin(id, name));

const BUILT_FILE = /packagePath\(["'`](dist\/[^"'`]+)["'`]\)/g;

/** A Rolldown plugin that fails the build instead. */
export const onlyWhatShips = {
  name: 'only-what-ships',
  onLog(_level, log) {
    if (log.code === 'UNRESOLVED_IMPORT') this.error(log);
  },
  renderChunk(code) {
    for (const [, path] of code.matchAll(BUILT_FILE)) {
      if (manifest.files.some((shipped) => isWithin(path, shipped))) continue;
      this.error(
        `${path} is not among the "files" of package.json. If it is a process or a thread, add it to PROGRAMS in scripts/bundle-programs.js, and start it from dist/program/.`,
      );
    }
  },
};
