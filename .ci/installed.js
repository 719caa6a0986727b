// Prints the size of the global install under a prefix, and checks what it holds.
// With `--pruned`, it may hold no other platform's binary.
import assert from 'node:assert/strict';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const [prefix, flag] = process.argv.slice(2);
const pruned = flag === '--pruned';
const root = join(prefix, 'lib/node_modules');
const paths = readdirSync(root, { recursive: true }).map((path) => join(root, path));
const files = paths.filter((path) => lstatSync(path).isFile());
const packages = files.flatMap(
  (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/.exec(path)?.[1] ?? [],
);

const megabytes = Math.round(files.reduce((sum, path) => sum + lstatSync(path).size, 0) / 1e6);
console.log(`Installed: ${megabytes} MB in ${files.length} files and ${packages.length} packages.`);

const FOR_BUILDING = /webpack|swc|rolldown|vite|typescript|prisma|wordnet|^@temporalio\/(worker|testing)$/;
assert.deepEqual(
  packages.filter((name) => FOR_BUILDING.test(name)),
  [],
  'Only the build needs these.',
);
assert.ok(megabytes <= (pruned ? 155 : 360), 'The install has grown.');

// One each for Temporal's worker, ONNX Runtime and file locks.
const binaries = files.filter((path) => path.endsWith('.node'));
if (pruned) assert.equal(binaries.length, 3, `Other platforms' binaries are left:\n${binaries.join('\n')}`);

const licences = readFileSync(join(root, 'lessonloop/dist/LICENSES.md'), 'utf8');
assert.match(licences, /## @temporalio\/worker .*\n\n.*MIT License/);
