import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { messageOf } from '../../domain/errors.js';
import type { Skill } from '../../domain/rules/procedure.js';
import { readSkill } from '../../domain/rules/skill-file.js';
import { readTextFile } from './text-file.js';

const NOT_SEARCHED = ['.git', 'node_modules'];

export interface SkillFiles {
  skills: Skill[];
  broken: { path: string; message: string }[];
}

/** Reads every `SKILL.md` under a folder. A folder that cannot be listed is an error, lest it pass for removed. */
export async function readSkillFolder(folder: string): Promise<SkillFiles> {
  const files = await skillFilesUnder(folder, new Set()).catch((error: unknown) => {
    throw new Error(`Cannot read the folder ${folder}: ${messageOf(error)}`);
  });
  const read: SkillFiles = { skills: [], broken: [] };
  for (const file of files) {
    const path = relative(folder, file).replaceAll(sep, '/').normalize('NFC');
    try {
      read.skills.push(readSkill(await readTextFile(file), path, basename(dirname(resolve(file)))));
    } catch (error) {
      const message = messageOf(error);
      read.broken.push({ path, message: message.includes(file) ? message : `${file}: ${message}` });
    }
  }
  return read;
}

/** Skills are often linked in from elsewhere, so links are followed, each folder once. */
async function skillFilesUnder(folder: string, seen: Set<string>): Promise<string[]> {
  const real = await realpath(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  const files: string[] = [];
  for (const name of (await readdir(folder)).sort().filter((name) => !NOT_SEARCHED.includes(name))) {
    const path = join(folder, name);
    if (name.toLowerCase() === 'skill.md') files.push(path);
    else if ((await stat(path).catch(() => undefined))?.isDirectory())
      files.push(...(await skillFilesUnder(path, seen)));
  }
  return files;
}
