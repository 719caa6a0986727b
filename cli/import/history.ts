import { existsSync } from 'node:fs';
import { parsed } from '../../domain/text/parsed.js';
import type { Transcripts } from '../agents/agent.js';
import { AGENTS } from '../agents/agents.js';
import { fieldsOf } from '../agents/json.js';
import type { Checkout } from '../checkout/identity.js';
import { readLines } from '../lines.js';
import { filesUnder } from './files.js';

/** The agents' transcripts on this machine that belong to a checkout's project. */
export async function historyOf({ root, project }: Checkout): Promise<string[]> {
  const files: string[] = [];
  for (const transcripts of AGENTS.flatMap((agent) => agent.transcripts ?? [])) {
    for (const folder of (await transcripts.folders(root)).filter(existsSync)) {
      for (const { path } of await filesUnder(folder)) {
        if (path.endsWith('.jsonl') && (await projectOfFile(path, transcripts)) === project) files.push(path);
      }
    }
  }
  return files;
}

async function projectOfFile(path: string, { projectOf }: Transcripts): Promise<string | undefined> {
  for await (const { text } of readLines(path)) {
    const project = projectOf(fieldsOf(parsed(text)), path);
    if (project) return project;
  }
  return undefined;
}
