#!/usr/bin/env node
// A hook has less time than the program takes to load, and even Node's loader of ES modules costs it a fifth more.
const [command, ...rest] = process.argv.slice(2);

if (command === 'hook' && rest.length > 0 && !rest.includes('--help')) {
  const bundled: typeof import('./hook/run.js') = require('../hook/run.cjs');
  void bundled.runHook(rest);
} else {
  const bundle = '../program/program.js';
  void import(bundle).then(({ runProgram }: typeof import('./program.js')) => runProgram(process.argv));
}
