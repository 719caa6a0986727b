import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Client } from '../../clients/typescript/index.js';
import { Name } from '../../domain/scopes.js';

/** Names the steps whose files are ours. No other file in the folder is ever changed or removed. */
const MANIFEST = '.lessonloop-learnings';
const READ_ONLY = 0o444;

export interface Mount {
  folder: string;
  project?: string;
  agentType?: string;
}

export interface Refreshed {
  written: string[];
  removed: string[];
  /** Someone else's files, which stand where a step's would. */
  blocked: string[];
}

/** Brings the folder's copies up to date. It fetches all first, so a server that is away changes nothing. */
export async function refreshMount(
  client: Client,
  { folder, project, agentType }: Mount,
): Promise<Refreshed> {
  const wanted = new Map<string, string>();
  for (const { name } of (await client.listSteps({ agentType })).steps)
    wanted.set(Name.parse(name), await client.getLearnings({ step: name, project }));

  await mkdir(folder, { recursive: true });
  const fileOf = (step: string): string => join(folder, `${step}.md`);
  const manifest = join(folder, MANIFEST);
  const ours = ((await textOf(manifest)) ?? '').split(/\r?\n/).filter((step) => Name.safeParse(step).success);
  const blocked: string[] = [];
  for (const step of wanted.keys())
    if (!ours.includes(step) && (await textOf(fileOf(step))) !== undefined) blocked.push(step);
  const kept = [...wanted.keys()].filter((step) => !blocked.includes(step));

  const removed = ours.filter((step) => !wanted.has(step));
  for (const step of removed) await rm(fileOf(step), { force: true });
  // Before the files, so that a crash leaves none that the next run would take for someone else's.
  await replace(manifest, `${kept.join('\n')}\n`);
  const written: string[] = [];
  for (const step of kept) if (await replace(fileOf(step), wanted.get(step) ?? '')) written.push(step);
  return { written: written.map(fileOf), removed: removed.map(fileOf), blocked: blocked.map(fileOf) };
}

/** A reader sees the old file or the new one, never half of either. False if it already held the text. */
async function replace(path: string, text: string): Promise<boolean> {
  if ((await textOf(path)) === text) return false;
  const draft = `${path}.${crypto.randomUUID()}.new`;
  await writeFile(draft, text, { mode: READ_ONLY });
  await rename(draft, path);
  return true;
}

function textOf(path: string): Promise<string | undefined> {
  return readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  });
}
