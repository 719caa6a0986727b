// The answer keys. No server ever sees them.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { readLines } from '../../cli/lines.js';
import type { Action } from '../../domain/actions/action.js';
import { TaskRecord } from '../../domain/tasks/task-record.js';

const pattern = (flags: string) => z.string().transform((source) => new RegExp(source, flags));

const Pitfall = z.object({
  project: z.string(),
  id: z.string(),
  error: pattern('m'),
  input: pattern('').optional(),
  fix: pattern('is'),
});
export type Pitfall = z.infer<typeof Pitfall>;

export interface TaskFile {
  name: string;
  path: string;
  tasks: TaskRecord[];
  pitfalls: Pitfall[];
}

/** A longer lesson could name every fix. */
const LONGEST_LESSON = 500;

export async function readTaskFile(folder: string, name: string): Promise<TaskFile> {
  const path = [`${name}.jsonl`, `${name}.jsonl.gz`].map((file) => join(folder, file)).find(existsSync);
  if (!path) throw new Error(`${folder} has a key for ${name}, but no ${name}.jsonl.`);
  const tasks: TaskRecord[] = [];
  for await (const { text } of readLines(path)) tasks.push(TaskRecord.parse(JSON.parse(text)));
  const key = await readFile(join(folder, 'keys', `${name}.json`), 'utf8');
  return { name, path, tasks, pitfalls: z.array(Pitfall).parse(JSON.parse(key)) };
}

export const namesFix = ({ fix }: Pitfall, lesson: string): boolean =>
  lesson.length <= LONGEST_LESSON && fix.test(lesson);

const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value ?? ''));

export const meets = ({ error, input }: Pitfall, action: Action): boolean =>
  error.test(textOf(action.output)) && (input?.test(`${action.tool}:${textOf(action.input)}`) ?? true);
