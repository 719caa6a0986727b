import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from '../data.js';

/** Installs a package in an environment of its own, in the user's cache, and gives the path of that Python. */
export function pythonWith(requirement: string): string {
  const folder = cachePath('peers', requirement);
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  const installed = join(folder, 'installed');
  if (existsSync(installed)) return python;
  execFileSync('python3', ['-m', 'venv', folder]);
  execFileSync(python, ['-m', 'pip', 'install', '-q', '--no-compile', requirement]);
  writeFileSync(installed, '');
  return python;
}
