import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { z } from 'zod';
import { readLines } from '../../cli/lines.js';
import type { TaskRecord } from '../../domain/tasks/task-record.js';
import type { Undo } from '../../server/lifetime.js';
import { taskFiles } from '../data.js';
import { randomFrom } from '../logs/loghub.js';
import type { Options } from './options.js';

type Written = z.input<typeof TaskRecord>;

const PROJECTS = 12;
const ACTIONS = 30;
const FAILING_SHARE = 0.1;
const TOOLS = ['jq', 'yarn', 'make', 'pytest', 'cargo', 'bazel', 'helm', 'rg'];

/** Writes a file of `times` as many tasks as the options ask for. Records are used again, under new ids, where too few. */
export async function writeTasks({ tasks, data }: Options, times: number, undo: Undo): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'lessonloop-tasks-'));
  undo.push(() => rm(folder, { recursive: true, force: true }));
  const records = data ? await readTasks(data) : madeUpTasks(tasks);
  const file = join(folder, 'tasks.jsonl');
  for (let i = 0; i < tasks * times; i++)
    await appendFile(file, `${JSON.stringify({ ...records[i % records.length], id: `task-${i}` })}\n`);
  return file;
}

async function readTasks(data: string): Promise<Written[]> {
  const records: Written[] = [];
  for (const file of await taskFiles(data))
    for await (const { text } of readLines(file)) records.push(JSON.parse(text));
  return records;
}

/** Coding tasks that read files, and now and then miss a tool and find another way. */
function madeUpTasks(count: number): Written[] {
  const random = randomFrom(1);
  const below = (limit: number): number => Math.floor(random() * limit);
  const step = (): Written['actions'] => {
    const [file, tool] = [`src/part${below(500)}.ts`, TOOLS[below(TOOLS.length)]];
    const shell = (input: string, output: string, exitCode = 0) => ({
      tool: 'bash',
      input,
      output,
      exitCode,
      ok: exitCode === 0,
    });
    if (random() > FAILING_SHARE) return [shell(`cat ${file}`, 'export const answer = 42;\n'.repeat(10))];
    return [
      shell(`${tool} check ${file}`, `bash: ${tool}: command not found`, 127),
      shell(`scripts/${tool}-check ${file}`, 'All checks passed.'),
    ];
  };
  return Array.from({ length: count }, (_, i) => ({
    project: `service-${below(PROJECTS)}`,
    agentType: 'coding',
    title: `Fix the failing check number ${i}`,
    outcome: random() < 0.5 ? 'succeeded' : 'failed',
    actions: Array.from({ length: ACTIONS }, step).flat(),
  }));
}
