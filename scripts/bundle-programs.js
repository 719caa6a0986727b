// Bundles all that the package runs, libraries included. An install then holds only the code that is used, and
// starts sooner, since Node takes longer to find and link hundreds of modules than to run them.
import { copyFileSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { licenceNotices } from './licence-notices.js';
import { isDependency, onlyWhatShips } from './only-what-ships.js';
import { prismaCompiler } from './prisma-compiler.js';
import { SOURCE_MAP_READER, temporalSdk, WORKFLOW_THREAD } from './temporal-sdk.js';

const inDist = (path) => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

/** Each runs as a process or a thread of its own, and becomes the file of its name in `dist/program`. */
const PROGRAMS = [
  inDist('cli/program.js'),
  inDist('server/sleep/supervisor.js'),
  inDist('adapters/database/pglite-thread.js'),
  inDist('adapters/embedder/model-process.js'),
  WORKFLOW_THREAD,
];

const beside = (library, file) => fileURLToPath(new URL(file, import.meta.resolve(library)));

/** Files that bundled code reads from its own folder. */
const ASSETS = [
  ...['pglite.wasm', 'pglite.data', 'initdb.wasm'].map((file) => beside('@electric-sql/pglite', file)),
  beside('@electric-sql/pglite-pgvector', 'vector.tar.gz'),
  SOURCE_MAP_READER,
];

/** Installed for the client's types, and for a native file. Their code loads faster from the bundle. */
const BUNDLED_TOO = /^(zod|@temporalio\/core-bridge)(\/|$)/;

// They share no chunks, so that each loads only what it uses.
const program = (input) => ({
  input,
  platform: 'node',
  // `pg` asks for pg-native only if it is told to.
  external: (id) => id === 'pg-native' || (isDependency(id) && !BUNDLED_TOO.test(id)),
  // Its main file names its other files in a way that no bundler follows.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  transform: { define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' } },
  // PGlite evaluates the JavaScript that an extension holds, and ours hold none.
  checks: { eval: false },
  plugins: [temporalSdk, prismaCompiler, onlyWhatShips],
  output: {
    dir: inDist('program'),
    // Libraries tell errors apart by their classes' names.
    keepNames: true,
    // Node keeps a module's text in memory, at two bytes a character if one of them needs that.
    comments: false,
    charset: 'ascii',
  },
});

// A hook runs at every tool call, so it is CommonJS, which loads faster still. Most events need only the first file.
const hook = {
  input: inDist('cli/hook/run.js'),
  platform: 'node',
  // An agent's module names its transcript reader, which no hook asks for.
  external: /\/transcripts\//,
  preserveEntrySignatures: 'allow-extension',
  plugins: [onlyWhatShips],
  output: { dir: inDist('hook'), format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name].cjs' },
};

const client = {
  input: inDist('clients/typescript/index.js'),
  platform: 'node',
  external: isDependency,
  plugins: [onlyWhatShips],
  output: { file: inDist('client.js'), keepNames: true },
};

const bundles = await Promise.all([...PROGRAMS.map(program), hook, client].map((options) => build(options)));
for (const file of ASSETS) copyFileSync(file, inDist(`program/${basename(file)}`));

const modules = bundles.flatMap(({ output }) => output.flatMap((file) => file.moduleIds ?? []));
writeFileSync(inDist('LICENSES.md'), licenceNotices(modules.filter(isAbsolute)));
