import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { LessonloopError } from '../../clients/typescript/index.js';
import { Duration, parseInput } from '../../domain/parse.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import { connect } from '../connect.js';
import { report, warn } from '../output.js';
import { type Mount, type Refreshed, refreshMount } from '../rules/mount.js';

interface MountOptions extends Omit<Mount, 'folder'> {
  every: string;
  once?: boolean;
}

export function addLearningsCommands(program: Command): void {
  const learnings = program.command('learnings').description("read steps' rules as Markdown files");
  learnings
    .command('show [step]', { isDefault: true })
    .description('print /learnings/<step>.md')
    .option('-p, --project <id>', "leave out other projects' rules")
    .action(async (given: string | undefined, { project }: { project?: string }, command: Command) => {
      const step = given ?? GLOBAL_STEP;
      const text = await connect(command, 'agent').getLearnings({ step, project });
      report(command, { step, text }, () => text.trimEnd());
    });
  learnings
    .command('mount <folder>')
    .description('keep a read-only <step>.md for each step in a folder, until stopped')
    .option('-p, --project <id>', "leave out other projects' rules")
    .option('-a, --agent-type <name>', 'only the steps that it gets')
    .option('--every <duration>', 'how often to look for changes', '2s')
    .option('--once', 'write the files and exit')
    .action(async (folder: string, { every, once, ...choice }: MountOptions, command: Command) => {
      const everyMs = parseInput(Duration, every, ['--every']);
      // Connected anew each time, since a server that restarts may have another port.
      const refresh = (): Promise<Refreshed> =>
        refreshMount(connect(command, 'agent'), { folder, ...choice });
      if (!once) return keepCurrent(command, refresh, everyMs);
      const refreshed = await refresh();
      report(command, refreshed, () => describe(refreshed) || 'The files are current.');
      if (refreshed.blocked.length > 0) throw new Error(inTheWay(refreshed.blocked));
    });
}

function describe({ written, removed }: Refreshed): string {
  return [...written.map((path) => `Wrote ${path}`), ...removed.map((path) => `Removed ${path}`)].join('\n');
}

function inTheWay(paths: string[]): string {
  return paths.map((path) => `${path} was not written by Lessonloop, and is left alone.`).join('\n');
}

async function keepCurrent(
  command: Command,
  refresh: () => Promise<Refreshed>,
  everyMs: number,
): Promise<never> {
  warn('Keeping the files current. Ctrl-C stops.');
  for (let told = ''; ; await sleep(everyMs)) {
    let trouble: string;
    try {
      const refreshed = await refresh();
      if (describe(refreshed)) report(command, refreshed, describe);
      trouble = inTheWay(refreshed.blocked);
    } catch (error) {
      const refused = !(error instanceof LessonloopError) || (error.status >= 400 && error.status < 500);
      if (refused) throw error;
      trouble = `${error.message} The last copies stay.`;
    }
    if (trouble && trouble !== told) warn(trouble);
    told = trouble;
  }
}
