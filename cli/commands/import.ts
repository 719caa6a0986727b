import { stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { plural } from '../../domain/text/clip.js';
import { connect } from '../connect.js';
import { sendRecords } from '../import/send.js';
import { readTaskRecords } from '../import/task-records.js';
import { invocation, report, warn } from '../output.js';
import { startProgress } from '../progress.js';

/** A file of the wrong kind is bad on every line, and the first few say so. */
const SHOWN_PROBLEMS = 50;

interface Summary {
  created: number;
  existing: number;
  rejected: number;
  problems: { file: string; line: number; message: string }[];
}

export function addImportCommand(program: Command): void {
  program
    .command('import <files...>')
    .description('import finished tasks from JSON Lines; `-` is stdin')
    .action(async (files: string[], _options, command: Command) => {
      const client = connect(command, 'agent');
      const sizes = await Promise.all(files.map(sizeOf));
      const progress = startProgress(
        'Importing',
        sizes.reduce((sum, size) => sum + size, 0),
      );
      const summary: Summary = { created: 0, existing: 0, rejected: 0, problems: [] };
      try {
        for (const file of files) {
          for await (const sent of sendRecords(client, readTaskRecords(file, progress.advance))) {
            if ('result' in sent) summary[sent.result] += 1;
            else if (++summary.rejected <= SHOWN_PROBLEMS)
              summary.problems.push({ file, line: sent.line, message: sent.problem });
          }
        }
      } finally {
        progress.stop();
        for (const { file, line, message } of summary.problems) warn(`${file}, line ${line}: ${message}`);
      }
      report(command, summary, describe);
      if (summary.rejected > 0) process.exitCode = 1;
    });
}

export async function sizeOf(file: string): Promise<number> {
  if (file === '-') return 0;
  const stats = await stat(file).catch(() => undefined);
  if (!stats || stats.isDirectory())
    throw new Error(`${file} is ${stats ? 'a folder, not a file' : 'not there'}. Nothing was imported.`);
  return stats.size;
}

function describe({ created, existing, rejected }: Summary): string {
  const parts = [
    `Imported ${plural(created, 'task')}.`,
    existing > 0 && `${plural(existing, 'was', 'were')} already there.`,
    rejected > 0 && `${plural(rejected, 'line was', 'lines were')} rejected.`,
    created > 0 && `\`${invocation()} reflect\` draws their lessons now.`,
  ];
  return parts.filter(Boolean).join(' ');
}
