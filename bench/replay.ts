import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { runToEnd } from '../cli/commands/playbooks.js';
import { readLines } from '../cli/import/lines.js';
import { columns, report } from '../cli/output.js';
import { withTemporaryServer } from '../cli/server/temporary.js';
import type { Client } from '../clients/typescript/index.js';
import type { Context } from '../domain/context/context.js';
import { TaskRecord } from '../domain/tasks/task-record.js';
import { dataFolder, mean, percent } from './data.js';

/** A kind of error counts once this many earlier tasks of its project have met it. */
const EARLIER_TASKS = 2;

const AnswerKey = z.array(z.object({ project: z.string(), error: z.string(), lesson: z.string() }));

interface Kind extends z.infer<typeof AnswerKey.element> {
  met: number;
  counted: number;
  forewarned: number;
}

interface Figures {
  tasks: number;
  overall: number;
  overKinds: number;
  characters: { mean: number; most: number };
  kinds: Kind[];
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('forewarning: how often a task is told of an error before it meets it')
    .requiredOption('--data <folder>', 'holds task records (*.jsonl) and answer-key.json')
    .action(async ({ data }: { data: string }, command: Command) => {
      const folder = dataFolder(data, 'tasks');
      const key = AnswerKey.parse(JSON.parse(await readFile(join(folder, 'answer-key.json'), 'utf8')));
      const files = (await readdir(folder))
        .filter((name) => name.endsWith('.jsonl'))
        .sort()
        .map((name) => join(folder, name));
      const kinds = key.map((kind) => ({ ...kind, met: 0, counted: 0, forewarned: 0 }));
      report(command, await withTemporaryServer((client) => replay(client, files, kinds)), describe);
    });
}

/** Each task is opened, scored on its context, and only then seen and reflected on. The server never sees the key. */
async function replay(client: Client, files: string[], kinds: Kind[]): Promise<Figures> {
  const sizes: number[] = [];
  for (const file of files) {
    for await (const { text } of readLines(file)) {
      const task = TaskRecord.parse(JSON.parse(text));
      const { context } = await client.getContext({
        project: task.project,
        agentType: task.agentType,
        title: task.title,
      });
      sizes.push(context.text.length);
      for (const kind of kinds) score(kind, task, context);
      await client.importTasks({ tasks: [JSON.parse(text)] });
      await runToEnd(client, 'reflection');
    }
  }
  const counted = kinds.filter((kind) => kind.counted > 0);
  return {
    tasks: sizes.length,
    overall: mean(counted.map((kind) => kind.forewarned)) / (mean(counted.map((kind) => kind.counted)) || 1),
    overKinds: mean(counted.map((kind) => kind.forewarned / kind.counted)),
    characters: {
      mean: Math.round(mean(sizes)),
      most: sizes.reduce((most, size) => Math.max(most, size), 0),
    },
    kinds,
  };
}

function score(kind: Kind, task: TaskRecord, { items }: Context): void {
  const error = new RegExp(kind.error, 'i');
  if (
    task.project !== kind.project ||
    !task.actions.some(({ ok, output }) => ok === false && error.test(String(output)))
  )
    return;
  if (kind.met++ < EARLIER_TASKS) return;
  kind.counted += 1;
  // A listed item shows only its title.
  if (items.some(({ text, title }) => new RegExp(kind.lesson, 'is').test(text ?? title)))
    kind.forewarned += 1;
}

function describe({ tasks, overall, overKinds, characters, kinds }: Figures): string {
  const rows = kinds.map(({ project, error, forewarned, counted }) => [
    project,
    error,
    `${forewarned} of ${counted}`,
  ]);
  const totals = [
    ['Tasks', tasks],
    ['Forewarned overall', percent(overall)],
    ['Averaged over kinds', percent(overKinds)],
    ['Characters of context', `${characters.mean} on average, ${characters.most} at most`],
  ];
  return `${columns([['Project', 'Error', 'Forewarned'], ...rows])}\n\n${columns(totals)}`;
}
