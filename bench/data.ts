import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';

/** In the user's cache, where peers are installed and slow results kept. */
export const cachePath = (...parts: string[]): string =>
  join(envPaths('lessonloop', { suffix: '' }).cache, ...parts);

/** A part of the public data, whether `--data` names the whole set or that part itself. */
export function dataFolder(data: string, part: string): string {
  if (!existsSync(data)) throw new Error(`${data} is not there. --data names the folder of public data.`);
  return existsSync(join(data, part)) ? join(data, part) : data;
}

export async function taskFiles(data: string): Promise<string[]> {
  const folder = dataFolder(data, 'tasks');
  const names = (await readdir(folder)).filter((name) => name.endsWith('.jsonl'));
  if (names.length === 0) throw new Error(`${folder} holds no .jsonl file of tasks.`);
  return names.map((name) => join(folder, name));
}

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
