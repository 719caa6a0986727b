// Node takes longer to find and link hundreds of modules than to run them.
import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const inDist = (path) => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

/** The libraries that come in many files, and load none by its path. They are bundled with all that they import. */
const BUNDLED =
  /^(zod|zod-openapi|@exodus|yaml|commander|cli-table3|express|openai|undici|prom-client|@modelcontextprotocol)(\/|$)/;
const staysOutside = (id, importer) =>
  !(id.startsWith('.') || isAbsolute(id) || BUNDLED.test(id) || !importer?.startsWith(inDist('')));

await build([
  {
    input: inDist('cli/program.js'),
    platform: 'node',
    external: staysOutside,
    output: { dir: inDist('program') },
  },
  // A hook runs at every tool call, so it is CommonJS, which loads faster still. Most events need only the first file.
  {
    input: inDist('cli/hook/run.js'),
    platform: 'node',
    // An agent's module names its transcript reader, which no hook asks for.
    external: /\/transcripts\//,
    preserveEntrySignatures: 'allow-extension',
    output: {
      dir: inDist('hook'),
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
    },
  },
]);
