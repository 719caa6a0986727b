import { Argument, type Command } from 'commander';
import { wholeNumber } from '../cli/arguments.js';
import { report, warn } from '../cli/output.js';
import type { Undo } from '../server/lifetime.js';
import { measureFootprint } from './footprint.js';
import { describeFigures, type Figure } from './speed/figure.js';
import { timeGrowth } from './speed/growth.js';
import { timeLifecycles } from './speed/lifecycles.js';
import type { Options } from './speed/options.js';
import { timeOverview } from './speed/overview.js';
import { timePrompts } from './speed/prompt.js';
import { timeAtScale } from './speed/scale.js';
import { timeSearch } from './speed/search.js';
import { withUndo } from './undo.js';

const PARTS: Record<string, (options: Options, undo: Undo) => Promise<Figure[]>> = {
  search: timeSearch,
  prompt: timePrompts,
  scale: timeAtScale,
  overview: timeOverview,
  lifecycles: timeLifecycles,
  growth: timeGrowth,
  footprint: measureFootprint,
};

export function addSpeed(program: Command): void {
  program
    .command('speed')
    .description('how fast it searches, opens tasks and learns, beside its peers and at ten times the size')
    .addArgument(new Argument('[parts...]', 'default: all').choices(Object.keys(PARTS)))
    .option('--memories <count>', 'in the smaller store', wholeNumber, 10_000)
    .option('--tasks <count>', 'in the smaller import', wholeNumber, 400)
    .option('--lifecycles <count>', 'to time on each side', wholeNumber, 160)
    .option('--prompts <count>', 'to time during imports, at least', wholeNumber, 200)
    .option('--data <folder>', 'holds the task records to import (*.jsonl), in place of made-up ones')
    .option('--no-peers', 'leave mem0 and Hindsight out')
    .action(async (parts: string[], options: Options, command: Command) => {
      const figures: Figure[] = [];
      for (const [name, measure] of Object.entries(PARTS)) {
        if (parts.length > 0 && !parts.includes(name)) continue;
        warn(`Measuring ${name}…`);
        figures.push(...(await withUndo((undo) => measure(options, undo))));
      }
      report(command, figures, describeFigures);
    });
}
