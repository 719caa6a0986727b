import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import { packagePath } from '../../adapters/package-path.js';
import { report } from '../output.js';

export function addInstallGlobalCommand(program: Command): void {
  program
    .command('install-global')
    .description('put `lessonloop` on your path, from a clone or from npx')
    .option('--prefix <folder>', "where to install it (default: npm's global folder)")
    .action(async ({ prefix }: { prefix?: string }, command: Command) => {
      const folder = await installCopy(['--global', ...(prefix ? ['--prefix', resolve(prefix)] : [])]);
      report(command, { folder }, () => `Lessonloop is installed in ${folder}.`);
    });
}

/** It needs no install script, so it works where npm blocks them. */
async function installCopy(where: string[]): Promise<string> {
  const folder = join(npm('root', ...where), 'lessonloop');
  // npx falls back on the command that is on the path, if it did not build the package that it was given.
  if (existsSync(folder) && !lstatSync(folder).isSymbolicLink() && realpathSync(folder) === packagePath())
    throw new Error(
      'This is the installed copy. If npm has scripts turned off, give npx --ignore-scripts=false.',
    );
  // Without `--install-links`, npm would only link to this folder.
  npm('install', '--install-links', '--ignore-scripts', packagePath(), ...where);
  await import(pathToFileURL(join(folder, 'scripts/prune-binaries.js')).href);
  return folder;
}

/** Runs the npm that started this process, and gives its output. */
function npm(...args: string[]): string {
  const script = process.env.npm_execpath;
  if (!script) throw new Error('Run `npm run install-global` in a clone, or give npx a git URL.');
  const { status, stdout } = spawnSync(process.execPath, [script, ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`\`npm ${args.join(' ')}\` failed.`);
  return stdout.trim();
}
