import { readRecords } from '../../cli/logs/records.js';
import { sendLogs } from '../../cli/logs/send.js';
import { runToEnd } from '../../cli/run-playbook.js';
import type { Client } from '../../clients/typescript/index.js';
import type { Finding, FindingKind } from '../../domain/logs/finding.js';
import { isRetry } from '../../domain/logs/measures.js';
import { SECOND } from '../../domain/time.js';
import { randomFrom, type System } from './loghub.js';

const START = Date.parse('2024-01-01T00:00:00Z');

interface Timed {
  second: number;
  message: string;
  level?: string;
}

export interface Detection {
  name: string;
  /** What the file raises as it is. */
  untouched: string[];
  /** What it raises once shuffled, which should be nothing. */
  falseAlarms: string[];
  found: FindingKind[];
  missed: FindingKind[];
  /** What it raises with the faults, besides them. */
  strays: string[];
}

/** One line a second, in a random order: the same mix throughout, so steady by construction. */
function shuffled({ raw }: System, random: () => number): Timed[] {
  const order = raw.map((message) => ({ message, rank: random() })).sort((a, b) => a.rank - b.rank);
  return order.map(({ message }, second) => ({ second, message }));
}

/** Each fault falls in the second half. Those that change a line bring that line's healthy past with them. */
function faultsFor(
  lines: Timed[],
  random: () => number,
): { kind: FindingKind; mark: string; lines: Timed[] }[] {
  const end = lines.length;
  const spread = (
    count: number,
    from: number,
    to: number,
    make: (i: number) => Omit<Timed, 'second'>,
  ): Timed[] =>
    Array.from({ length: count }, (_, i) => ({
      second: end * (from + ((to - from) * i) / count),
      ...make(i),
    }));
  const about = (value: number): number => Math.round(value * (0.7 + 0.6 * random()));
  // A spike of retries would rightly be called a storm.
  const others = lines.filter(({ message }) => !isRetry(message));
  const ordinary = others[Math.floor(random() * others.length)]?.message ?? '';
  return [
    {
      kind: 'new-error',
      mark: 'ledger',
      lines: spread(8, 0.9, 1, (i) => ({
        level: 'error',
        message: `Checksum mismatch in ledger segment ${i}`,
      })),
    },
    { kind: 'spike', mark: '', lines: spread(150, 0.6, 0.61, () => ({ message: ordinary })) },
    {
      kind: 'retry-storm',
      mark: 'billing',
      lines: [
        ...spread(10, 0, 1, () => ({ message: 'Retrying billing, attempt 1' })),
        ...spread(40, 0.7, 0.73, (i) => ({ message: `Retrying billing, attempt ${i + 1}` })),
      ],
    },
    {
      kind: 'slowdown',
      mark: 'invoice',
      lines: spread(100, 0, 1, (i) => ({
        message: `Rendered invoice ${i} in ${about(i < 85 ? 80 : 320)} ms`,
      })),
    },
    {
      kind: 'token-waste',
      mark: 'ticket',
      lines: spread(100, 0, 1, (i) => ({
        message: `Summarised ticket ${i}, tokens=${about(i < 85 ? 2_000 : 8_000)}`,
      })),
    },
  ];
}

/** Sends each system three times, as it is, shuffled, and shuffled with faults, and reads what the playbook finds. */
export async function detect(client: Client, systems: System[], seed: number): Promise<Detection[]> {
  const random = randomFrom(seed);
  const trials = systems.map((system) => {
    const steady = shuffled(system, random);
    return { system, steady, faults: faultsFor(steady, random) };
  });
  await client.schedulePlaybook({ name: 'log-analysis', paused: true });

  for (const secondHalf of [false, true]) {
    for (const { system, steady, faults } of trials) {
      const send = (source: string, lines: Timed[]): Promise<unknown> => {
        const half = lines.filter(({ second }) => second >= steady.length / 2 === secondHalf);
        const records = half.map(({ second, ...line }) => ({
          ...line,
          at: new Date(START + second * SECOND).toISOString(),
        }));
        return client.sendLogs({ source, records });
      };
      await send(`${system.name} shuffled`, steady);
      await send(`${system.name} faulty`, [...steady, ...faults.flatMap(({ lines }) => lines)]);
      if (secondHalf) await sendLogs(client, system.name, readRecords(system.path));
    }
    await runToEnd(client, 'log-analysis');
  }

  const { findings } = await client.listFindings({ limit: 1_000 });
  const from = (source: string): Finding[] => findings.filter((finding) => finding.source === source);
  const texts = (some: Finding[]): string[] => some.map(({ text }) => text);
  return trials.map(({ system: { name }, faults }) => {
    const raised = from(`${name} faulty`);
    const hits = faults.map(({ kind, mark }) =>
      raised.find((finding) => finding.kind === kind && finding.subject.includes(mark)),
    );
    return {
      name,
      untouched: texts(from(name)),
      falseAlarms: texts(from(`${name} shuffled`)),
      found: faults.filter((_, i) => hits[i]).map(({ kind }) => kind),
      missed: faults.filter((_, i) => !hits[i]).map(({ kind }) => kind),
      strays: texts(raised.filter((finding) => !hits.includes(finding))),
    };
  });
}
