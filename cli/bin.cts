#!/usr/bin/env node
import fs = require('node:fs');
import path = require('node:path');
import vm = require('node:vm');

const [command, ...rest] = process.argv.slice(2);
const loaded = new Map<string, { exports: object }>();

// A hook has less time than the program takes to load, and even Node's loader of ES modules costs it a fifth more.
if (command === 'hook' && rest.length > 0 && !rest.includes('--help')) {
  const { runHook } = requireCompiled('./run.cjs') as typeof import('./hook/run.js');
  void runHook(rest);
} else if (command === 'up' && rest.every((flag) => flag === '--json' || flag === '--service')) {
  // This process stays, so it does without the program. If it cannot start, the program tries again and says why.
  const bundle = '../program/supervisor.js';
  void import(bundle)
    .then(({ supervise }: typeof import('../server/sleep/supervisor.js')) => supervise(rest))
    .catch(runProgram);
} else void runProgram();

async function runProgram(): Promise<void> {
  const bundle = '../program/program.js';
  const program: typeof import('./program.js') = await import(bundle);
  await program.runProgram(process.argv);
}

/**
 * `require` for the hook's bundle, which keeps V8's compiled code for the next hook. From Node 22.1 on,
 * `module.enableCompileCache` could do this.
 */
function requireCompiled(name: string): object {
  if (!name.startsWith('./')) return require(name);
  const known = loaded.get(name);
  if (known) return known.exports;

  const filename = path.join(__dirname, '../hook', name);
  // V8 refuses the code of another version of itself, but takes that of any source with the same length.
  const kept = path.join(
    __dirname,
    '../compiled',
    `${name}-${process.version}-${fs.statSync(filename).mtimeMs}`,
  );
  const cachedData = fs.existsSync(kept) ? fs.readFileSync(kept) : undefined;
  const source = `(function (exports, require, module, __filename) {${fs.readFileSync(filename, 'utf8')}\n})`;
  const script = new vm.Script(source, { filename, cachedData });
  // By the exit, the functions that have run are compiled too.
  if (!cachedData || script.cachedDataRejected) process.once('exit', () => keep(script, kept));
  const own = { exports: {} };
  loaded.set(name, own);
  script.runInThisContext()(own.exports, requireCompiled, own, filename);
  return own.exports;
}

function keep(script: vm.Script, file: string): void {
  const draft = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(draft, script.createCachedData(), { flush: true });
    fs.renameSync(draft, file);
  } catch {
    // Where the package's folder cannot be written, each hook compiles for itself. A full disk leaves an empty file.
    if (fs.existsSync(draft)) fs.rmSync(draft, { force: true });
  }
}
