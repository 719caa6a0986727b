import { z } from 'zod';
import { homeFolder } from '../../adapters/home.js';
import { startProgress } from '../../adapters/progress.js';
import type { Client } from '../../clients/typescript/index.js';
import type { FoundCorrections } from '../../domain/corrections/past.js';
import type { RecurringFailure } from '../../domain/learning/recurring.js';
import { Name } from '../../domain/scopes.js';
import { sendCorrections, type TypedPrompt } from '../agents/transcripts/corrections.js';
import type { Placement } from '../agents/transcripts/format.js';
import { warn } from '../output.js';
import { sourcesOf } from './files.js';
import { withoutPaused } from './placement.js';
import { readRecords } from './records.js';
import { type Fate, sendRecords } from './send.js';

/** A file of the wrong kind is bad on every line, and the first few say so. */
const SHOWN_PROBLEMS = 50;
const SHOWN_FAILURES = 5;

export interface ImportSummary {
  created: number;
  /** Conversations that were there, and have grown. */
  extended: number;
  existing: number;
  /** Left out, since an admin erased them. */
  erased: number;
  /** Left out, since their project is paused. */
  paused: number;
  rejected: number;
  /** Files that held no task. */
  skipped: number;
  /** In the tasks that were created or extended. */
  actions: number;
  failedActions: number;
  problems: { file: string; line: number; message: string }[];
  failures: RecurringFailure[];
  corrections: FoundCorrections;
}

const Sent = z.object({
  project: Name,
  conversation: z.boolean().nullish(),
  actions: z.array(z.object({ ok: z.boolean().nullable() })),
});

/** Imports files and folders, and says what became of them. */
export async function importPaths(
  client: Client,
  paths: string[],
  placement: Placement,
): Promise<ImportSummary> {
  const sources = await sourcesOf(paths);
  const progress = startProgress(
    'Importing',
    sources.reduce((sum, { bytes }) => sum + bytes, 0),
  );
  const summary: ImportSummary = {
    ...{ created: 0, extended: 0, existing: 0, erased: 0, paused: 0, rejected: 0, skipped: 0 },
    ...{ actions: 0, failedActions: 0, problems: [], failures: [], corrections: { kept: [] } },
  };
  const projects = new Set<string>();
  // A conversation may come in parts, and counts once.
  const conversations = new Map<string, Fate>();
  const typed = new Map<string, TypedPrompt[]>();
  const paused = new Set<string>();
  try {
    for (const source of sources) {
      let empty = true;
      const entries = withoutPaused(homeFolder(), readRecords(source, placement, progress.advance), (id) => {
        empty = false;
        summary.paused = paused.add(id).size;
      });
      for await (const sent of sendRecords(client, entries)) {
        empty = false;
        if ('problem' in sent) {
          const problem = { file: source.path, line: sent.line, message: sent.problem };
          if (++summary.rejected <= SHOWN_PROBLEMS) summary.problems.push(problem);
          continue;
        }
        const { project, conversation, actions } = Sent.parse(sent.record);
        projects.add(project);
        if (sent.prompts?.length)
          typed.set(sent.id, [...new Set([...(typed.get(sent.id) ?? []), ...sent.prompts])]);
        if (!conversation) summary[sent.result] += 1;
        else if ((conversations.get(sent.id) ?? 'existing') === 'existing')
          conversations.set(sent.id, sent.result);
        if (sent.result === 'existing' || sent.result === 'erased') continue;
        summary.actions += actions.length - (sent.copiedActions ?? 0);
        summary.failedActions += sent.failedActions ?? actions.filter(({ ok }) => ok === false).length;
      }
      if (empty) summary.skipped += 1;
    }
  } finally {
    progress.stop();
    for (const { file, line, message } of summary.problems) warn(`${file}, line ${line}: ${message}`);
  }
  for (const result of conversations.values()) summary[result] += 1;
  summary.corrections = await sendCorrections(client, typed);
  if (projects.size === 0) return summary;
  const [project] = projects.size === 1 ? projects : [];
  const { failures } = await client.listFailures({ project, limit: SHOWN_FAILURES });
  return { ...summary, failures };
}
