// Node takes longer to find and link our hundreds of modules than to run them. Libraries stay outside.
import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const inDist = (path) => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

await build([
  {
    input: inDist('cli/program.js'),
    platform: 'node',
    external: (id) => !id.startsWith('.') && !isAbsolute(id),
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
