import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { columns, report } from '../cli/output.js';
import { sum } from '../domain/tally.js';
import { dataFolder, percent } from './data.js';
import { type Coverage, measureCoverage } from './replay/coverage.js';
import { type Forewarning, measureForewarning } from './replay/forewarning.js';
import { readTaskFile, type TaskFile } from './replay/keys.js';

interface Options {
  data: string;
  file?: string[];
  forewarning: boolean;
  lessons?: string;
}

interface FileFigures extends Omit<Coverage, 'lessons'> {
  name: string;
  coding: boolean;
  tasks: number;
  lessons: number;
  forewarning?: Forewarning;
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('how many recurring pitfalls get a lesson with their fix, and how often it comes in time')
    .requiredOption('--data <folder>', 'holds tasks/NAME.jsonl[.gz] and tasks/keys/NAME.json')
    .option('--file <names...>', 'only these files')
    .option('--no-forewarning', 'only coverage, which is quick')
    .option('--lessons <file>', 'write each lesson there with its episodes, for a reader to label')
    .action(async (options: Options, command: Command) => {
      const files = await taskFiles(options);
      const coverage = await measureCoverage(files);
      const figures: FileFigures[] = [];
      for (const { file, lessons, ...covered } of coverage) {
        const forewarning = options.forewarning ? await measureForewarning(file) : undefined;
        const coding = file.tasks.every(({ agentType }) => agentType === 'coding');
        figures.push({
          name: file.name,
          coding,
          tasks: file.tasks.length,
          lessons: lessons.length,
          ...covered,
          forewarning,
        });
      }
      if (options.lessons)
        await writeFile(
          options.lessons,
          coverage.flatMap(({ lessons }) => lessons.map((lesson) => `${JSON.stringify(lesson)}\n`)).join(''),
        );
      report(command, { files: figures }, () => describe(figures));
    });
}

async function taskFiles({ data, file: wanted }: Options): Promise<TaskFile[]> {
  const folder = dataFolder(data, 'tasks');
  const names = (await readdir(join(folder, 'keys'))).map((name) => name.replace(/\.json$/, '')).sort();
  const unknown = wanted?.find((name) => !names.includes(name));
  if (unknown) throw new Error(`There is no key for ${unknown}. There are keys for ${names.join(', ')}.`);
  return Promise.all((wanted ?? names).map((name) => readTaskFile(folder, name)));
}

const share = (part: number, whole: number): string =>
  whole > 0 ? `${part} of ${whole} (${percent(part / whole)})` : '';

function describe(files: FileFigures[]): string {
  const pitfalls = files.flatMap(({ name, pitfalls, forewarning }) =>
    pitfalls.map(({ id, covered }) => {
      const { forewarned = 0, counted = 0 } = forewarning?.pitfalls[id] ?? {};
      return [name, id, covered ? 'yes' : 'no', share(forewarned, counted)];
    }),
  );
  const rowFor = (name: string, some: FileFigures[]): (string | number)[] => {
    const total = (of: (file: FileFigures) => number): number => sum(some.map(of));
    const met = some.flatMap(({ forewarning }) => Object.values(forewarning?.pitfalls ?? {}));
    const tasks = total((file) => file.tasks);
    return [
      ...[name, tasks, total((file) => file.lessons)],
      share(
        total((file) => file.pitfalls.filter(({ covered }) => covered).length),
        total((file) => file.pitfalls.length),
      ),
      share(sum(met.map(({ forewarned }) => forewarned)), sum(met.map(({ counted }) => counted))),
      Math.max(0, ...some.map(({ forewarning }) => forewarning?.longestOpening ?? 0)) || '',
      total((file) => file.seconds).toFixed(1),
      Math.round((total((file) => file.modelTokens) * 100) / tasks) || '',
    ];
  };
  const heads = [
    'File',
    'Tasks',
    'Lessons',
    'Covered',
    'Forewarned',
    'Longest opening',
    'Seconds',
    'Tokens a 100 tasks',
  ];
  const coding = files.filter((file) => file.coding);
  const totals = [
    ...(coding.length > 1 ? [rowFor('All coding', coding)] : []),
    ...(coding.length < files.length ? [rowFor('All', files)] : []),
  ];
  return [
    columns([['File', 'Pitfall', 'Covered', 'Forewarned'], ...pitfalls]),
    columns([heads, ...files.map((file) => rowFor(file.name, [file])), ...totals]),
  ].join('\n\n');
}
