import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';

export interface System {
  name: string;
  /** The raw file. */
  path: string;
  raw: string[];
  contents: string[];
  events: string[];
}

const Labels = z.array(z.object({ Content: z.string(), EventId: z.string() }));

/** Each `NAME.log` of the folder, with the labels of `NAME.csv`. */
export async function readSystems(folder: string): Promise<System[]> {
  const names = (await readdir(folder))
    .filter((file) => file.endsWith('.csv'))
    .map((file) => file.slice(0, -4));
  if (names.length === 0) throw new Error(`${folder} holds no NAME.csv with its NAME.log.`);
  return Promise.all(
    names.sort().map(async (name) => {
      const path = join(folder, `${name}.log`);
      const labels = Labels.parse(
        parse(await readFile(join(folder, `${name}.csv`)), { columns: true, bom: true }),
      );
      const raw = (await readFile(path, 'utf8')).trimEnd().split(/\r?\n/);
      return {
        name,
        path,
        raw,
        contents: labels.map((row) => row.Content),
        events: labels.map((row) => row.EventId),
      };
    }),
  );
}

/** Numbers from 0 to 1, the same for the same seed. */
export function randomFrom(seed: number): () => number {
  let state = (Math.imul(seed, 2_654_435_761) >>> 2) + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
