// A hook runs at every tool call, and Node loads one CommonJS file much faster than a dozen modules.
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const inDist = (path) => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

await build({
  input: inDist('cli/hook/run.js'),
  platform: 'node',
  output: { file: inDist('hook/run.cjs'), format: 'cjs', codeSplitting: false },
});
