import Table from 'cli-table3';
import type { Command } from 'commander';
import { escapeControls, withoutControls } from '../domain/text/inert.js';

/** Stored text must not move the cursor or recolour the terminal. */
export const printable = withoutControls;

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** For all that is not the command's data, so that its output can be piped. */
export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Prints `data` for `--json`, and otherwise what `describe` makes of it. */
export function report<T>(command: Command, data: T, describe: (data: T) => string): void {
  if (command.optsWithGlobals().json)
    process.stdout.write(`${escapeControls(JSON.stringify(data, null, 2))}\n`);
  else print(describe(data));
}

const LINES =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';

/** Aligned columns with no frame. */
export function columns(rows: (string | number)[][]): string {
  const table = new Table({
    chars: { ...Object.fromEntries(LINES.split(' ').map((line) => [line, ''])), middle: '  ' },
    style: { 'padding-left': 0, 'padding-right': 0, head: [], border: [] },
  });
  table.push(...rows.map((row) => row.map((cell) => printable(String(cell)))));
  return table.toString().replace(/ +$/gm, '');
}

/** `3 running, 12 done`, without the zeros. */
export function listCounts(counts: Record<string, number>): string {
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  return present.map(([name, count]) => `${count.toLocaleString('en')} ${name}`).join(', ') || 'none';
}

/** How this user runs the CLI, for commands that we suggest. */
export function invocation(): string {
  return process.env.npm_package_name === 'lessonloop' ? 'npm run -s lessonloop --' : 'lessonloop';
}
