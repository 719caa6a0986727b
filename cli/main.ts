#!/usr/bin/env node
const [command, ...rest] = process.argv.slice(2);

// A hook has less time than the program takes to load.
if (command === 'hook' && rest.length > 0 && !rest.includes('--help')) {
  const { runHook } = await import('./hook/run.js');
  await runHook(rest);
}
const { runProgram } = await import('./program.js');
await runProgram(process.argv);
