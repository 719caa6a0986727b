import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { appendFile, writeFile } from 'node:fs/promises';
import { packagePath } from '../../adapters/package-path.js';
import { findPatterns } from '../../cli/logs/patterns.js';
import { TemplateMiner } from '../../domain/logs/miner.js';
import { gistOf } from '../../domain/logs/record.js';
import { median } from '../../domain/logs/statistics.js';
import { tally } from '../../domain/tally.js';
import { pythonWith } from '../contenders/python.js';
import { mean } from '../data.js';
import { randomFrom, type System } from './loghub.js';
import { type WrittenSet, writtenSystems } from './written.js';

const DRAIN3 = 'drain3==0.9.11';
const DRAWS = 5;
const ROUNDS = 7;
/** Node compiles code as it runs, once for a process. The long runs count that too. */
const WARM_UP_ROUNDS = 3;

/** The share of lines whose pattern holds exactly the lines of their true event. */
export async function groupingAccuracy(path: string, events: string[]): Promise<number> {
  const sizes = new Map(tally(events, (event) => event).map((same) => [same[0], same.length]));
  const exact = (await findPatterns(path, true)).filter(({ lines }) => {
    const event = events[(lines[0] ?? 0) - 1] ?? '';
    return sizes.get(event) === lines.length && lines.every((line) => events[line - 1] === event);
  });
  return exact.reduce((sum, { count }) => sum + count, 0) / events.length;
}

/** The mean over a set of model-written systems, each drawn several times, since one odd line can decide a file's score. */
export async function writtenAccuracy(set: WrittenSet, path: string, seed: number): Promise<number> {
  const shares: number[] = [];
  for (let draw = 0; draw < DRAWS; draw++) {
    for (const { contents, events } of writtenSystems(set, seed + draw)) {
      await writeFile(path, contents.join('\n'));
      shares.push(await groupingAccuracy(path, events));
    }
  }
  return mean(shares);
}

/** Lines for each second of CPU. */
export interface Speeds {
  ours: number;
  drain3: number;
}

/** On files so short that most of the work is learning their templates. The two take turns, and start each afresh from memory. */
export function compareSpeed(paths: string[]): Speeds {
  const files = paths.map((path) => readFileSync(path, 'utf8').split('\n'));
  const lines = files.flat().length;
  const ours = (): number => {
    const started = process.cpuUsage();
    for (const messages of files) {
      const miner = new TemplateMiner();
      for (const message of messages) miner.add(gistOf(message).body);
      miner.settle();
    }
    const { user, system } = process.cpuUsage(started);
    return (user + system) / 1e6;
  };
  for (let round = 0; round < WARM_UP_ROUNDS; round++) ours();
  const rounds: Speeds[] = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push({ ours: lines / ours(), drain3: lines / drain3Seconds(paths) });
  return {
    ours: Math.round(median(rounds.map(({ ours }) => ours))),
    drain3: Math.round(median(rounds.map(({ drain3 }) => drain3))),
  };
}

function drain3Seconds(paths: string[]): number {
  const script = packagePath('bench/logs/time_drain3.py');
  return Number(execFileSync(pythonWith(DRAIN3), [script, ...paths], { encoding: 'utf8' }));
}

export interface LongRun {
  lines: number;
  speeds: Speeds;
  plainMb: number;
  jsonMb: number;
}

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** What the whole command uses, from its start to its exit. */
function usageOf(...args: string[]): NodeJS.ResourceUsage {
  const cli = [packagePath('dist/cli/bin.cjs'), 'logs', 'patterns', ...args];
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...cli], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stderr);
}

/** Speed and peak memory on a file that grows to each size: all systems' messages, with new ids each time round. */
export async function measureLongRuns(systems: System[], path: string, sizes: number[]): Promise<LongRun[]> {
  const random = randomFrom(1);
  const digitsLike = ({ length }: string): string =>
    random()
      .toFixed(20)
      .slice(2, 2 + length);
  const messages = systems.flatMap(({ contents }) => contents);
  const runs: LongRun[] = [];
  let lines = 0;
  let drain3: number | undefined;
  await writeFile(path, '');
  for (const size of sizes) {
    while (lines < size) {
      const piece = messages.slice(0, size - lines);
      await appendFile(path, `${piece.join('\n').replace(/\d{4,}/g, digitsLike)}\n`);
      lines += piece.length;
    }
    const { userCPUTime, systemCPUTime, maxRSS } = usageOf(path);
    // Drain3 slows down as this file grows, and needs minutes for all of it, so it is given the first size only.
    drain3 ??= Math.round(lines / drain3Seconds([path]));
    const speeds = {
      ours: Math.round((lines * 1e6) / (userCPUTime + systemCPUTime)),
      drain3,
    };
    runs.push({
      lines,
      speeds,
      plainMb: Math.round(maxRSS / 1024),
      jsonMb: Math.round(usageOf(path, '--json').maxRSS / 1024),
    });
  }
  return runs;
}
