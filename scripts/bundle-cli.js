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
  // A hook runs at every tool call, so it is one CommonJS file, which loads faster still.
  {
    input: inDist('cli/hook/run.js'),
    platform: 'node',
    output: { file: inDist('hook/run.cjs'), format: 'cjs', codeSplitting: false },
  },
]);
