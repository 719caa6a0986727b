import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { readLines } from '../cli/lines.js';
import { columns, report } from '../cli/output.js';
import { withTemporaryServer } from '../cli/service/temporary-server.js';
import type { Client } from '../clients/typescript/index.js';
import { NEAR_DUPLICATE_SIMILARITY, trigramSimilarity } from '../domain/rules/similarity.js';
import { unique } from '../domain/tally.js';
import { dataFolder, mean, percent } from './data.js';
import { writtenPairs } from './written-pairs.js';

/** One sentence may entail another that says much less. From this relatedness on, the two say the same. */
const PARAPHRASE_RELATEDNESS = 4.8;
const PAIRS_PER_REQUEST = 100;

interface Pair {
  group: string;
  texts: [string, string];
}

interface Figures {
  group: Pair['group'];
  pairs: number;
  merged: number;
  contested: number;
  /** What the trigram rule alone would merge. */
  baseline: number;
}

export function addDedup(program: Command): void {
  program
    .command('dedup')
    .description('the write gate: which pairs of sentences it merges')
    .option('--data <folder>', "holds more pairs, in SICK's format (*.tsv)")
    .action(async ({ data }: { data?: string }, command: Command) => {
      const pairs = [...ownPairs(), ...(data ? await readPairs(dataFolder(data, 'pairs')) : [])];
      const results = await withTemporaryServer((client) => save(client, pairs));
      const groups = unique(pairs.map(({ group }) => group)).map((group) => figuresOf(group, pairs, results));
      report(command, { groups }, () => describe(groups));
    });
}

function ownPairs(): Pair[] {
  return (['rewordings', 'different'] as const).flatMap((name) =>
    writtenPairs(name).map(({ texts, setAside }) => ({
      group: `${name}, ${setAside ? 'set aside' : 'in view'}`,
      texts,
    })),
  );
}

async function readPairs(folder: string): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for (const name of (await readdir(folder)).filter((file) => file.endsWith('.tsv')).sort()) {
    for await (const { text } of readLines(join(folder, name))) {
      const [, a = '', b = '', relatedness, label] = text.split('\t').map((field) => field.trim());
      const texts: Pair['texts'] = [a, b];
      if (label === 'CONTRADICTION') pairs.push({ group: 'contradictions', texts });
      if (label === 'NEUTRAL') pairs.push({ group: 'neutral', texts });
      if (label === 'ENTAILMENT' && Number(relatedness) >= PARAPHRASE_RELATEDNESS)
        pairs.push({ group: 'paraphrases', texts });
    }
  }
  if (pairs.length === 0) throw new Error(`${folder} holds no *.tsv file of labelled pairs.`);
  return pairs;
}

/** Saves each pair in a scope of its own, and gives what the gate made of its second sentence. */
async function save(client: Client, pairs: Pair[]): Promise<string[]> {
  const outcomes: string[] = [];
  for (let start = 0; start < pairs.length; start += PAIRS_PER_REQUEST) {
    const memories = pairs
      .slice(start, start + PAIRS_PER_REQUEST)
      .flatMap(({ texts }, i) => texts.map((text) => ({ text, scope: `project:pair-${start + i}` })));
    for (const [i, reply] of (await client.rememberBatch({ memories })).results.entries()) {
      if ('error' in reply) throw new Error(`“${memories[i]?.text}” was refused: ${reply.error.message}`);
      if (i % 2 === 1) outcomes.push(reply.result);
    }
  }
  return outcomes;
}

function figuresOf(group: Pair['group'], all: Pair[], results: string[]): Figures {
  const pairs = all
    .map((pair, i) => ({ ...pair, result: results[i] }))
    .filter((pair) => pair.group === group);
  return {
    group,
    pairs: pairs.length,
    merged: mean(pairs.map(({ result }) => Number(result === 'duplicate' || result === 'replaced'))),
    contested: mean(pairs.map(({ result }) => Number(result === 'contested'))),
    baseline: mean(
      pairs.map(({ texts }) => Number(trigramSimilarity(...texts) >= NEAR_DUPLICATE_SIMILARITY)),
    ),
  };
}

function describe(groups: Figures[]): string {
  return columns([
    ['', 'Pairs', 'Merged', 'Contested', 'Merged by trigrams'],
    ...groups.map(({ group, pairs, merged, contested, baseline }) => [
      group,
      pairs,
      ...[merged, contested, baseline].map(percent),
    ]),
  ]);
}
