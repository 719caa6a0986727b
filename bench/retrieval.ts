import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { readLines } from '../cli/lines.js';
import { columns, report, warn } from '../cli/output.js';
import { withTemporaryServer } from '../cli/service/temporary-server.js';
import type { Contender } from './contenders/contender.js';
import { startEmbeddings } from './contenders/embeddings.js';
import { lessonloopAt } from './contenders/lessonloop.js';
import { MEM0, startMem0 } from './contenders/mem0.js';
import { dataFolder, mean, percent } from './data.js';
import { withUndo } from './undo.js';

const FIRST = 10;
/** Of each set's queries, this many are also put to another file's documents, where none has an answer. */
const STRAY_QUERIES = 20;

const RetrievalSet = z.object({
  set: z.string(),
  documents: z.array(z.object({ id: z.string(), text: z.string() })),
  queries: z.array(
    z.object({ text: z.string(), relevant: z.array(z.string()).min(1), exclude: z.string().optional() }),
  ),
});
type RetrievalSet = z.infer<typeof RetrievalSet>;

interface DataFile {
  name: string;
  sets: RetrievalSet[];
}

interface Trial {
  /** For each query. */
  recalls: number[];
  /** For each stray query, 1 if it got no results. */
  silences: number[];
}

/** A mean, and half of its 95% confidence interval. */
interface Estimate {
  mean: number;
  margin: number;
}

interface Figures {
  file: string;
  queries: number;
  lessonloop: { recall: Estimate; silent: number };
  mem0?: { recall: Estimate; silent: number; lead: Estimate };
}

export function addRetrieval(program: Command): void {
  program
    .command('retrieval')
    .description('recall@10 of search, beside mem0 with the same embedder')
    .requiredOption('--data <folder>', 'holds sets of documents and queries (*.jsonl)')
    .option('--no-peers', 'leave mem0 out')
    .action(async ({ data, peers }: { data: string; peers: boolean }, command: Command) => {
      const files = await readSets(dataFolder(data, 'retrieval'));
      const ours = await withTemporaryServer(async (client) =>
        tryOn(files, await lessonloopAt(client), 'Lessonloop'),
      );
      const theirs = peers
        ? await withUndo(async (undo) =>
            tryOn(files, await startMem0(await startEmbeddings(undo), undo), MEM0),
          )
        : undefined;
      const figures = ours.map((trial, i) => figuresOf(files[i]?.name ?? '', trial, theirs?.[i]));
      report(command, figures, describe);
    });
}

async function readSets(folder: string): Promise<DataFile[]> {
  const files: DataFile[] = [];
  for (const name of (await readdir(folder)).filter((file) => file.endsWith('.jsonl')).sort()) {
    const sets: RetrievalSet[] = [];
    for await (const { text } of readLines(join(folder, name)))
      sets.push(RetrievalSet.parse(JSON.parse(text)));
    files.push({ name, sets });
  }
  return files;
}

async function tryOn(files: DataFile[], contender: Contender, label: string): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const file of files) {
    warn(`${label} on ${file.name}…`);
    const trial: Trial = { recalls: [], silences: [] };
    const strays = files
      .filter((other) => other !== file)
      .flatMap(({ sets }) => sets.flatMap(({ queries }) => queries.slice(0, STRAY_QUERIES)));
    for (const { set, documents, queries } of file.sets) {
      await contender.store(set, documents);
      for (const query of queries)
        trial.recalls.push(recallOf(query, await contender.search(set, query.text, FIRST + 1)));
      for (const { text } of strays)
        trial.silences.push(Number((await contender.search(set, text, FIRST)).length === 0));
    }
    trials.push(trial);
  }
  return trials;
}

function recallOf({ relevant, exclude }: RetrievalSet['queries'][number], results: string[][]): number {
  const found = results
    .filter((documents) => documents.some((id) => id !== exclude))
    .slice(0, FIRST)
    .flat();
  return mean(relevant.map((id) => Number(found.includes(id))));
}

function estimate(values: number[]): Estimate {
  const centre = mean(values);
  const variance = mean(values.map((value) => (value - centre) ** 2));
  return { mean: centre, margin: 1.96 * Math.sqrt(variance / Math.max(values.length - 1, 1)) };
}

function figuresOf(file: string, ours: Trial, theirs?: Trial): Figures {
  const summary = ({ recalls, silences }: Trial) => ({ recall: estimate(recalls), silent: mean(silences) });
  // Both answer the same queries, so the lead is measured query by query.
  const lead = estimate(ours.recalls.map((recall, i) => recall - (theirs?.recalls[i] ?? 0)));
  return {
    file,
    queries: ours.recalls.length,
    lessonloop: summary(ours),
    mem0: theirs && { ...summary(theirs), lead },
  };
}

function describe(figures: Figures[]): string {
  const shown = (value?: Estimate): string =>
    value ? `${value.mean.toFixed(3)} ± ${value.margin.toFixed(3)}` : '';
  return columns([
    ['', ...figures.map(({ file, queries }) => `${file} (${queries} queries)`)],
    ['Recall@10', ...figures.map(({ lessonloop }) => shown(lessonloop.recall))],
    ["mem0's", ...figures.map(({ mem0 }) => shown(mem0?.recall))],
    ['Lead', ...figures.map(({ mem0 }) => shown(mem0?.lead))],
    ['Stray queries with no result', ...figures.map(({ lessonloop }) => percent(lessonloop.silent))],
    ["mem0's", ...figures.map(({ mem0 }) => (mem0 ? percent(mem0.silent) : ''))],
  ]);
}
