import { warn } from '../../cli/output.js';
import { runToEnd } from '../../cli/run-playbook.js';
import { SECOND } from '../../domain/time.js';
import type { Undo } from '../../server/lifetime.js';
import { peakBytes } from '../processes.js';
import { withUndo } from '../undo.js';
import type { Figure } from './figure.js';
import type { Options } from './options.js';
import { DEPLOYMENTS, type Server } from './servers.js';
import { writeTasks } from './tasks.js';
import { msOf } from './timing.js';

const TIMES = 10;

interface Cost {
  name: string;
  seconds: number;
  megabytes: number;
  /** Of a reflection with nothing new. */
  idleSeconds: number;
}

/** Imports and reflects on a new server, and again on another with ten times the tasks. */
export async function timeGrowth(options: Options, undo: Undo): Promise<Figure[]> {
  const [few, many] = [await writeTasks(options, 1, undo), await writeTasks(options, TIMES, undo)];
  const figures: Figure[] = [];
  for (const start of DEPLOYMENTS) {
    const costOf = (file: string): Promise<Cost> =>
      withUndo(async (stop) => learn(await start({}, stop), file));
    const [small, large] = [await costOf(few), await costOf(many)];
    figures.push(
      {
        name: `Import and reflection of ${options.tasks} tasks, ${small.name}`,
        value: small.seconds,
        unit: 's',
      },
      { name: `  of ${TIMES} times as many`, value: large.seconds, unit: 's' },
      { name: '  many ÷ few', value: large.seconds / small.seconds, unit: 'times', target: { most: 12 } },
      { name: '  peak memory with few', value: small.megabytes, unit: 'MB' },
      { name: '  peak memory with many', value: large.megabytes, unit: 'MB' },
      {
        name: '  many ÷ few',
        value: large.megabytes / small.megabytes,
        unit: 'times',
        target: { most: 1.1 },
      },
      { name: '  a reflection with nothing new, after many', value: large.idleSeconds, unit: 's' },
    );
  }
  return figures;
}

async function learn({ name, client, run, pids }: Server, file: string): Promise<Cost> {
  const reflect = (): Promise<unknown> => runToEnd(client, 'reflection');
  await reflect(); // The first workflow that a worker runs is slow.
  warn(`Importing, ${name}…`);
  const ms = await msOf(() => run('import', file).then(reflect));
  const megabytes = pids().reduce((sum, pid) => sum + peakBytes(pid), 0) / 1e6;
  return { name, seconds: ms / SECOND, megabytes, idleSeconds: (await msOf(reflect)) / SECOND };
}
