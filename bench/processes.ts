// Reads Linux's /proc.
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

export interface Usage {
  pid: number;
  name: string;
  /** Counts whole each page that it shares with another process. */
  residentBytes: number;
  /** Splits each shared page among the processes that share it. */
  proportionalBytes: number;
  /** Its own, and that of its children that have ended. */
  cpuSeconds: number;
}

/** The name of the process that holds the API, the worker and the embedded database. */
export const SERVER = 'server';

/** The kernel reports CPU time in these, whatever its own tick. */
const TICKS_A_SECOND = 100;

/** Empty for a process that has just ended. */
function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function statOf(pid: number): { parent: number; cpuSeconds: number } {
  // The name before these fields may hold spaces and brackets.
  const fields = read(pid, 'stat').split(') ').at(-1)?.split(' ') ?? [];
  return {
    parent: Number(fields[1]),
    cpuSeconds: fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_A_SECOND,
  };
}

function usageOf(pid: number): Usage {
  const memory = read(pid, 'smaps_rollup');
  const bytes = (field: string): number => Number(memory.match(`\n${field}: +(\\d+)`)?.[1] ?? 0) * 1024;
  const [program = '', ...args] = read(pid, 'cmdline').split('\0');
  return {
    pid,
    name: args.includes('--supervised')
      ? SERVER
      : basename(args.find((arg) => /\.c?js$/.test(arg)) ?? program),
    residentBytes: bytes('Rss'),
    proportionalBytes: bytes('Pss'),
    cpuSeconds: statOf(pid).cpuSeconds,
  };
}

/** The most that a process has ever had resident. */
export function peakBytes(pid: number): number {
  return Number(read(pid, 'status').match(/\nVmHWM:\s+(\d+)/)?.[1] ?? Number.NaN) * 1024;
}

/** What `root` and all its descendants use. */
export function familyUsage(root: number): Usage[] {
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
  const parents = new Map(pids.map((pid) => [pid, statOf(pid).parent]));
  const family = (pid: number): number[] => [
    pid,
    ...pids.filter((other) => parents.get(other) === pid).flatMap(family),
  ];
  return family(root).map(usageOf);
}
