import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { packagePath } from '../adapters/package-path.js';
import { columns, report } from '../cli/output.js';
import { seemOpposed, stanceOf } from '../domain/rules/opposition.js';
import { readRuleFile } from '../domain/rules/rule-file.js';
import { similarRules } from '../domain/rules/similarity.js';
import { dot, likenessOf } from '../domain/search/vectors.js';
import { unique } from '../domain/tally.js';
import { embedderFor, fetchLocalModel } from '../server/embeddings.js';
import { readSettings } from '../server/settings.js';

const HALVES = ['development', 'held-out'];
const GROUPS = { clash: 'Clashes', hold: 'Compatible', file: 'Of one rule file' };

/** Its group, and its two rules. */
type Pair = string[];

export function addClashes(program: Command): void {
  program
    .command('clashes')
    .description('which pairs of rules are suspected of contradicting, with no chat model')
    .addOption(new Option('--half <name>').choices(HALVES).default('held-out'))
    .option('--rule-files <folder>', 'files such as AGENTS.md, whose own rules are taken to be compatible')
    .action(async ({ half, ruleFiles }: { half: string; ruleFiles?: string }, command: Command) => {
      const written = await readFile(packagePath(`bench/clashes/${half}.txt`), 'utf8');
      const pairs = written
        .trim()
        .split('\n')
        .map((line) => line.split(' | '));
      if (ruleFiles) pairs.push(...(await pairsWithinFiles(ruleFiles, HALVES.indexOf(half))));
      const likeness = await likenessAmong(unique(pairs.flatMap(([, ...texts]) => texts)));
      const rows = Object.entries(GROUPS).map(([group, name]) => {
        const verdicts = pairs
          .filter(([own]) => own === group)
          .map(([, a = '', b = '']) => judge(a, b, likeness(a, b)));
        return [
          name,
          verdicts.length,
          ...[0, 1, 2].map((method) => verdicts.filter((found) => found[method]).length),
        ];
      });
      report(command, { rows }, () =>
        columns([['', 'Pairs', 'Certain', 'By words', 'With the embedder'], ...rows]),
      );
    });
}

function judge(a: string, b: string, likeness: number): boolean[] {
  const [found] = similarRules({ text: a, paths: [] }, [{ id: '', text: b, paths: [] }]);
  const certain = found?.clash === 'CONFLICTING_RULE';
  const [x, y] = [stanceOf(a), stanceOf(b)];
  return [certain, certain || seemOpposed(x, y), certain || seemOpposed(x, y, likeness)];
}

/** Every second file belongs to one half. */
async function pairsWithinFiles(folder: string, half: number): Promise<Pair[]> {
  const names = (await readdir(folder))
    .filter((name) => /(?:AGENTS\.md|CLAUDE\.md|\.mdc)$/.test(name))
    .sort();
  const pairs: Pair[] = [];
  for (const name of names.filter((_, i) => i % 2 === half)) {
    const { rules } = readRuleFile(await readFile(join(folder, name), 'utf8'));
    pairs.push(...rules.flatMap((a, i) => rules.slice(0, i).map((b) => ['file', a.text, b.text])));
  }
  return pairs;
}

async function likenessAmong(texts: string[]): Promise<(a: string, b: string) => number> {
  const settings = readSettings({ ...process.env, LESSONLOOP_EMBEDDINGS: 'local' });
  await fetchLocalModel(settings, console.error);
  const embedder = embedderFor(settings);
  if (!embedder) throw new Error('The local embedder is off.');
  try {
    const [vectors, { baseline }] = [await embedder.embed(texts), await embedder.space()];
    const vectorOf = (text: string): number[] => vectors[texts.indexOf(text)] ?? [];
    return (a, b) => likenessOf(dot(vectorOf(a), vectorOf(b)), baseline);
  } finally {
    embedder.close();
  }
}
