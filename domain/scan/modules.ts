import { byFrequency } from '../tally.js';
import { folderOf, pathIn, type Sighting } from './package.js';

const NOT_A_MODULE =
  /(?:^|\/)(?:\.[^/]*|tests?|__tests__|spec|e2e|testdata|fixtures|node_modules|vendor)\/|^(?:docs?|examples?|benches|dist|build|target)\/|[._](?:test|spec|config|d)\.\w+$|(?:^|\/)(?:test_\w*|__init__|setup|conftest)\.py$/;
/** Folders that only hold modules. */
const CONTAINERS = ['src', 'lib', 'internal', 'pkg', 'cmd'];
/** With this many folders to name, the loose files beside them add little. */
const ENOUGH_FOLDERS = 5;

/** The parts of a package, largest first, from the paths of its source files within `folder`. */
export function modulesOf(folder: string, sources: string[]): Sighting[] {
  const all = sources.filter((file) => !NOT_A_MODULE.test(file));
  const nested = all.filter((file) => file.includes('/'));
  const files = nested.length > 0 ? nested : all;
  let common = folderOf(files[0] ?? '');
  while (common && !files.every((file) => file.startsWith(`${common}/`))) common = folderOf(common);
  const depth = common ? common.split('/').length : 0;

  const parts = byFrequency(
    files.map((file) => {
      const segments = file.split('/');
      const last = segments.findIndex((segment, index) => index >= depth && !CONTAINERS.includes(segment));
      return segments.slice(0, last + 1).join('/') + (last < segments.length - 1 ? '/' : '');
    }),
  );
  const folders = parts.filter((part) => part.endsWith('/'));
  const named = folders.length >= ENOUGH_FOLDERS ? folders : parts;
  return named.map((part) => ({ name: pathIn(folder, part), path: pathIn(folder, part) }));
}
