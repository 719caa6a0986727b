import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { wholeNumber } from '../cli/arguments.js';
import { columns, report } from '../cli/output.js';
import { withTemporaryServer } from '../cli/server/temporary.js';
import { dataFolder, mean } from './data.js';
import { type Detection, detect } from './logs/detection.js';
import { compareSpeed, type Footprint, groupingAccuracy, measureMemory } from './logs/grouping.js';
import { readSystems, type System } from './logs/loghub.js';

const SIZES = [250_000, 1_000_000];

interface Figures {
  accuracy: { name: string; content: number; raw: number }[];
  meanAccuracy: { content: number; raw: number };
  linesPerSecond: { ours: number; drain3: number };
  memory: Footprint[];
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
        report(command, await measure(systems, join(scratch, 'lines.log'), seed), describe);
      } finally {
        await rm(scratch, { recursive: true, force: true });
      }
    });
}

async function measure(systems: System[], file: string, seed: number): Promise<Figures> {
  const accuracy: Figures['accuracy'] = [];
  for (const { name, path, contents, events } of systems) {
    await writeFile(file, contents.join('\n'));
    accuracy.push({
      name,
      content: await groupingAccuracy(file, events),
      raw: await groupingAccuracy(path, events),
    });
  }
  return {
    accuracy,
    meanAccuracy: {
      content: mean(accuracy.map(({ content }) => content)),
      raw: mean(accuracy.map(({ raw }) => raw)),
    },
    linesPerSecond: compareSpeed(systems),
    memory: await measureMemory(systems, file, SIZES),
    detection: await withTemporaryServer((client) => detect(client, systems, seed), {
      LESSONLOOP_EMBEDDINGS: 'off',
    }),
  };
}

function describe({
  accuracy,
  meanAccuracy,
  linesPerSecond: { ours, drain3 },
  memory,
  detection,
}: Figures): string {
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
  return [
    columns([
      ['System', 'Content', 'Raw', 'Findings as is', 'Shuffled', 'Faults found', 'Others'],
      ...rows,
      ['Mean', meanAccuracy.content.toFixed(3), meanAccuracy.raw.toFixed(3), '', '', '', ''],
    ]),
    `\nLines for each second of CPU: ${figure(ours)}, against Drain3's ${figure(drain3)}: ${(ours / drain3).toFixed(1)} times.`,
    ...memory.map(
      ({ lines, plainMb, jsonMb }) =>
        `Peak memory on ${figure(lines)} lines: ${plainMb} MB, and ${jsonMb} MB with --json.`,
    ),
    ...detection.flatMap(({ name, untouched }) =>
      name === 'Hadoop' ? ['\nHadoop as it is:', ...untouched] : [],
    ),
    ...detection.flatMap(({ falseAlarms, strays }) =>
      [...falseAlarms, ...strays].map((text) => `Unexpected: ${text}`),
    ),
  ].join('\n');
}
