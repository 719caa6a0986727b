// Temporal's worker depends on webpack and swc, with which it can bundle workflows as it starts. Ours are bundled by
// the build, so the package holds the rest of the SDK's code, and installs only its native part.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { manifest } from './only-what-ships.js';

const require = createRequire(import.meta.url);
const fromWorker = createRequire(require.resolve('@temporalio/worker'));

const BRIDGE = '@temporalio/core-bridge';
const { version } = fromWorker(`${BRIDGE}/package.json`);
if (manifest.dependencies[BRIDGE] !== version)
  throw new Error(`The worker needs ${BRIDGE} ${version}, so package.json must depend on exactly that.`);

/** The worker starts this by its name, from the folder that its own code is in. */
export const WORKFLOW_THREAD = fromWorker.resolve('./workflow/workflow-worker-thread.js');

/** That thread reads the workflows' source map with this. */
export const SOURCE_MAP_READER = fromWorker.resolve('source-map/lib/mappings.wasm');

const UNUSED = /@temporalio[\\/]worker[\\/]lib[\\/](workflow[\\/]bundler|debug-replayer[\\/]index)\.js$/;

const REWRITES = new Map([
  // No bundle holds this file. The worker only compares its path with those of other interceptors.
  ["require.resolve('./workflow-log-interceptor')", "'workflow-log-interceptor'"],
  // Looking for log lines ten times a second is half of what an idle server does, and no option sets it.
  ['flushPassIntervalMs = 100;', 'flushPassIntervalMs = 2000;'],
]);

const rewritten = ['./worker.js', './runtime-logger.js'].map((file) =>
  readFileSync(fromWorker.resolve(file), 'utf8'),
);
for (const from of REWRITES.keys())
  if (!rewritten.some((code) => code.includes(from)))
    throw new Error(
      `Temporal's worker no longer holds "${from}". Update REWRITES in scripts/temporal-sdk.js.`,
    );

/** A Rolldown plugin. */
export const temporalSdk = {
  name: 'temporal-sdk',
  resolveId: {
    filter: { id: /^\.\/releases\/.*\.node$/ },
    handler: (id) => ({ id: `${BRIDGE}/${id.slice(2)}`, external: true }),
  },
  load: { filter: { id: UNUSED }, handler: () => 'module.exports = {};' },
  transform: {
    filter: { code: [...REWRITES.keys()] },
    handler: (code) => [...REWRITES].reduce((text, [from, to]) => text.replace(from, to), code),
  },
};
