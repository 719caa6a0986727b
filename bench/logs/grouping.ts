import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { packagePath } from '../../adapters/package-path.js';
import { findPatterns } from '../../cli/logs/patterns.js';
import { TemplateMiner } from '../../domain/logs/miner.js';
import { gistOf } from '../../domain/logs/record.js';
import { median } from '../../domain/logs/statistics.js';
import { tally } from '../../domain/tally.js';
import { randomFrom, type System } from './loghub.js';

const DRAIN3 = 'drain3==0.9.11';
const ROUNDS = 7;

/** The share of lines whose pattern holds exactly the lines of their true event. */
export async function groupingAccuracy(path: string, events: string[]): Promise<number> {
  const sizes = new Map(tally(events, (event) => event).map((same) => [same[0], same.length]));
  const exact = (await findPatterns(path, true)).filter(({ lines }) => {
    const event = events[(lines[0] ?? 0) - 1] ?? '';
    return sizes.get(event) === lines.length && lines.every((line) => events[line - 1] === event);
  });
  return exact.reduce((sum, { count }) => sum + count, 0) / events.length;
}

/** Lines for each second of CPU. The two take turns, and each starts every system with nothing learned. */
export function compareSpeed(systems: System[]): { ours: number; drain3: number } {
  const python = installDrain3();
  const lists = systems.map(({ contents }) => contents);
  const input = JSON.stringify(lists);
  const rounds = Array.from({ length: ROUNDS }, () => {
    const started = process.cpuUsage();
    for (const messages of lists) {
      const miner = new TemplateMiner();
      for (const message of messages) miner.add(gistOf(message).body);
      miner.settle();
    }
    const { user, system } = process.cpuUsage(started);
    const drain3 = Number(
      execFileSync(python, [packagePath('bench/logs/time_drain3.py')], { input, encoding: 'utf8' }),
    );
    return { ours: (user + system) / 1e6, drain3 };
  });
  const rate = (seconds: number[]): number => Math.round(lists.flat().length / median(seconds));
  return { ours: rate(rounds.map(({ ours }) => ours)), drain3: rate(rounds.map(({ drain3 }) => drain3)) };
}

/** In an environment of its own in the user's cache, since the product does not need it. */
function installDrain3(): string {
  const folder = join(envPaths('lessonloop', { suffix: '' }).cache, 'bench-drain3');
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  if (!existsSync(python)) execFileSync('python3', ['-m', 'venv', folder]);
  if (spawnSync(python, ['-c', 'import drain3']).status !== 0)
    execFileSync(python, ['-m', 'pip', 'install', '-q', DRAIN3]);
  return python;
}

export interface Footprint {
  lines: number;
  plainMb: number;
  jsonMb: number;
}

const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** The CLI's peak memory on a file that grows to each size: all systems' lines, with new numbers each time round. */
export async function measureMemory(systems: System[], path: string, sizes: number[]): Promise<Footprint[]> {
  const random = randomFrom(1);
  const lines = systems.flatMap(({ raw }) => raw);
  const peakMb = (...flags: string[]): number => {
    const cli = [packagePath('dist/cli/main.js'), 'logs', 'patterns', path, ...flags];
    const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...cli], {
      stdio: ['ignore', 'ignore', 'pipe'],
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(stderr);
    return Math.round(Number(stderr) / 1024);
  };

  const footprints: Footprint[] = [];
  let written = 0;
  await writeFile(path, '');
  for (const size of sizes) {
    while (written < size) {
      const piece = lines.slice(0, size - written);
      const renumbered = piece.join('\n').replace(/(?<=\d{4})\d+/g, (digits) =>
        random()
          .toFixed(20)
          .slice(2, 2 + digits.length),
      );
      await appendFile(path, `${renumbered}\n`);
      written += piece.length;
    }
    footprints.push({ lines: size, plainMb: peakMb(), jsonMb: peakMb('--json') });
  }
  return footprints;
}
