import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { wholeNumber } from '../cli/arguments.js';
import { columns, listCounts, report, warn } from '../cli/output.js';
import { messageOf } from '../domain/errors.js';
import { nextStopSignal } from '../server/lifetime.js';
import { requireSmallDisk } from './chaos/disk.js';
import { type Plan, type Result, runChaos } from './chaos/run.js';
import { type StartTopology, TOPOLOGIES } from './chaos/topologies.js';
import { withUndo } from './undo.js';

const EXAMPLES = 5;

export function addChaos(program: Command): void {
  program
    .command('chaos')
    .description(
      'whether anything is lost, doubled, left open or brought back while servers are killed or sleep',
    )
    .option('--tasks <number>', 'how many tasks to run on each topology', wholeNumber, 1_000)
    .option('--seed <number>', 'decides what each task does, and what is killed when', wholeNumber, 1)
    .option('--kill-every <tasks>', 'how many tasks there are to each kill', wholeNumber, 25)
    .option(
      '--disk <folder>',
      'a small file system to keep the data on, which is filled now and then',
      (path) => resolve(path),
    )
    .addOption(new Option('--only <topology>', 'leave out the other').choices(Object.keys(TOPOLOGIES)))
    .action(async ({ only, ...plan }: Plan & { only?: string }, command: Command) => {
      if (plan.tasks < 20 || plan.killEvery < 1)
        throw new Error('--tasks must be at least 20, and --kill-every at least 1.');
      if (plan.disk) requireSmallDisk(plan.disk);
      void nextStopSignal().then(() => process.exit(1)); // Each server is ended on exit.
      const results: Record<string, Result> = {};
      try {
        for (const [name, start] of Object.entries(TOPOLOGIES))
          if (name === (only ?? name)) results[name] = await runInScratch(start, plan);
      } catch (error) {
        warn(messageOf(error));
        process.exit(1); // The other agents would go on trying for minutes.
      }
      report(command, results, () => Object.entries(results).map(describe).join('\n\n'));
      if (!Object.values(results).every(isClean)) process.exitCode = 1;
    });
}

const isClean = ({ faults }: Result): boolean => Object.values(faults).flat().length === 0;

async function runInScratch(start: StartTopology, plan: Plan): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'lessonloop-chaos-'));
  warn(`Logs go to ${folder}, which is kept if the run fails.`);
  const data = await mkdtemp(join(plan.disk ?? folder, 'data-'));
  const result = await withUndo((undo) => runChaos(start, plan, { logs: folder, data }, undo));
  if (isClean(result)) for (const made of [data, folder]) await rm(made, { recursive: true, force: true });
  return result;
}

function describe([topology, { kills, figures, faults }]: [string, Result]): string {
  const checks = Object.entries(faults);
  const rows = [...Object.entries(figures), ...checks.map(([name, found]) => [name, found.length])];
  const examples = checks.flatMap(([name, found]) =>
    found.slice(0, EXAMPLES).map((fault) => `${name}: ${fault}`),
  );
  return [`${topology}, after kills of ${listCounts(kills)}`, columns(rows), ...examples].join('\n');
}
