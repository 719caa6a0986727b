#!/usr/bin/env node
const [command, ...rest] = process.argv.slice(2);

// A hook has less time than the program takes to load.
if (command === 'hook' && rest.length > 0 && !rest.includes('--help')) {
  const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
  const bundled: typeof import('./hook/run.js') = require('../hook/run.cjs');
  await bundled.runHook(rest);
}
const { runProgram } = await import('./program.js');
await runProgram(process.argv);
