import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { wholeNumber } from '../cli/arguments.js';
import { columns, report } from '../cli/output.js';
import { withTemporaryServer } from '../cli/service/temporary-server.js';
import { dataFolder, mean } from './data.js';
import { type Detection, detect } from './logs/detection.js';
import {
  compareSpeed,
  groupingAccuracy,
  type LongRun,
  measureLongRuns,
  type Speeds,
  writtenAccuracy,
} from './logs/grouping.js';
import { readSystems, type System } from './logs/loghub.js';
import type { WrittenSet } from './logs/written.js';

const SIZES = [100_000, 500_000, 1_000_000];

interface Figures {
  accuracy: { name: string; content: number; raw: number }[];
  meanAccuracy: { content: number; raw: number };
  written: Record<WrittenSet, number>;
  linesPerSecond: Speeds;
  longRuns: LongRun[];
  detection: Detection[];
}

export function addLogs(program: Command): void {
  program
    .command('logs')
    .description('grouping accuracy, speed against Drain3, memory, and what log analysis finds')
    .requiredOption('--data <folder>', 'the public data, or its logs folder')
    .option('--seed <number>', 'for the shuffles and faults', wholeNumber, 1)
    .action(async ({ data, seed }: { data: string; seed: number }, command: Command) => {
      const systems = await readSystems(dataFolder(data, 'logs'));
      const scratch = await mkdtemp(join(tmpdir(), 'lessonloop-logs-'));
      try {
        report(command, await measure(systems, scratch, seed), describe);
      } finally {
        await rm(scratch, { recursive: true, force: true });
      }
    });
}

async function measure(systems: System[], scratch: string, seed: number): Promise<Figures> {
  const contentFile = (name: string): string => join(scratch, `${name}.content`);
  const accuracy: Figures['accuracy'] = [];
  for (const { name, path, contents, events } of systems) {
    await writeFile(contentFile(name), contents.join('\n'));
    accuracy.push({
      name,
      content: await groupingAccuracy(contentFile(name), events),
      raw: await groupingAccuracy(path, events),
    });
  }
  return {
    accuracy,
    meanAccuracy: {
      content: mean(accuracy.map(({ content }) => content)),
      raw: mean(accuracy.map(({ raw }) => raw)),
    },
    written: {
      development: await writtenAccuracy('development', join(scratch, 'written.log'), seed),
      'held-out': await writtenAccuracy('held-out', join(scratch, 'written.log'), seed),
    },
    linesPerSecond: compareSpeed(systems.map(({ name }) => contentFile(name))),
    longRuns: await measureLongRuns(systems, join(scratch, 'long.log'), SIZES),
    detection: await withTemporaryServer((client) => detect(client, systems, seed), {
      LESSONLOOP_EMBEDDINGS: 'off',
    }),
  };
}

function describe({ accuracy, meanAccuracy, written, linesPerSecond, longRuns, detection }: Figures): string {
  const rows = detection.map(({ name, untouched, falseAlarms, found, missed, strays }, i) => [
    name,
    accuracy[i]?.content.toFixed(3) ?? '',
    accuracy[i]?.raw.toFixed(3) ?? '',
    untouched.length,
    falseAlarms.length,
    `${found.length} of ${found.length + missed.length}${missed.map((kind) => `, no ${kind}`).join('')}`,
    strays.length,
  ]);
  const figure = (value: number): string => value.toLocaleString('en');
  const speedsOf = ({ ours, drain3 }: Speeds): string[] => [
    figure(ours),
    figure(drain3),
    (ours / drain3).toFixed(1),
  ];
  return [
    columns([
      ['System', 'Content', 'Raw', 'Findings as is', 'Shuffled', 'Faults found', 'Others'],
      ...rows,
      ['Mean', meanAccuracy.content.toFixed(3), meanAccuracy.raw.toFixed(3), '', '', '', ''],
    ]),
    '',
    columns(Object.entries(written).map(([set, share]) => [`Model-written, ${set}`, share.toFixed(3)])),
    '',
    columns([
      ['Input', 'Lines a CPU second', 'Drain3', 'Ratio', 'Peak MB', 'With --json'],
      ['Each file', ...speedsOf(linesPerSecond), '', ''],
      ...longRuns.map(({ lines, speeds, plainMb, jsonMb }) => [
        `${figure(lines)} lines`,
        ...speedsOf(speeds),
        plainMb,
        jsonMb,
      ]),
    ]),
    ...detection.flatMap(({ name, untouched }) =>
      name === 'Hadoop' ? ['\nHadoop as it is:', ...untouched] : [],
    ),
    ...detection.flatMap(({ falseAlarms, strays }) =>
      [...falseAlarms, ...strays].map((text) => `Unexpected: ${text}`),
    ),
  ].join('\n');
}
